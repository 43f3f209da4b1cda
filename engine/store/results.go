package store

import (
	"errors"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/rating"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// How a finished game came out for one person.
const (
	Win  = wire.Win
	Loss = wire.Loss
	Draw = wire.Draw
)

// endGame records an ending with its statistics and ratings, unless the game
// already has one. A player may have become a bot account since it began.
func endGame(tx query.Querier, id string, end *scheduler.Ending) error {
	now := time.Now().UnixMilli()
	ended, err := query.One(tx, func(g *Game) []any { return []any{&g.Game, &g.Rated} },
		`UPDATE games SET state = $2, result = $3, problem = $4, ended_at = $5, feed_position = 0,
		rated = rated AND NOT $6 AND NOT EXISTS (SELECT 1 FROM players JOIN users ON users.id = user_id WHERE game_id = $1 AND bot)
		WHERE id = $1 AND state = 'playing' RETURNING game, rated`,
		id, string(end.State), query.OrNull(end.Result), end.Problem, now,
		end.Unrated || end.State != game.Finished && len(end.Left) > 0)
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	if err == nil {
		err = errors.Join(addReport(tx, id, end), addEvent(tx, EventResult, id, now), storeSaves(tx, id, ended.Game, end.Saved))
	}
	if err == nil && end.State != game.Failed {
		err = countGame(tx, id, ended, end)
	}
	if err != nil {
		return err
	}
	return dropDeletedStandings(tx, id)
}

// countGame gives the people of a game that has ended their outcomes and ratings.
func countGame(tx query.Querier, id string, ended Game, end *scheduler.Ending) error {
	type person struct {
		rating.Player
		userID string
	}
	people, err := query.Collect(tx, func(p *person) []any { return []any{&p.Seat, &p.userID, &p.Quit, &p.Rating, &p.Provisional} },
		`SELECT seat, players.user_id, quit, coalesce(rating, $3), coalesce(rated_games, 0) < $4 OR coalesce(created_at, 0) > $5
		FROM players LEFT JOIN users ON users.id = players.user_id
		LEFT JOIN standings ON standings.user_id = players.user_id AND game = $2
		WHERE game_id = $1 ORDER BY seat`, id, ended.Game, rating.Initial, rating.ProvisionalGames, provisionalSince())
	if err != nil {
		return err
	}
	// Under runtime 1 only the hall knows who has left, and a rated game is won by outlasting the others.
	byDefault := ended.Rated && len(slices.DeleteFunc(slices.Clone(people), func(p person) bool { return p.Quit })) == 1
	players := make([]rating.Player, len(people))
	for i, p := range people {
		players[i] = p.Player
		players[i].Quit = p.Quit || slices.Contains(end.Left, p.Seat)
	}
	decided, changes := end.State == game.Finished || byDefault, make([]float64, len(people))
	if ended.Rated && decided {
		changes = rating.Changes(players, end.Result)
	} else if ended.Rated && slices.ContainsFunc(players, func(p rating.Player) bool { return p.Quit }) {
		ended.Rated = false // its leavers get a loss, but nobody has won their points
		err = query.Exec(tx, `UPDATE games SET rated = FALSE WHERE id = $1`, id)
	}
	verdict := wire.Verdict{Winners: end.Winners, Losers: wire.ReadVerdict(end.Result).Losers}
	for i, p := range players {
		outcome := Loss
		switch {
		case !decided && !p.Quit:
			continue
		case p.Quit:
		case byDefault:
			outcome = Win
		default:
			outcome = verdict.Outcome(p.Seat)
		}
		err = errors.Join(err,
			query.Exec(tx, `UPDATE players SET outcome = $3, rating_change = $4 WHERE game_id = $1 AND seat = $2`, id, p.Seat, outcome, changes[i]),
			addToStanding(tx, people[i].userID, ended, outcome, changes[i], +1))
	}
	return err
}

// RatingChanges lists what a game added to the rating of each of its people, by seat.
func (s *Store) RatingChanges(gameID string) ([]float64, error) {
	return query.Collect(s.reader, query.Itself[float64], `SELECT rating_change FROM players WHERE game_id = $1 ORDER BY seat`, gameID)
}

// addToStanding counts a game once, or with times -1 takes it back.
func addToStanding(tx query.Querier, userID string, g Game, outcome string, ratingChange float64, times int) error {
	count := func(counts bool) int {
		if counts {
			return times
		}
		return 0
	}
	ratingChange *= float64(times)
	return query.Exec(tx, `INSERT INTO standings (user_id, game, rating, rated_games, wins, losses, draws)
		VALUES ($1, $2, $3, $5, $6, $7, $8) ON CONFLICT (user_id, game) DO UPDATE SET
		rating = standings.rating + $4, rated_games = standings.rated_games + $5,
		wins = standings.wins + $6, losses = standings.losses + $7, draws = standings.draws + $8`,
		userID, g.Game, rating.Initial+ratingChange, ratingChange,
		count(g.Rated), count(outcome == Win), count(outcome == Loss), count(outcome == Draw))
}

// undoResult takes a finished game out of its players' standings.
func undoResult(tx query.Querier, id string) error {
	type counted struct {
		Played
		userID string
	}
	people, err := query.Collect(tx, func(c *counted) []any { return []any{&c.userID, &c.Game, &c.Rated, &c.Outcome, &c.RatingChange} },
		`SELECT user_id, game, rated, outcome, rating_change FROM players JOIN games ON games.id = game_id
		WHERE game_id = $1 AND outcome <> ''`, id)
	for _, p := range people {
		err = errors.Join(err, addToStanding(tx, p.userID, Game{Record: p.Record}, p.Outcome, p.RatingChange, -1))
	}
	return errors.Join(err, query.Exec(tx, `UPDATE players SET outcome = '', rating_change = 0 WHERE game_id = $1`, id))
}

// Played is a game that is over, as one user took part in it.
type Played = wire.Played

// History lists the games that a user has played and that are over, the last to end first.
func (s *Store) History(userID string, withPrivate bool, page Page) ([]Played, error) {
	return query.Collect(s.reader, func(p *Played) []any {
		return append(recordFields(&p.Record, new(*names.Mask)), &p.Seat, &p.Outcome, &p.RatingChange)
	},
		`SELECT `+recordColumns+`, seat, outcome, rating_change FROM players JOIN games ON games.id = game_id
		WHERE user_id = $1 AND state <> 'playing' AND ($3 OR NOT private)
		AND ($2 = '' OR (ended_at, game_id) < (SELECT last.ended_at, last.id FROM games AS last WHERE last.id = $2))
		AND NOT EXISTS (SELECT 1 FROM users WHERE users.id = $1 AND deleted) ORDER BY ended_at DESC, game_id DESC LIMIT $4`,
		userID, page.After, withPrivate, page.Limit)
}

// SeatIn returns the seat that a user had in a game, or ErrNotFound.
func (s *Store) SeatIn(gameID, userID string) (int, error) {
	return query.One(s.reader, query.Itself[int], `SELECT seat FROM players WHERE game_id = $1 AND user_id = $2`, gameID, userID)
}
