package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/hall/codes"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scripts/game"
)

// ErrCannotRevive marks what trying again will not mend.
var ErrCannotRevive = errors.New("cannot revive")

// Revival gathers what the hall needs to let a failed game go on from the end of its record.
func (s *Store) Revival(id string) (revival hall.Revival, err error) {
	failed, err := s.Game(id)
	if err != nil {
		return revival, err
	} else if failed.State != game.Failed {
		return revival, fmt.Errorf("%w %s: it was not set aside: it is %s", ErrCannotRevive, id, failed.State)
	}
	record, err := s.Record(id)
	if err != nil {
		return revival, err
	}
	header := record.Header
	room := hall.SavedRoom{ID: NewID(), Game: failed.Game, Rules: failed.Rules, Options: header.Options, SeatCount: len(header.Seats), GameID: id, TurnSeconds: header.TurnSeconds}
	if failed.Private {
		room.Code = rand.Text()[:codes.Length]
	}
	for _, seat := range header.Seats {
		room.Seats = append(room.Seats, hall.Seat{Name: seat.Name, Level: seat.Level, Options: seat.Options, Left: !seat.Bot})
	}
	type person struct {
		Identity
		seat     int
		left     bool
		lateName string
	}
	people, err := query.Collect(s.reader, func(p *person) []any { return []any{&p.seat, &p.ID, &p.Name, &p.Guest, &p.Bot, &p.left, &p.lateName} },
		`SELECT seat, user_id, coalesce(name, ''), name_key IS NULL, coalesce(bot, FALSE), quit OR coalesce(banned, TRUE), late_name
		FROM players LEFT JOIN users ON users.id = user_id WHERE game_id = $1 ORDER BY seat`, id)
	if err != nil {
		return revival, err
	}
	for _, p := range people {
		seat := &room.Seats[p.seat-1]
		seat.UserID, seat.Left = p.ID, p.left
		if p.lateName != "" {
			seat.Name, seat.Level, seat.Late = p.lateName, 0, true
		}
		revival.Users = append(revival.Users, p.Identity)
	}
	host := slices.IndexFunc(people, func(p person) bool { return !p.left })
	if host < 0 {
		return revival, fmt.Errorf("%w %s: all its players have left it", ErrCannotRevive, id)
	}
	room.Host = people[host].ID
	revival.Room = hall.StoredRoom{SavedRoom: room, Runtime: max(1, header.Runtime), Snapshot: failed.Snapshot, Rated: failed.Rated}
	if count := len(record.Entries); count > 0 {
		revival.GameMillis = record.Entries[count-1].At
	}
	return revival, nil
}

// Revive does a Revival on a store that no server is using, and returns the game's room.
func (s *Store) Revive(revival hall.Revival) (roomID string, err error) {
	saved, err := s.LoadHall()
	if err != nil {
		return "", err
	}
	h := hall.New(hall.Config{Settings: hall.DefaultSettings(), NewID: NewID})
	revival.ClockMillis = s.Clock()
	writes := h.Apply(time.Now(), hall.Recovered{Saved: saved}).Writes
	var wanted hall.Wanted
	wanted.Want(h, time.Now(), revival)
	woken, err := SleepersIn(s).Read(wanted)
	if err != nil {
		return "", err
	}
	writes = slices.Concat(writes, h.Apply(time.Now(), hall.Woken{Saved: woken}).Writes, h.Apply(time.Now(), revival).Writes)
	if err := s.SaveHall(writes); err != nil {
		return "", err
	}
	revived, err := s.Game(revival.Room.GameID)
	return revived.RoomID, err
}

// ClockOfGame is the last stored reading of the clock that a game is on.
func (s *Store) ClockOfGame(id string) (int64, error) {
	return query.One(s.reader, query.Itself[int64], `SELECT coalesce(`+s.db.Dialect().ClockOfGame+`, 0) FROM games WHERE id = $1`, id)
}

// AskRevival has the server that holds the hall revive a game: soon, or at its next start.
func (s *Store) AskRevival(id string) error { return addTask(s.writer, ReviveGame, id) }

// saveRevival counts one unfinished replay, so that the count is 0 only once a server has replayed the game.
func saveRevival(tx query.Querier, w hall.ReviveGame) error {
	_, err := query.One(tx, query.Itself[string], `UPDATE games SET state = 'playing', result = NULL, problem = '', ended_at = NULL, attempts = 1,
		room_id = $2, origin = $3, due = 0, parked_at = NULL WHERE id = $1 AND state = 'failed' RETURNING id`, w.GameID, w.RoomID, w.Origin)
	if err != nil {
		return unlessMissing(err)
	}
	return errors.Join(forgetTurns(tx, w.GameID), addTask(tx, TellRevived, w.GameID))
}

func roomFields(r *hall.SavedRoom) []any { return []any{query.JSON{Of: r}} }
