package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scripts/game"
)

// Revive lets a failed game go on from the end of its record, with its people in their
// seats, and returns its room. No server may be running on the store.
func (s *Store) Revive(record game.Record) (roomID string, err error) {
	id, gameTime := record.Header.ID, int64(0)
	if count := len(record.Entries); count > 0 {
		gameTime = record.Entries[count-1].At
	}
	err = s.db.AsHall(func(tx query.Querier) error {
		failed, err := query.One(tx, gameFields, `SELECT `+gameColumns+` FROM games WHERE id = $1`, id)
		if err != nil {
			return err
		} else if failed.State != game.Failed {
			return fmt.Errorf("it was not set aside: it is %s", failed.State)
		}
		room, err := roomFor(tx, failed, record.Header)
		if err != nil {
			return err
		}
		roomID = room.ID
		return errors.Join(save(tx, hall.SaveRoom{Room: room}), forgetTurns(tx, id),
			query.Exec(tx, `UPDATE games SET state = 'playing', result = NULL, problem = '', ended_at = NULL, attempts = 0,
				room_id = $2, origin = $3, due = $4, parked_at = NULL WHERE id = $1`, id, room.ID, s.Clock()-gameTime, s.Clock()))
	})
	return roomID, err
}

// roomFor returns the game's own room, or a new one if that has closed or moved on.
func roomFor(tx query.Querier, g Game, header game.Header) (hall.SavedRoom, error) {
	room, err := query.One(tx, func(r *hall.SavedRoom) []any { return []any{query.JSON{Of: r}} }, `SELECT document FROM rooms WHERE id = $1`, g.RoomID)
	if err != nil && !errors.Is(err, ErrNotFound) {
		return room, err
	}
	if room.GameID != g.ID {
		room = hall.SavedRoom{ID: NewID(), Game: g.Game, Rules: g.Rules, Options: header.Options, SeatCount: len(header.Seats), GameID: g.ID, TurnSeconds: header.TurnSeconds}
		if g.Private {
			room.Code = rand.Text()[:hall.CodeLength]
		}
	}
	room.Seats = make([]hall.Seat, len(header.Seats))
	for i, seat := range header.Seats {
		room.Seats[i] = hall.Seat{Name: seat.Name, Level: seat.Level, Left: !seat.Bot}
	}
	type person struct {
		hall.Seat
		number int
	}
	people, err := query.Collect(tx, func(p *person) []any { return []any{&p.number, &p.UserID, &p.Left} },
		`SELECT seat, user_id, quit OR coalesce(banned, TRUE) FROM players LEFT JOIN users ON users.id = user_id WHERE game_id = $1`, g.ID)
	for _, p := range people {
		room.Seats[p.number-1].UserID, room.Seats[p.number-1].Left = p.UserID, p.Left
	}
	host := slices.IndexFunc(people, func(p person) bool { return !p.Left })
	if err != nil {
		return room, err
	} else if host < 0 {
		return room, errors.New("all its players have left it")
	}
	room.Host = people[host].UserID
	return room, nil
}
