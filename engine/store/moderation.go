package store

import (
	"errors"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/wire"
)

const (
	// holdLife is for how long after a ban new guests from its address cannot chat.
	holdLife = 24 * time.Hour
	// addressLife is for how long a ban can still find a user's address. It is renewed after addressRenewal.
	addressLife    = 48 * time.Hour
	addressRenewal = 12 * time.Hour
	reportLife     = 90 * 24 * time.Hour
	actLife        = 365 * 24 * time.Hour
)

// Moderation is the part of a store that has mutes, holds, reports and the log of what staff have done.
type Moderation struct{ store *Store }

// Moderation returns that part.
func (s *Store) Moderation() Moderation { return Moderation{s} }

// do makes a change and its entry in the log, or neither.
func (m Moderation) do(act wire.StaffAct, change func(query.Querier) error) error {
	return m.store.transact(m.store.writer, func(tx query.Querier) error {
		if err := change(tx); err != nil {
			return err
		}
		return query.Exec(tx, `INSERT INTO staff_acts (id, kind, staff_id, user_id, reason, detail, line_id, at) VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
			NewID(), act.Kind, act.By.ID, act.User.ID, act.Reason, act.Detail, act.LineID, time.Now().UnixMilli())
	})
}

const selectActs = `SELECT acts.id, kind, staff_id, coalesce(staff.name, ''), user_id, coalesce(users.name, ''), users.name_key IS NULL, reason, detail, line_id, at
	FROM staff_acts AS acts LEFT JOIN users ON users.id = user_id LEFT JOIN users AS staff ON staff.id = staff_id`

func actFields(a *wire.StaffAct) []any {
	return []any{&a.ID, &a.Kind, &a.By.ID, &a.By.Name, &a.User.ID, &a.User.Name, &a.User.Guest, &a.Reason, &a.Detail, &a.LineID, &a.At}
}

// Log lists what staff have done, newest first.
func (m Moderation) Log(page Page) ([]wire.StaffAct, error) {
	return query.Collect(m.store.reader, actFields, selectActs+` WHERE acts.id < $1 ORDER BY acts.id DESC LIMIT $2`, page.before(), page.Limit)
}

// SetRole gives the moderator role for wire.ActGrant, and else takes it.
func (m Moderation) SetRole(act wire.StaffAct) error {
	return m.do(act, func(tx query.Querier) error {
		return query.Change(tx, `UPDATE users SET moderator = $2 WHERE id = $1 AND NOT deleted`, act.User.ID, act.Kind == wire.ActGrant)
	})
}

// Mute replaces any mute or hold. A time of 0 ends it.
func (m Moderation) Mute(act wire.StaffAct, untilMillis int64) error {
	return m.do(act, func(tx query.Querier) error {
		return query.Change(tx, `UPDATE users SET muted_until = $2, held_for = '' WHERE id = $1 AND NOT deleted`, act.User.ID, untilMillis)
	})
}

// Ban bans for wire.ActBan, and else lifts the ban.
func (m Moderation) Ban(act wire.StaffAct, by wire.Moderation) error {
	return m.do(act, func(tx query.Querier) error { return setBanned(tx, act.User.ID, act.Kind == wire.ActBan, by) })
}

func setBanned(tx query.Querier, id string, banned bool, by wire.Moderation) error {
	err := query.Change(tx, `UPDATE users SET banned = $2, banned_by = $3, ban_reason = $4 WHERE id = $1 AND NOT deleted`, id, banned, by.By, by.Reason)
	if err != nil {
		return err
	}
	if banned {
		return query.Exec(tx, `INSERT INTO holds (user_id, address, expires_at) SELECT user_id, address, $2 FROM addresses WHERE user_id = $1
			ON CONFLICT (user_id) DO UPDATE SET address = excluded.address, expires_at = excluded.expires_at`, id, time.Now().Add(holdLife).UnixMilli())
	}
	return errors.Join(query.Exec(tx, `DELETE FROM holds WHERE user_id = $1`, id),
		query.Exec(tx, `UPDATE users SET muted_until = 0, held_for = '' WHERE held_for = $1 AND held_for <> ''`, id))
}

// Rename also changes the name on the user's stored chat. Reports keep the old one.
func (m Moderation) Rename(act wire.StaffAct, name, nameKey string) error {
	return m.do(act, func(tx query.Querier) error {
		if err := rename(tx, m.store.db.Dialect().ForUpdate, act.User.ID, name, nameKey); err != nil {
			return err
		}
		lines, err := linesOf(tx, act.User.ID, "")
		for _, said := range lines {
			said.line.From = name
			err = errors.Join(err, query.Exec(tx, `UPDATE chat SET line = $3 WHERE room_id = $1 AND id = $2`, said.roomID, said.line.LineID, query.JSON{Of: said.line}))
		}
		return err
	})
}

type storedLine struct {
	roomID, readers string
	onlookers       bool
	line            wire.ChatLine
}

// linesOf finds one of a user's lines, or with "" all of them.
func linesOf(q query.Querier, userID, lineID string) ([]storedLine, error) {
	return query.Collect(q, func(l *storedLine) []any { return []any{&l.roomID, &l.readers, &l.onlookers, query.JSON{Of: &l.line}} },
		`SELECT room_id, readers, onlookers, line FROM chat WHERE user_id = $1 AND ($2 = '' OR id = $2) ORDER BY room_id, readers, onlookers, id`, userID, lineID)
}

// Audiences says who was sent one of a user's lines, or with "" each of them.
func (m Moderation) Audiences(userID, lineID string) (audiences []hall.RemovedLines, _ error) {
	lines, err := linesOf(m.store.reader, userID, lineID)
	for i, said := range lines {
		if i == 0 || said.roomID != lines[i-1].roomID || said.readers != lines[i-1].readers || said.onlookers != lines[i-1].onlookers {
			audiences = append(audiences, hall.RemovedLines{RoomID: said.roomID, Readers: strings.Fields(said.readers), Onlookers: said.onlookers})
		}
		last := &audiences[len(audiences)-1]
		last.LineIDs = append(last.LineIDs, said.line.LineID)
	}
	return audiences, err
}

// Line finds a user's line that has not been removed, in the chat or in a report.
func (m Moderation) Line(userID, lineID string) (wire.ChatLine, error) {
	return query.One(m.store.reader, messageFields[wire.ChatLine], `SELECT line FROM chat WHERE user_id = $1 AND id = $2
		UNION ALL SELECT line FROM report_lines WHERE user_id = $1 AND id = $2 AND NOT removed LIMIT 1`, userID, lineID)
}

// RemoveLine deletes the act's line from the chat, and marks it in reports.
func (m Moderation) RemoveLine(act wire.StaffAct) error {
	return m.do(act, func(tx query.Querier) error {
		return errors.Join(query.Exec(tx, `DELETE FROM chat WHERE user_id = $1 AND id = $2`, act.User.ID, act.LineID),
			query.Exec(tx, `UPDATE report_lines SET removed = TRUE WHERE user_id = $1 AND id = $2`, act.User.ID, act.LineID))
	})
}

// NoteAddress keeps the digest of a user's last address. It seldom needs to write.
func (m Moderation) NoteAddress(userID, digest string, now time.Time) error {
	expiresAt := now.Add(addressLife).UnixMilli()
	fresh, err := query.One(m.store.reader, query.Itself[bool], `SELECT EXISTS (SELECT 1 FROM addresses WHERE user_id = $1 AND address = $2 AND expires_at > $3)`,
		userID, digest, expiresAt-addressRenewal.Milliseconds())
	if err != nil || fresh {
		return err
	}
	return query.Exec(m.store.writer, `INSERT INTO addresses (user_id, address, expires_at) SELECT id, $2, $3 FROM users WHERE id = $1 AND NOT deleted
		ON CONFLICT (user_id) DO UPDATE SET address = excluded.address, expires_at = excluded.expires_at`, userID, digest, expiresAt)
}

// HoldGuest mutes a new guest for as long as a ban holds their address, and returns until when, or 0.
func (m Moderation) HoldGuest(userID, digest string, now time.Time) (untilMillis int64, _ error) {
	bannedID, err := query.One(m.store.reader, func(id *string) []any { return []any{id, &untilMillis} },
		`SELECT user_id, expires_at FROM holds WHERE address = $1 AND expires_at > $2 ORDER BY expires_at DESC LIMIT 1`, digest, now.UnixMilli())
	if err != nil {
		return 0, unlessMissing(err)
	}
	return untilMillis, query.Exec(m.store.writer, `UPDATE users SET muted_until = $2, held_for = $3 WHERE id = $1`, userID, untilMillis, bannedID)
}

// forgetModeration leaves a hold to run out, or a banned user could lift it by deleting themselves.
func forgetModeration(tx query.Querier, userID string) error {
	const theirReports = ` FROM reports WHERE user_id = $1 OR reporter_id = $1`
	return errors.Join(
		query.Exec(tx, `DELETE FROM report_lines WHERE user_id = $1`, userID),
		query.Exec(tx, `DELETE FROM report_lines WHERE report_id IN (SELECT id`+theirReports+`)`, userID),
		query.Exec(tx, `DELETE`+theirReports, userID),
		query.Exec(tx, `UPDATE staff_acts SET reason = '', detail = '' WHERE user_id = $1`, userID),
		query.Exec(tx, `DELETE FROM addresses WHERE user_id = $1`, userID))
}

// carryModeration is part of a restore. Roles and mutes come with the users.
func (r *restoring) carryModeration(tx query.Querier) (err error) {
	for _, table := range []string{"reports", "report_lines", "staff_acts", "addresses", "holds"} {
		err = errors.Join(err, query.Exec(tx, `DELETE FROM main.`+table+` WHERE $1`, r.isWhole(table)),
			query.Exec(tx, `REPLACE INTO main.`+table+` SELECT * FROM replaced.`+table))
	}
	return errors.Join(err, query.Exec(tx, `DELETE FROM main.chat WHERE id IN (SELECT line_id FROM main.staff_acts)`))
}

func moderationSweepings(now time.Time) []sweeping {
	expired := func(table string) sweeping {
		return sweeping{true, `SELECT user_id FROM ` + table + ` WHERE expires_at <= $1 LIMIT $2`, []any{now.UnixMilli()}, func(tx query.Querier, id string) error {
			return query.Exec(tx, `DELETE FROM `+table+` WHERE user_id = $1 AND expires_at <= $2`, id, now.UnixMilli())
		}}
	}
	return []sweeping{
		expired("addresses"), expired("holds"),
		{true, `SELECT id FROM reports WHERE at < $1 LIMIT $2`, []any{now.Add(-reportLife).UnixMilli()}, removeReport},
		{true, `SELECT id FROM staff_acts WHERE at < $1 LIMIT $2`, []any{now.Add(-actLife).UnixMilli()}, removing(`DELETE FROM staff_acts WHERE id = $1`)},
	}
}
