package store

import (
	"fmt"

	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/wire"
)

// seatUsers is SQL about a row of games: a JSON list of the users in its seats who are not deleted, or NULL.
// An id needs no escaping.
const seatUsers = `(SELECT '[' || string_agg('{"seat":' || CAST(seated.seat AS TEXT) || ',"id":"' || users.id || CASE WHEN bot THEN '","bot":true}' ELSE '"}' END, ',') || ']'
	FROM players AS seated JOIN users ON users.id = seated.user_id WHERE seated.game_id = games.id AND NOT deleted)`

// namingUsers scans seatUsers, after a record's seats and its latecomers.
type namingUsers struct{ record *wire.Record }

func (n namingUsers) Scan(column any) error {
	var users []struct {
		Identity
		Seat int
	}
	if err := (query.JSON{Of: &users}).Scan(column); err != nil {
		return err
	}
	for _, user := range users {
		if user.Seat < 1 || user.Seat > len(n.record.Seats) {
			return fmt.Errorf("%w: a player has seat %d", ErrDamaged, user.Seat)
		}
		seat := &n.record.Seats[user.Seat-1]
		seat.UserID, seat.Bot = user.ID, user.Bot
	}
	return nil
}
