package store

import (
	"net/url"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/wire"
)

// GamesSection names the section whose rows have the id and the seat of each game.
const GamesSection = "games"

// Sections lists all that is kept about a user. None has a secret, or what only another user may know.
// A table that none accounts for needs a reason in suite_personal_test.go.
func (p Personal) Sections() []Section {
	names := func(column string) string { return p.store.db.Dialect().Position + `(` + column + `, $1) > 0` }
	return []Section{
		{
			Name: "account", Single: true, tables: []string{"users"}, from: `users WHERE id = $1`, key: "id",
			columns: `id, name, name_key IS NULL AS guest, bot, admin, created_at, banned, banned_by, ban_reason,
				moderator, muted_until, held_for <> '' AS held`,
			flags: []string{"guest", "bot", "admin", "banned", "moderator", "held"},
		},
		{Name: "identities", tables: []string{"identities"}, from: `identities WHERE user_id = $1`, key: "issuer", columns: `issuer, subject, wanted_name`},
		{Name: "sign_ins", tables: []string{"tokens"}, from: `tokens WHERE user_id = $1`, key: "hash", columns: `expires_at`},
		{Name: "password_reset", Single: true, tables: []string{"resets"}, from: `resets WHERE user_id = $1`, key: "user_id", columns: `expires_at`},
		{
			Name: "push_subscriptions", tables: []string{"subscriptions"}, from: `subscriptions WHERE user_id = $1`, key: "token_hash",
			columns: `endpoint AS service, site, created_at`, finish: onlyHostOf("service"),
		},
		{
			Name: "webhook", Single: true, tables: []string{"chat_webhooks"}, from: `chat_webhooks WHERE user_id = $1`, key: "user_id",
			columns: `url AS service, language, page, created_at`, finish: onlyHostOf("service"),
		},
		{
			Name: "standings", tables: []string{"standings"}, from: `standings WHERE user_id = $1`, key: "game",
			columns: `game, rating, rated_games, wins, losses, draws`,
		},
		{Name: "saved", tables: []string{"saves"}, from: `saves WHERE user_id = $1`, key: "game", columns: `game, document AS saved`, documents: []string{"saved"}},
		{
			Name: GamesSection, tables: []string{"players", "games", "packs", "journal"}, key: "game_id",
			from: `players JOIN games ON games.id = game_id WHERE user_id = $1`,
			columns: `id, game, room_id, state, rated, private, voided, started_at, ended_at,
				seat, late_name <> '' AS joined_late, quit, outcome, rating_change, comment`,
			flags: []string{"rated", "private", "voided", "joined_late", "quit"},
		},
		{
			// A turn's id is left out, as it counts the asks of all seats.
			Name: "turns", tables: []string{"turns"}, from: `turns WHERE user_id = $1 AND asked AND topic <> '` + AlertSeat + `'`, key: "game_id",
			columns: `game_id, seat, topic, offer`,
		},
		{
			Name: "rooms", tables: []string{"rooms"}, from: `rooms WHERE ` + names("document"), key: "id",
			columns: `document`, finish: ownPartOfRoom,
		},
		{Name: "vacations", tables: []string{"vacations"}, from: `vacations WHERE user_id = $1`, key: `CAST(began_at AS TEXT)`, columns: `began_at, ends_at`},
		{Name: "place", Single: true, tables: []string{"places"}, from: `places WHERE user_id = $1`, key: "user_id", columns: `room_id`},
		{
			Name: "queues", tables: []string{"tickets"}, from: `tickets WHERE user_id = $1`, key: "game",
			columns: `game, players, turn_seconds, rating, queued_at`,
		},
		{
			// Who could read a line is left out, as that may be a game's secret.
			Name: "chat", tables: []string{"chat"}, from: `chat WHERE user_id = $1`, key: "id",
			columns: `room_id, line`, documents: []string{"line"},
		},
		{
			Name: "notices", tables: []string{"inbox"}, from: `inbox WHERE user_id = $1`, key: "id",
			columns: `id, nullif(message, '') AS notice, message = '' AS dismissed, expires_at`,
			flags:   []string{"dismissed"}, documents: []string{"notice"},
		},
		{Name: "reports_made", tables: []string{"reports"}, from: `reports WHERE reporter_id = $1`, key: "id", columns: `id, user_id, reason, at`},
		{
			// A closed report is left out, as its time may tell who made it.
			Name: "moderated", tables: []string{"staff_acts"}, from: `staff_acts WHERE user_id = $1 AND kind <> '` + wire.ActCloseReport + `'`, key: "id",
			columns: `kind, reason, detail, at`,
		},
		{Name: "acts_as_staff", tables: []string{"staff_acts"}, from: `staff_acts WHERE staff_id = $1`, key: "id", columns: `kind, reason, at`},
		{Name: "last_address", Single: true, tables: []string{"addresses"}, from: `addresses WHERE user_id = $1`, key: "user_id", columns: `expires_at`},
		{Name: "address_hold", Single: true, tables: []string{"holds"}, from: `holds WHERE user_id = $1`, key: "user_id", columns: `expires_at`},
		contactsSection("friends", wire.RelationFriend),
		contactsSection("friend_requests_sent", wire.RelationSent),
		contactsSection("friend_requests_received", wire.RelationReceived),
		contactsSection("blocks", wire.RelationBlocked),
		{
			Name: "tournaments_organised", tables: []string{"tournaments"}, from: `tournaments WHERE organiser = $1`, key: "id",
			columns: `id, name, game, state, entrants, ended_at, document AS plan`, documents: []string{"plan"},
		},
		{
			Name: "tournaments_entered", tables: []string{"entrants"}, key: "tournament_id",
			from:    `entrants JOIN tournaments ON tournaments.id = tournament_id WHERE user_id = $1`,
			columns: `id, name, game, state, rating, joined_at, out_because`,
		},
		{
			Name: "tournament_tables", tables: []string{"tournament_tables"}, key: "tournament_id",
			from:    `tournament_tables WHERE tournament_id IN (SELECT tournament_id FROM entrants WHERE user_id = $1) AND ` + names("document"),
			columns: `tournament_id, document AS "table"`, documents: []string{"table"},
		},
		{Name: "kept_seats", tables: []string{"bookings"}, from: `bookings WHERE ` + names("seats"), key: "id", columns: `part_of, room_id, folder AS game`},
		{Name: "missed_tables", tables: []string{"bookings"}, from: `bookings WHERE ` + names("absent"), key: "id", columns: `part_of, room_id`},
	}
}

// contactsSection has what the user's own lists have, and so never tells who has blocked them.
func contactsSection(name, relation string) Section {
	return Section{Name: name, tables: []string{"relations"}, from: `users WHERE id IN (` + contactIDs[relation] + `)`, key: "id", columns: `id, name`}
}

// onlyHostOf cuts down a column whose URL would let its reader send to the user.
func onlyHostOf(column string) func(string, Row) (Row, error) {
	return func(_ string, row Row) (Row, error) {
		address, _ := row[column].(string)
		row[column] = hostOf(address)
		return row, nil
	}
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Host
}

// ownPartOfRoom leaves out the room's password and the seats of others, which could tell of a block.
func ownPartOfRoom(userID string, row Row) (Row, error) {
	var room hall.SavedRoom
	if err := (query.JSON{Of: &room}).Scan(row["document"]); err != nil {
		return nil, err
	}
	seats := []Row{}
	for i, seat := range room.Seats {
		if (seat.UserID == userID || seat.Shares == userID) && (!seat.Kept || seat.Called) {
			seats = append(seats, Row{
				"seat": i + 1, "name": seat.Name, "invited": seat.Kept, "ready": seat.Ready, "left": seat.Left, "removed": seat.Removed,
				"away_since": seat.AwaySince, "options": seat.Chosen,
			})
		}
	}
	created, kickedUntil := room.Creator == userID, room.Kicked[userID]
	if len(seats) == 0 && !created && kickedUntil == 0 {
		return nil, nil
	}
	own := Row{
		"id": room.ID, "game": room.Game, "name": room.Name, "created": created, "host": room.Host == userID, "seats": seats, "kicked_until": kickedUntil,
	}
	if room.Kept.Until != 0 && room.Kept.Key == "" {
		users := []string{}
		for _, seat := range room.Seats {
			users = append(users, seat.UserID)
		}
		own["challenge"] = Row{"from": room.Creator, "users": users, "until": room.Kept.Until}
	}
	return own, nil
}
