package store

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/wire"
)

// MatchPrefix begins the keys of the bookings that a back end makes, so that none is a tournament's.
const MatchPrefix = wire.MatchGroup + " "

// Results is the part of a store that tells a back end how games have ended.
type Results struct{ store *Store }

// ResultsIn returns that part.
func ResultsIn(s *Store) Results { return Results{s} }

// Of gives ErrNotFound unless the game is over.
func (r Results) Of(gameID string) (wire.GameResult, error) {
	results, _, err := r.read(`id = $1`, gameID)
	if err != nil {
		return wire.GameResult{}, err
	} else if len(results) == 0 {
		return wire.GameResult{}, ErrNotFound
	}
	return results[0], nil
}

// Match says what has come of the booking that a back end made under a key.
func (r Results) Match(key string) (wire.Match, error) {
	bookings, err := r.store.Bookings([]string{MatchPrefix + key})
	b, found := bookings[MatchPrefix+key]
	if !found {
		return wire.Match{}, cmp.Or(err, ErrNotFound)
	}
	match := wire.Match{Key: key, RoomID: b.RoomID, Game: b.Game, Users: b.UserIDs, State: b.State, GameID: b.GameID, Absent: b.Absent, Problem: b.Problem}
	if !b.Over() || b.GameID == "" {
		return match, nil
	}
	result, err := r.Of(b.GameID)
	if err == nil {
		match.Result = &result
	}
	return match, unlessMissing(err) // its game has just been revived, or was swept away
}

// BookingKey finds the key of the booking that made a room.
func (r Results) BookingKey(roomID string) (string, error) {
	return query.One(r.store.reader, query.Itself[string], `SELECT id FROM bookings WHERE room_id = $1`, roomID)
}

// Feed lists up to IDsAtOnce results that come after a position, and gives the last one's. Fewer than
// limit means that there are no more for now. A game that is voided, or that ends anew, comes again.
func (r Results) Feed(after int64, limit int) (results []wire.GameResult, last int64, err error) {
	const page = `feed_position > $1 ORDER BY feed_position LIMIT $2`
	results, last, err = r.read(page, after, limit)
	if err != nil || len(results) == limit {
		return results, last, err
	}
	if err := r.extendFeed(limit); err != nil {
		return nil, 0, err
	}
	results, last, err = r.read(page, after, limit)
	return results, max(after, last), err
}

// extendFeed gives positions to games that have none. Endings commit in no order of their times, so a
// feed by time would skip some. These are given under a lock, for which no ending has to wait.
func (r Results) extendFeed(limit int) error {
	const unlisted = `SELECT id FROM games WHERE ended_at IS NOT NULL AND feed_position = 0 ORDER BY ended_at LIMIT $1`
	if _, err := query.One(r.store.reader, query.Itself[string], unlisted, 1); err != nil {
		return unlessMissing(err)
	}
	return r.store.transact(r.store.writer, func(tx query.Querier) error {
		const lock = `INSERT INTO settings (name, value) VALUES ('feed lock', '') ON CONFLICT (name) DO UPDATE SET value = ''`
		if err := errors.Join(query.Exec(tx, lock), query.Exec(tx, r.store.db.Dialect().GiveWay)); err != nil {
			return err
		}
		last, err := query.One(tx, query.Itself[int64], `SELECT coalesce(max(feed_position), 0) FROM games WHERE ended_at IS NOT NULL`)
		// By the clock, positions also rise after a sweep or a restore has taken the last ones.
		last = max(last, time.Now().UnixMicro())
		ids, errIDs := query.Collect(tx, query.Itself[string], unlisted, limit)
		for _, id := range ids {
			last++
			err = errors.Join(err, query.Exec(tx, `UPDATE games SET feed_position = $2 WHERE id = $1`, id, last))
		}
		return errors.Join(err, errIDs)
	})
}

// read finds ended games and their people as of one moment, and gives the last one's position.
func (r Results) read(which string, args ...any) (results []wire.GameResult, last int64, err error) {
	type listed struct {
		Game
		key string
	}
	err = r.store.transact(r.store.reader, func(tx query.Querier) error {
		games, err := query.Collect(tx, func(g *listed) []any { return append(gameFields(&g.Game), &g.key, &last) },
			`SELECT `+gameColumns+`, coalesce((SELECT bookings.id FROM bookings WHERE bookings.room_id = games.room_id), ''), feed_position
			FROM games WHERE ended_at IS NOT NULL AND `+which, args...)
		results = make([]wire.GameResult, len(games))
		for i, g := range games {
			results[i] = resultOf(g.Game, g.key)
		}
		if err != nil || len(games) == 0 {
			return err
		}
		return addOutcomes(tx, results)
	})
	return results, last, err
}

func resultOf(g Game, bookingKey string) wire.GameResult {
	verdict := wire.ReadVerdict(g.Result)
	result := wire.GameResult{
		GameID: g.ID, RoomID: g.RoomID, Game: g.Game, Version: g.Version, State: g.State, Result: g.Result,
		Winners: append([]int{}, verdict.Winners...), Losers: append([]int{}, verdict.Losers...),
		Rated: g.Rated, Private: g.Private, Voided: g.Voided, StartedAt: g.StartedAt, EndedAt: g.EndedAt,
	}
	if key, isMatch := strings.CutPrefix(bookingKey, MatchPrefix); isMatch {
		result.Key = key
	}
	for _, seat := range g.Seats {
		result.Users, result.Seats = append(result.Users, seat.UserID), append(result.Seats, wire.SeatResult{Player: seat})
	}
	return result
}

func addOutcomes(tx query.Querier, results []wire.GameResult) error {
	type person struct {
		wire.SeatResult
		gameID string
		seat   int
	}
	var ids []string
	seatsOf := map[string][]wire.SeatResult{}
	for _, result := range results {
		ids, seatsOf[result.GameID] = append(ids, result.GameID), result.Seats
	}
	list, args := among(ids, ServiceIssuer)
	people, err := query.Collect(tx, func(p *person) []any { return []any{&p.gameID, &p.seat, &p.Subject, &p.Outcome, &p.RatingChange} },
		`SELECT game_id, seat, coalesce(subject, ''), outcome, rating_change FROM players
		LEFT JOIN identities ON identities.user_id = players.user_id AND issuer = $1 WHERE game_id IN `+list, args...)
	for _, p := range people {
		if seats := seatsOf[p.gameID]; p.seat >= 1 && p.seat <= len(seats) {
			p.Player = seats[p.seat-1].Player
			seats[p.seat-1] = p.SeatResult
		}
	}
	return err
}
