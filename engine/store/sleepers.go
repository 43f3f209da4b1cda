package store

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Sleepers is the part of a store that finds the rooms that the hall has left to it.
type Sleepers struct{ store *Store }

// SleepersIn returns that part.
func SleepersIn(s *Store) Sleepers { return Sleepers{s} }

// dueAtOnce keeps the hall's other work from waiting for the rooms that are due after an outage.
const dueAtOnce = 50

// collectAmong is query.Collect for any number of ids. Their list takes the place of the statement's %s.
func collectAmong[T any](q query.Querier, fields func(*T) []any, statement string, ids []string) (all []T, err error) {
	for some := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(ids))), IDsAtOnce) {
		list, args := among(some)
		rows, err := query.Collect(q, fields, fmt.Sprintf(statement, list), args...)
		if err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
	return all, nil
}

// Read gives the hall what it wants, without waiting for anyone else's reads or writes.
func (s Sleepers) Read(wanted hall.Wanted) (saved hall.Saved, err error) {
	defer func() { err = s.store.noteDamage(err) }()
	q := s.store.db.HallReader()
	seats, err := sleepingSeats(q, slices.Concat(wanted.SharesOf, wanted.PlacesOf))
	if err != nil {
		return saved, err
	}
	var ids []string
	if wanted.DueBy != 0 {
		ids, saved.NextWake, err = dueRooms(q, wanted.DueBy)
	}
	for _, id := range wanted.PlacesOf {
		if place := seats[id].PlaceID; place != "" {
			ids = append(ids, place)
		}
	}
	for statement, keys := range map[string][]string{
		`SELECT id FROM rooms WHERE id IN %s AND wake_at IS NOT NULL`:                                              wanted.RoomIDs,
		`SELECT id FROM rooms WHERE code IN %s AND code <> '' AND wake_at IS NOT NULL`:                             wanted.Codes,
		`SELECT rooms.id FROM games JOIN rooms ON rooms.id = room_id WHERE games.id IN %s AND wake_at IS NOT NULL`: wanted.GameIDs,
		`SELECT room_id FROM sleeping_seats WHERE user_id IN %s`:                                                   wanted.RoomsOf,
	} {
		found, failure := collectAmong(q, query.Itself[string], statement, withoutNUL(keys))
		ids, err = append(ids, found...), cmp.Or(err, failure)
	}
	if err = cmp.Or(err, loadRoomsByID(q, &saved, ids)); err != nil {
		return saved, err
	}
	saved.Places, err = collectAmong(q, placeFields, selectPlaces+`%s`, ids)
	addShares(&saved, seats)
	return saved, cmp.Or(err, loadShares(q, &saved))
}

// withoutNUL drops the keys that PostgreSQL would refuse. They name nothing.
func withoutNUL(keys []string) []string {
	return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !isText(key) })
}

func isText(s string) bool { return !strings.ContainsRune(s, 0) && strings.ToValidUTF8(s, "") == s }

// dueRooms also says when the next of the others is due.
func dueRooms(q query.Querier, by int64) (ids []string, next int64, err error) {
	type due struct {
		id string
		at int64
	}
	soonest, err := query.Collect(q, func(d *due) []any { return []any{&d.id, &d.at} },
		`SELECT id, wake_at FROM rooms WHERE wake_at IS NOT NULL ORDER BY wake_at LIMIT $1`, dueAtOnce+1)
	for _, room := range soonest {
		if room.at > by || len(ids) == dueAtOnce {
			return ids, room.at, nil
		}
		ids = append(ids, room.id)
	}
	return ids, game.Never, err
}

func loadRoomsByID(q query.Querier, saved *hall.Saved, ids []string) (err error) {
	saved.Rooms, err = collectAmong(q, storedRoomFields, selectRooms+`rooms.id IN %s ORDER BY rooms.id`, ids)
	return cmp.Or(err, loadUsers(q, saved))
}

// Peek reads what hall.Preview needs of some rooms.
func (s Sleepers) Peek(roomIDs []string) (saved hall.Saved, err error) {
	q := s.store.reader
	if err := loadRoomsByID(q, &saved, roomIDs); err != nil {
		return saved, s.store.noteDamage(err)
	}
	saved.Vacations, err = collectAmong(q, vacationFields, selectVacations+` WHERE user_id IN %s ORDER BY began_at`, saved.UserIDs())
	return saved, err
}

// Find lists, newest first and above floor, the ids of the rooms that were asleep with what a query asks for.
// Some may have woken and changed since. The query's Search must be in lower case.
func (s Sleepers) Find(wanted wire.RoomQuery, all bool, floor string) ([]string, error) {
	if !isText(wanted.After + wanted.Game + wanted.State + wanted.Search) {
		return nil, nil
	}
	which, args := `listed`, []any{Page{After: wanted.After}.before(), floor, wanted.Limit}
	if all {
		which = `slept_state <> ''`
	} else if wanted.State != "" && wanted.State != wire.Playing {
		return nil, nil
	}
	for _, c := range [][2]string{{`slept_game = $%d`, wanted.Game}, {`slept_state = $%d`, wanted.State}, {s.store.db.Dialect().Position + `(words, $%d) > 0`, wanted.Search}} {
		if c[1] != "" {
			args = append(args, c[1])
			which += ` AND ` + fmt.Sprintf(c[0], len(args))
		}
	}
	return query.Collect(s.store.reader, query.Itself[string], `SELECT id FROM rooms WHERE id < $1 AND id > $2 AND `+which+` ORDER BY id DESC LIMIT $3`, args...)
}

// RoomsOf lists those in which a user has a seat.
func (s Sleepers) RoomsOf(userID string) ([]string, error) {
	return query.Collect(s.store.reader, query.Itself[string], `SELECT room_id FROM sleeping_seats WHERE user_id = $1`, userID)
}

// SleepingSeats is what a user has in sleeping rooms.
type SleepingSeats struct {
	userID string
	hall.Share
	// PlaceID is the one that is their place, if any is, and Seat is theirs there.
	PlaceID string
	Seat    int
}

// SeatsOf leaves out the users who have none.
func (s Sleepers) SeatsOf(userIDs []string) (map[string]SleepingSeats, error) {
	return sleepingSeats(s.store.reader, userIDs)
}

func sleepingSeats(q query.Querier, userIDs []string) (map[string]SleepingSeats, error) {
	rows, err := collectAmong(q, func(s *SleepingSeats) []any { return []any{&s.userID, &s.Held, &s.Needed, &s.PlaceID, &s.Seat} },
		`SELECT held.user_id, count(*), count(*) FILTER (WHERE needed),
		coalesce(max(places.room_id), ''), coalesce(max(seat) FILTER (WHERE places.room_id IS NOT NULL), 0)
		FROM sleeping_seats AS held LEFT JOIN places ON places.user_id = held.user_id AND places.room_id = held.room_id
		WHERE held.user_id IN %s GROUP BY held.user_id`, withoutNUL(userIDs))
	seats := map[string]SleepingSeats{}
	for _, row := range rows {
		seats[row.userID] = row
	}
	return seats, err
}

func loadShares(q query.Querier, saved *hall.Saved) error {
	seats, err := sleepingSeats(q, saved.UserIDs())
	addShares(saved, seats)
	return err
}

func addShares(saved *hall.Saved, seats map[string]SleepingSeats) {
	for id, held := range seats {
		if saved.Shares == nil {
			saved.Shares = map[string]hall.Share{}
		}
		saved.Shares[id] = held.Share
	}
}

// loadSleepers reads, from indexes alone, what a new hall keeps of the sleeping rooms.
func loadSleepers(q query.Querier, saved *hall.Saved) error {
	type count struct {
		hash  string
		rooms int
	}
	counts, err := query.Collect(q, func(c *count) []any { return []any{&c.hash, &c.rooms} },
		`SELECT rules_hash, count(*) FROM rooms WHERE wake_at IS NOT NULL GROUP BY rules_hash`)
	if err != nil || len(counts) == 0 {
		return err
	}
	saved.SleepingOn = map[string]int{}
	for _, c := range counts {
		saved.SleepingOn[c.hash] = c.rooms
	}
	saved.SleepingCodes, err = query.Collect(q, query.Itself[string], `SELECT code FROM rooms WHERE code <> '' AND wake_at IS NOT NULL`)
	if err == nil {
		_, saved.NextWake, err = dueRooms(q, 0)
	}
	return cmp.Or(err, loadShares(q, saved))
}

// WakeAll is for a hall that is about to be loaded.
func (s Sleepers) WakeAll() error {
	return s.store.db.AsHall(func(tx query.Querier) error {
		return errors.Join(query.Exec(tx, `UPDATE rooms SET wake_at = NULL WHERE wake_at IS NOT NULL`), query.Exec(tx, `DELETE FROM sleeping_seats`))
	})
}

func saveSleep(tx query.Querier, w hall.SleepRoom) (err error) {
	room := w.Room
	words := []string{room.ID, room.GameID, room.Code, room.Name, room.Game, room.Title}
	for _, seat := range room.Seats {
		words = append(words, seat.UserID, seat.Name)
		if seat.UserID != "" && !seat.Left {
			err = errors.Join(err, query.Exec(tx, `INSERT INTO sleeping_seats (user_id, room_id, seat, needed) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
				seat.UserID, room.ID, seat.Seat, !room.Over()))
		}
	}
	searched := strings.ReplaceAll(strings.ToLower(strings.Join(words, "\n")), "\x00", "")
	return errors.Join(err, query.Exec(tx, `UPDATE rooms SET wake_at = $2, slept_game = $3, slept_state = $4, code = $5, listed = $6, words = $7 WHERE id = $1`,
		room.ID, w.WakeAt, room.Game, room.State, room.Code, room.Code == "" && !room.Over(), searched))
}

// wakeRoom leaves what lists find the room by, so that none misses it before the hall has listed it.
func wakeRoom(tx query.Querier, room hall.SavedRoom) error {
	err := query.Exec(tx, `UPDATE rooms SET wake_at = NULL WHERE id = $1`, room.ID)
	for _, seat := range room.Seats {
		err = errors.Join(err, query.Exec(tx, `DELETE FROM sleeping_seats WHERE user_id = $1 AND room_id = $2`, seat.UserID, room.ID))
	}
	return err
}
