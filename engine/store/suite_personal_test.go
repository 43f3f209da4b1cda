package store_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/engine/tournament"
	"github.com/moonhall/moonhall/wire"
)

const aboutNobody = "it has nothing about a user"

// leftOut says why a table, or a column of users, is in no user's download. Every table is
// asked for, as a user's id may lie in a column of any name, or in JSON.
var leftOut = map[string]string{
	"rules": aboutNobody, "snapshots": aboutNobody, "pieces": aboutNobody, "contents": aboutNobody, "settings": aboutNobody,
	"tails": aboutNobody, "nodes": aboutNobody, "hall": aboutNobody, "service_keys": aboutNobody, "used_sign_ins": aboutNobody,

	"unreported": "it is a copy of a game's result, until the host has heard of that",
	"events":     "it only names a game, until the operator's webhook has heard of that",
	"tasks":      "it is work of the next seconds, which ends as a notice",

	"sleeping_seats": "it is an index of the rooms' seats",

	"report_lines": "which lines a report has would tell who made it",

	"users.password": "it is a secret",
	"users.deleted":  "a deleted user cannot ask",
}

func everyTableIsExportedOrLeftOut(f *fixture) {
	listing := `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'`
	if f.IsRemote() {
		listing = `SELECT CAST(tablename AS TEXT) FROM pg_tables WHERE schemaname = current_schema()`
	}
	tables := got(query.Collect(f.Writer(), query.Itself[string], listing))
	f.same(slices.Contains(tables, "users"), true)
	sections := f.Personal().Sections()
	for _, table := range tables {
		exported := slices.ContainsFunc(sections, func(s store.Section) bool { return s.Covers(table) })
		if exported == (leftOut[table] != "") && table != "goose_db_version" {
			f.t.Errorf("the table %s needs either a section in personal_sections.go or a reason in leftOut", table)
		}
	}
	f.user("Ann", false)
	for column := range got(query.Named(f.Writer(), `SELECT * FROM users`))[0] {
		exported := slices.ContainsFunc(sections, func(s store.Section) bool { return s.Covers("users") && s.Reads(column) })
		if exported == (leftOut["users."+column] != "") {
			f.t.Errorf("users.%s needs either a place in personal_sections.go or a reason in leftOut", column)
		}
	}
}

// personal is each section of a user's data, as JSON.
func (f *fixture) personal(user store.User) map[string]string {
	all := map[string]string{}
	for _, section := range f.Personal().Sections() {
		for row, err := range f.Personal().Rows(section, user.ID) {
			f.ok(err)
			all[section.Name] += string(got(json.Marshal(row))) + "\n"
		}
	}
	return all
}

func personalDataIsWholeAndTheirOwn(f *fixture) {
	ann, bo, cy, di := newUser("Ann", false), f.user("Bo", false), f.user("Cy", true), f.user("Di", true)
	ann.Password = "SECRET"
	f.ok(f.CreateUser(ann, "ann", tokenFor("SECRET token")))
	f.ok(f.Subscribe(ann.ID, "SECRET token", store.Subscription{Endpoint: "https://push.test/SECRET", P256dh: "SECRET", Auth: "SECRET"}))
	f.ok(f.Webhooks().Set(store.Webhook{UserID: ann.ID, URL: "https://chat.test/SECRET?SECRET"}))
	f.ok(f.Exec(`INSERT INTO resets (user_id, hash, expires_at) VALUES ($1, 'SECRET', 77)`, ann.ID))
	f.ok(f.Exec(`INSERT INTO vacations VALUES ($1, 5, 88), ($2, 6, 99)`, ann.ID, bo.ID))
	played := f.begin(ann, bo).GameID
	f.commit(lastMove(played, 0, 1))
	f.ok(f.Playtests().SetComment(played, ann.ID, "Too short"))
	f.ok(f.Playtests().SetComment(played, bo.ID, "SECRET"))

	now := time.Now()
	plan := wire.TournamentPlan{Game: "nim", Name: "Cup", Format: wire.Knockout, Players: 2}
	cup := got(tournament.New(now, tournament.Head{ID: store.NewID(), TournamentPlan: plan, Organiser: ann.ID, MinPlayers: 2}))
	f.ok(cup.Join(now, ann.ID, 1500))
	f.ok(cup.Join(now, bo.ID, 1500))
	f.ok(cup.Start())
	cup.Advance(now)
	changes, _ := cup.TakeChanges()
	f.ok(f.Tournaments().Save(changes))

	challenge := func(from, to store.User, called bool) hall.Write {
		return hall.SaveRoom{Room: hall.SavedRoom{
			ID: store.NewID(), Game: "nim", Creator: from.ID, Password: "SECRET", Kept: hall.Kept{Until: 99},
			Seats: []hall.Seat{{UserID: from.ID}, {UserID: to.ID, Kept: true, Called: called, Chosen: []byte(`"` + to.Name + `'s choice"`)}},
		}}
	}
	writes := []hall.Write{
		hall.SaveStance{UserID: ann.ID, OtherID: bo.ID, Stance: hall.WantsFriend}, hall.SaveStance{UserID: bo.ID, OtherID: ann.ID, Stance: hall.WantsFriend},
		hall.SaveStance{UserID: ann.ID, OtherID: cy.ID, Stance: hall.Blocks}, hall.SaveStance{UserID: di.ID, OtherID: ann.ID, Stance: hall.Blocks},
		challenge(bo, ann, true), challenge(cy, ann, false),
		hall.SaveTicket{UserID: ann.ID, Ticket: hall.Ticket{Queue: wire.Queue{Game: "nim", Players: 2}}},
		hall.SaveBooking{Key: "key", Group: "cup", RoomID: "room"}, hall.SettleBooking{Key: "key", Absent: []string{ann.ID}},
		hall.SaveLine{Line: wire.ChatLine{LineID: store.NewID(), UserID: bo.ID, Text: "SECRET"}, Readers: []string{ann.ID}},
	}
	const lines = 230 // three pages
	for i := range lines {
		line := wire.ChatLine{LineID: store.NewID(), UserID: ann.ID, Text: fmt.Sprint("line ", i)}
		writes = append(writes, hall.SaveLine{RoomID: fmt.Sprint(i), Line: line, Readers: []string{di.ID}})
	}
	f.ok(f.SaveHall(writes))

	data := f.personal(ann)
	for section, want := range map[string]string{
		"account": `"guest":false`, "sign_ins": `"expires_at":1`, "password_reset": `77`, "push_subscriptions": `"service":"push.test"`,
		"standings": `"wins":1`, "games": `"comment":"Too short"`, "rooms": `"challenge":{"from":"` + bo.ID, "queues": `"players":2`,
		"friends": `"Bo"`, "blocks": `"Cy"`, "tournaments_organised": `"format":"knockout"`, "tournaments_entered": `"Cup"`,
		"tournament_tables": `"round":1`, "missed_tables": `"cup"`, "webhook": `"service":"chat.test"`, "vacations": `"ends_at":88`,
	} {
		if !strings.Contains(data[section], want) || strings.Count(data[section], "\n") != 1 {
			f.t.Errorf("%s should be one row with %s: %s", section, want, data[section])
		}
	}
	f.same(strings.Count(data["chat"], "\n"), lines)
	for i := range lines {
		f.same(strings.Count(data["chat"], fmt.Sprintf(`"line %d"`, i)), 1)
	}
	for section, text := range data {
		if strings.Contains(text, "SECRET") || strings.Contains(text, di.ID) {
			f.t.Errorf("%s has a secret, or who has blocked her: %s", section, text)
		}
	}
	// Someone who is blocked has their own challenge, and nothing of the other seat.
	theirs := f.personal(cy)
	f.same([]any{strings.Count(theirs["rooms"], "\n"), theirs["blocks"], strings.Contains(theirs["rooms"], "choice")}, []any{1, "", false})
}
