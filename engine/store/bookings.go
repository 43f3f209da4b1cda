package store

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// CalledOff is the state of a booking whose room closed without a game.
const CalledOff = "called_off"

// Booking is what has come of a hall.Booking.
type Booking struct {
	Key, RoomID string
	// Game and UserIDs are as they were booked.
	Game    string
	UserIDs []string
	// GameID is "" unless a game began.
	GameID string
	// State is wire.Waiting, CalledOff, or that of its game. Only a match remembers that of a game
	// which has been swept away; any other then counts as abandoned.
	State string
	// Absent lists the users who lost their seats before the start. It is empty while the room waits.
	Absent []string
	// Problem is why the rules would not begin, if that called it off.
	Problem string
	// Players are those in the game, by seat.
	Players []BookedPlayer
	Result  json.RawMessage
	Voided  bool
}

// BookedPlayer is a user in the game of a Booking.
type BookedPlayer struct {
	UserID string
	Seat   int
	// Outcome is Win, Loss, Draw, or "" if the game has given them none.
	Outcome string
}

// Over says that it neither waits nor plays.
func (b Booking) Over() bool { return b.State != wire.Waiting && b.State != wire.Playing }

// Bookings finds bookings by their keys, and leaves out those that were never made.
func (s *Store) Bookings(keys []string) (map[string]Booking, error) {
	type row struct {
		Booking
		player BookedPlayer
	}
	found := make(map[string]Booking, len(keys))
	for some := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(keys))), IDsAtOnce) {
		list, args := among(some)
		rows, err := query.Collect(s.reader, func(r *row) []any {
			return []any{
				&r.Key, &r.RoomID, &r.Game, query.JSON{Of: &r.UserIDs}, &r.GameID, &r.State,
				query.JSON{Of: &r.Absent}, &r.Problem, query.JSON{Of: &r.Result}, &r.Voided,
				&r.player.UserID, &r.player.Seat, &r.player.Outcome,
			}
		}, `SELECT bookings.id, bookings.room_id, folder, seats, coalesce(bookings.game_id, ''),
			CASE WHEN bookings.game_id IS NULL THEN '`+wire.Waiting+`' WHEN bookings.game_id = '' THEN '`+CalledOff+`'
				ELSE coalesce(state, ending, '`+string(game.Abandoned)+`') END,
			absent, bookings.problem, result, coalesce(voided, FALSE), coalesce(user_id, ''), coalesce(seat, 0), coalesce(outcome, '')
			FROM bookings LEFT JOIN games ON games.id = bookings.game_id LEFT JOIN players ON players.game_id = games.id
			WHERE bookings.id IN `+list+` ORDER BY seat`, args...)
		if err != nil {
			return nil, err
		}
		for _, r := range rows {
			if r.player.Seat != 0 {
				r.Players = append(found[r.Key].Players, r.player)
			}
			found[r.Key] = r.Booking
		}
	}
	return found, nil
}

// BookedRooms gives the room's id for each of up to IDsAtOnce keys that has had one.
func (s *Store) BookedRooms(keys []string) (map[string]string, error) {
	list, args := among(keys)
	rows, err := query.Collect(s.reader, func(b *Booking) []any { return []any{&b.Key, &b.RoomID} }, `SELECT id, room_id FROM bookings WHERE id IN `+list, args...)
	rooms := map[string]string{}
	for _, b := range rows {
		rooms[b.Key] = b.RoomID
	}
	return rooms, err
}

// ForgetBookings frees the keys of a group.
func (s *Store) ForgetBookings(group string) error {
	return query.Exec(s.writer, `DELETE FROM bookings WHERE part_of = $1`, group)
}

// AbleToPlay finds those of some users who are neither banned nor deleted.
func (s *Store) AbleToPlay(userIDs []string) (able []Identity, _ error) {
	for some := range slices.Chunk(userIDs, IDsAtOnce) {
		list, args := among(some)
		users, err := query.Collect(s.reader, identityFields, `SELECT `+identityColumns+` FROM users WHERE NOT banned AND id IN `+list, args...)
		if err != nil {
			return nil, err
		}
		able = append(able, users...)
	}
	return able, nil
}

func saveBooking(tx query.Querier, w hall.SaveBooking) error {
	return query.Exec(tx, `INSERT INTO bookings (id, part_of, room_id, folder, seats) VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING`,
		w.Key, w.Group, w.RoomID, w.Game, query.JSON{Of: w.UserIDs})
}

func settleBooking(tx query.Querier, w hall.SettleBooking) error {
	if w.GameID == "" {
		const stillWaits = `SELECT 1 FROM bookings WHERE id = $1 AND part_of = '` + wire.MatchGroup + `' AND game_id IS NULL` // a write may be made again
		if err := addEventAbout(tx, EventCalledOff, w.Key, stillWaits); err != nil {
			return err
		}
	}
	return query.Exec(tx, `UPDATE bookings SET game_id = $2, absent = $3, problem = $4 WHERE id = $1`, w.Key, w.GameID, query.JSON{Of: w.Absent}, w.Problem)
}

// alertOfSeat makes an alert due. There is no game yet, so its row has the room's id, and a deadline in Unix milliseconds.
func alertOfSeat(tx query.Querier, w hall.Invite) error {
	return query.Exec(tx, `INSERT INTO turns (game_id, seat, topic, user_id, turn_id, asked, reminder_ms, alert, alert_at, deadline)
		SELECT $1, $2, '`+AlertSeat+`', user_id, -1, TRUE, 0, $4, $5, $6 FROM (SELECT CAST($3 AS TEXT) AS user_id) AS players WHERE `+wantsAlerts+`
		ON CONFLICT DO NOTHING`, w.RoomID, w.Seat, w.UserID, w.Kind, time.Now().UnixMilli(), w.Until.UnixMilli())
}

func uninvite(tx query.Querier, w hall.Uninvite) error {
	return query.Exec(tx, `DELETE FROM turns WHERE game_id = $1 AND user_id = $2`, w.RoomID, w.UserID)
}
