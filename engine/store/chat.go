package store

import (
	"errors"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/wire"
)

// recentLines is how much chat comes back.
const recentLines = 100

// saveLine keeps the last lines of each audience apart, so that secret lines never push
// out others, which would give their number away. Everyone in the room is one audience,
// whoever they are at the time.
func saveLine(tx query.Querier, w hall.SaveLine) error {
	const sameAudience = `room_id = $1 AND for_all = $2 AND (for_all OR readers = $3 AND onlookers = $4)`
	readers := strings.Join(slices.Sorted(slices.Values(w.Readers)), " ")
	return errors.Join(
		query.Exec(tx, `INSERT INTO chat (room_id, id, user_id, readers, onlookers, for_all, line) VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
			w.RoomID, w.Line.LineID, w.Line.UserID, readers, w.Onlookers, w.ForAll, query.JSON{Of: w.Line}),
		query.Exec(tx, `DELETE FROM chat WHERE `+sameAudience+` AND id <= (SELECT id FROM chat WHERE `+sameAudience+` ORDER BY id DESC LIMIT 1 OFFSET $5)`,
			w.RoomID, w.ForAll, readers, w.Onlookers, recentLines))
}

// RecentChat returns, oldest first, the last lines of a room, or with "" of the hall,
// that a user could read when they were said. The hall's are theirs wherever they were.
// It leaves out those of the users whom they now block, and of those who are banned.
func (s *Store) RecentChat(userID, roomID string) ([]wire.ChatLine, error) {
	// A user's id tells when they first came.
	lines, err := query.Collect(s.reader, messageFields[wire.ChatLine], `SELECT line FROM chat WHERE room_id = $2 AND (
			`+s.db.Dialect().Position+`(readers, $1) > 0 OR onlookers AND id > coalesce(
				(SELECT CASE WHEN places.room_id = $2 AND since <> '' THEN since ELSE '~' END FROM places WHERE places.user_id = $1 AND $2 <> ''), $1))
		AND chat.user_id NOT IN (`+contactIDs[wire.RelationBlocked]+`)
		AND NOT EXISTS (SELECT 1 FROM users WHERE users.id = chat.user_id AND banned) ORDER BY id DESC LIMIT $3`, userID, roomID, recentLines)
	slices.Reverse(lines)
	return lines, err
}

func messageFields[M wire.Message](m *M) []any { return []any{query.JSON{Of: m}} }
