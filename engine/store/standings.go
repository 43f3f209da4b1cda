package store

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/rating"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/wire"
)

// Standing is how one user has done at one game.
type Standing = wire.Standing

// hasFewGames is also written in the index that the leaderboard reads.
var hasFewGames = fmt.Sprintf("(rated_games < %d)", rating.ProvisionalGames)

// provisionalSince is the time after which a user must have signed up to be too new for an established rating.
func provisionalSince() int64 { return time.Now().Add(-rating.ProvisionalAge).UnixMilli() }

// selectStandings takes provisionalSince as $1.
var selectStandings = `SELECT ` + identityColumns + `, game, rating, rated_games, wins, losses, draws, ` + hasFewGames + ` OR created_at > $1
	FROM standings JOIN users ON users.id = user_id `

func standingFields(s *Standing) []any {
	return append(identityFields(&s.User), &s.Game, &s.Rating, &s.RatedGames, &s.Wins, &s.Losses, &s.Draws, &s.Provisional)
}

// Standings lists a user's standing at each game that they have finished.
func (s *Store) Standings(userID string) ([]Standing, error) {
	return query.Collect(s.reader, standingFields, selectStandings+`WHERE user_id = $2 ORDER BY game`, provisionalSince(), userID)
}

// Leaderboard lists the best rated people at a game, the provisional ones last.
func (s *Store) Leaderboard(name string, limit int) ([]Standing, error) {
	since := provisionalSince()
	// Each of these reads one stretch of the index in order, so that nothing is sorted.
	best := func(fewGames bool, age string) ([]Standing, error) {
		return query.Collect(s.reader, standingFields, selectStandings+`WHERE game = $2 AND rated_games > 0 AND NOT banned AND NOT bot
			AND `+hasFewGames+` = $3`+age+` ORDER BY rating DESC LIMIT $4`, since, name, fewGames, limit)
	}
	established, err := best(false, ` AND created_at <= $1`)
	if err != nil || len(established) == limit {
		return established, err
	}
	tooNew, tooNewErr := best(false, ` AND created_at > $1`)
	fewGames, fewGamesErr := best(true, ``)
	provisional := slices.Concat(tooNew, fewGames)
	slices.SortStableFunc(provisional, func(a, b Standing) int { return cmp.Compare(b.Rating, a.Rating) })
	return append(established, provisional[:min(len(provisional), limit-len(established))]...), errors.Join(tooNewErr, fewGamesErr)
}

// Rating is a user's rating at a game.
func (s *Store) Rating(userID, name string) (float64, error) {
	value, err := query.One(s.reader, query.Itself[float64], `SELECT rating FROM standings WHERE user_id = $1 AND game = $2`, userID, name)
	if errors.Is(err, ErrNotFound) {
		return rating.Initial, nil
	}
	return value, err
}
