package store

import (
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/wire"
)

// A report keeps up to reportLines lines. The last reportedLines of the reported user come
// first, so that no flood of later chat pushes them out.
const (
	reportLines   = 100
	reportedLines = 50
)

// AddReport stores a report with the chat that its reporter could read: that of the place where
// they are, and of each place where the reported user spoke to them. A block hides nothing from it.
func (m Moderation) AddReport(reporterID, userID, reason string) (id string, _ error) {
	readable := `(` + m.store.db.Dialect().Position + `(readers, $1) > 0 OR onlookers AND (chat.room_id = '' AND chat.id > $1 OR EXISTS (
		SELECT 1 FROM places WHERE places.user_id = $1 AND places.room_id = chat.room_id AND since <> '' AND chat.id > since)))`
	id = NewID()
	return id, m.store.transact(m.store.writer, func(tx query.Querier) error {
		return errors.Join(
			query.Exec(tx, `INSERT INTO reports (id, reporter_id, user_id, reason, at) VALUES ($1, $2, $3, $4, $5)`, id, reporterID, userID, reason, time.Now().UnixMilli()),
			query.Exec(tx, `WITH theirs AS (SELECT room_id, id FROM chat WHERE user_id = $2 AND `+readable+` ORDER BY id DESC LIMIT $4)
				INSERT INTO report_lines (report_id, id, user_id, secret_in, line)
				SELECT $3, id, user_id, CASE WHEN for_all THEN '' ELSE room_id END, line FROM chat WHERE `+readable+`
				AND room_id IN (SELECT room_id FROM theirs UNION SELECT coalesce((SELECT room_id FROM places WHERE user_id = $1), ''))
				ORDER BY id IN (SELECT id FROM theirs) DESC, id DESC LIMIT $5`, reporterID, userID, id, reportedLines, reportLines))
	})
}

// Reports lists the open or the closed ones, newest first. Only an admin gets those about staff.
func (m Moderation) Reports(reader User, closed bool, page Page) ([]wire.Report, error) {
	reports, err := query.Collect(m.store.reader, func(r *wire.Report) []any {
		return append(userFields(&r.User), &r.ID, &r.Reporter.ID, &r.Reporter.Name, &r.Reporter.Guest, &r.Reason, &r.At, &r.ClosedAt)
	}, selectUsers+`, reports.id, reporter_id, reporter_name, reporter_is_guest, reason, at, closed_at FROM reports JOIN users ON users.id = user_id
		JOIN (SELECT id, name AS reporter_name, name_key IS NULL AS reporter_is_guest FROM users) AS reporters ON reporters.id = reporter_id
		WHERE reports.id < $1 AND (closed_at > 0) = $2 AND ($3 OR NOT (admin OR moderator)) ORDER BY reports.id DESC LIMIT $4`,
		page.before(), closed, reader.Admin, page.Limit)
	for i := 0; i < len(reports) && err == nil; i++ {
		reports[i].Chat, err = m.chatOf(reports[i].ID, reader.ID)
	}
	return reports, err
}

// chatOf leaves out the private channels of a game that the reader is still playing.
func (m Moderation) chatOf(reportID, readerID string) ([]wire.ReportedLine, error) {
	return query.Collect(m.store.reader, func(l *wire.ReportedLine) []any { return []any{query.JSON{Of: &l.ChatLine}, &l.Removed} },
		`SELECT line, removed FROM report_lines WHERE report_id = $1 AND secret_in NOT IN (
			SELECT room_id FROM players JOIN games ON games.id = game_id WHERE players.user_id = $2 AND ended_at IS NULL) ORDER BY id`, reportID, readerID)
}

// Reported finds whom an open report is about.
func (m Moderation) Reported(reportID string) (userID string, _ error) {
	return query.One(m.store.reader, query.Itself[string], `SELECT user_id FROM reports WHERE id = $1 AND closed_at = 0`, reportID)
}

// CloseReport takes an open report out of the queue.
func (m Moderation) CloseReport(act wire.StaffAct, reportID string) error {
	return m.do(act, func(tx query.Querier) error {
		return query.Change(tx, `UPDATE reports SET closed_at = $2 WHERE id = $1 AND closed_at = 0`, reportID, time.Now().UnixMilli())
	})
}

func removeReport(tx query.Querier, id string) error {
	return errors.Join(query.Exec(tx, `DELETE FROM reports WHERE id = $1`, id), query.Exec(tx, `DELETE FROM report_lines WHERE report_id = $1`, id))
}
