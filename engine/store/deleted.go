package store

import (
	"encoding/json"
	"errors"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/engine/store/sqlite"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// DeleteUser leaves only an empty row, which no lookup finds. Their games stay for the
// other players. Their standings stay until their last game has ended, as it is rated by
// them; the row is marked as banned, so that they are on no leaderboard meanwhile.
func (s *Store) DeleteUser(id string) error {
	return s.transactYielding(func(tx query.Querier) error {
		defer s.overwriteDeleted(tx)()
		user, err := query.One(tx, userFields, selectUsers+` FROM users WHERE id = $1 AND NOT deleted`+s.db.Dialect().ForUpdate, id)
		if err != nil {
			return err
		}
		err = query.Exec(tx, `UPDATE users SET name = '', name_key = NULL, password = '', admin = FALSE, banned = TRUE,
			banned_by = '', ban_reason = '', moderator = FALSE, muted_until = 0, held_for = '', deleted = TRUE WHERE id = $1`, id)
		err = errors.Join(err, addEventAbout(tx, EventUserDeleted, id, `SELECT 1 FROM identities WHERE user_id = $1 AND issuer = '`+ServiceIssuer+`'`))
		for _, table := range []string{"tokens", "identities", "resets", "inbox", "turns", "vacations", "saves"} {
			err = errors.Join(err, query.Exec(tx, `DELETE FROM `+table+` WHERE user_id = $1`, id))
		}
		if user.IsStaff() {
			err = errors.Join(err, s.eraseOperator(tx, user.Name))
		}
		return errors.Join(err, eraseWords(tx, id), query.Exec(tx, `DELETE FROM standings WHERE user_id = $1 AND `+playsNoGame, id))
	})
}

// playsNoGame is SQL about a row of standings.
const playsNoGame = `NOT EXISTS (SELECT 1 FROM players JOIN games ON games.id = game_id WHERE players.user_id = standings.user_id AND ended_at IS NULL)`

// dropDeletedStandings follows a change to the standings of a game's players.
func dropDeletedStandings(tx query.Querier, gameID string) error {
	return query.Exec(tx, `DELETE FROM standings WHERE user_id IN (
		SELECT user_id FROM players JOIN users ON users.id = user_id WHERE game_id = $1 AND deleted) AND `+playsNoGame, gameID)
}

func eraseWords(tx query.Querier, userID string) error {
	return errors.Join(
		forgetRelations(tx, userID),
		forgetModeration(tx, userID),
		query.Exec(tx, `DELETE FROM chat_webhooks WHERE user_id = $1`, userID),
		query.Exec(tx, `DELETE FROM chat WHERE user_id = $1`, userID),
		query.Exec(tx, `UPDATE players SET comment = '' WHERE user_id = $1 AND comment <> ''`, userID),
		query.Exec(tx, `UPDATE tournaments SET name = '' WHERE organiser = $1`, userID),
		query.Exec(tx, `DELETE FROM inbox WHERE named_user = $1 AND named_user <> ''`, userID))
}

// eraseOperator takes an admin's name off their bans, and deletes the notices that they signed.
func (s *Store) eraseOperator(tx query.Querier, name string) error {
	quoted, _ := json.Marshal(name) // a string always encodes
	return errors.Join(
		query.Exec(tx, `UPDATE users SET banned_by = '' WHERE banned_by = $1`, name),
		query.Exec(tx, `DELETE FROM inbox WHERE `+s.db.Dialect().Position+`(message, $1) > 0`, `"by":`+string(quoted)))
}

// overwriteDeleted has SQLite write zeros over what a transaction deletes, until stop is
// called. It is not always on, as it would write each page of the journal twice.
func (s *Store) overwriteDeleted(tx query.Querier) (stop func()) {
	if s.IsRemote() {
		return func() {}
	}
	// After an error the transaction fails, and the setting may stay on until the next stop.
	_ = query.Exec(tx, `PRAGMA secure_delete = ON`)
	return func() { _ = query.Exec(tx, `PRAGMA secure_delete = OFF`) }
}

// PurgeDeleted leaves no older copy of a page in SQLite's files, unless a reader still needs it.
func (s *Store) PurgeDeleted() error {
	if file, isFile := s.db.(*sqlite.DB); isFile {
		return file.EmptyLog()
	}
	return nil
}

// RoomsPlayedIn lists the open rooms in which a user has played a game.
func (s *Store) RoomsPlayedIn(userID string) ([]string, error) {
	return query.Collect(s.reader, query.Itself[string], `SELECT DISTINCT rooms.id FROM players
		JOIN games ON games.id = game_id JOIN rooms ON rooms.id = room_id WHERE user_id = $1`, userID)
}

// deletedSeats is SQL about a row of games: a JSON list of the seats whose users are deleted, or NULL.
const deletedSeats = `(SELECT '[' || string_agg(CAST(seated.seat AS TEXT), ',') || ']' FROM players AS seated
	JOIN users ON users.id = seated.user_id WHERE seated.game_id = games.id AND deleted)`

// masking scans deletedSeats, after the rest of a record, and hides those players' names in it.
type masking struct {
	record *wire.Record
	// mask gets what it hid them with.
	mask **names.Mask
}

func (m masking) Scan(column any) error {
	var seats []int
	if err := (query.JSON{Of: &seats}).Scan(column); err != nil || len(seats) == 0 {
		return err
	}
	seatNames := make([]string, len(m.record.Seats))
	for i, seat := range m.record.Seats {
		seatNames[i] = seat.Name
	}
	mask := names.NewMask(seatNames, seats)
	*m.mask, m.record.Seats, m.record.Result = mask, MaskSeats(m.record.Seats, mask), mask.JSON(m.record.Result)
	return nil
}

// MaskSeats returns a game's seats under the names that a mask shows.
func MaskSeats(seats []game.Seat, mask *names.Mask) []game.Seat {
	masked := make([]game.Seat, len(seats))
	for i, seat := range seats {
		masked[i] = seat
		masked[i].Name = mask.Name(i + 1)
	}
	return masked
}
