package store

import (
	"errors"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/wire"
)

// BestGains lists, for every game, the users who have gained most rating since a time, the provisional ones last.
// Their counts are of the rated games since then. It reads each of those games, so keep what it returns.
func (s *Store) BestGains(since time.Time, limit int) ([]Standing, error) {
	return query.Collect(s.reader, func(s *Standing) []any { return append(standingFields(s), &s.Gain) },
		`WITH gains AS (
			SELECT user_id, game, sum(rating_change) AS gain, count(*) AS played, count(*) FILTER (WHERE outcome = $4) AS won,
				count(*) FILTER (WHERE outcome = $5) AS lost, count(*) FILTER (WHERE outcome = $6) AS drawn
			FROM games JOIN players ON game_id = games.id WHERE ended_at >= $2 AND rated AND outcome <> '' GROUP BY user_id, game
		), known AS (
			SELECT gains.*, name, name_key IS NULL AS guest, bot, rating, `+hasFewGames+` OR created_at > $1 AS provisional
			FROM gains JOIN standings USING (user_id, game) JOIN users ON users.id = user_id WHERE NOT banned AND NOT bot
		), ranked AS (
			SELECT *, row_number() OVER (PARTITION BY game ORDER BY provisional, gain DESC, rating DESC, user_id) AS place FROM known
		)
		SELECT user_id, name, guest, bot, game, rating, played, won, lost, drawn, provisional, gain FROM ranked WHERE place <= $3 ORDER BY game, place`,
		provisionalSince(), since.UnixMilli(), limit, Win, Loss, Draw)
}

// RatingHistory lists what a user's last rated games did to their rating, oldest first.
func (s *Store) RatingHistory(userID, name string, limit int) ([]wire.RatingPoint, error) {
	points, err := query.Collect(s.reader, func(p *wire.RatingPoint) []any { return []any{&p.At, &p.Change} },
		`SELECT ended_at, rating_change FROM players JOIN games ON games.id = game_id
		WHERE user_id = $1 AND game = $2 AND rated AND outcome <> '' ORDER BY ended_at DESC, game_id DESC LIMIT $3`, userID, name, limit)
	// Counting back from today's rating holds however many older games there were.
	rating, ratingErr := s.Rating(userID, name)
	for i := range points {
		points[i].Rating = rating
		rating -= points[i].Change
	}
	slices.Reverse(points)
	return points, errors.Join(err, ratingErr)
}
