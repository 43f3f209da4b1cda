package store_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

func moderationIsErasedAndExpires(f *fixture) {
	data, now, page := f.Moderation(), time.Now(), store.Page{Limit: 10}
	ann, troll, bystander, late := newUser("Ann", true), newUser("Troll", true), newUser("Bystander", true), newUser("Late", true)
	for _, user := range []store.User{ann, troll, bystander, late} {
		f.ok(f.CreateUser(user, user.Name, store.Token{Hash: user.ID, ExpiresAt: now.AddDate(2, 0, 0)}))
	}
	say := func(user store.User, readers ...string) hall.Write {
		return hall.SaveLine{RoomID: "room", Readers: readers, Line: wire.ChatLine{LineID: store.NewID(), UserID: user.ID, Text: user.Name}}
	}
	lines := []hall.Write{say(troll, ann.ID)}
	for n := range 120 {
		lines = append(lines, say(bystander, ann.ID, fmt.Sprint(n%2)))
	}
	f.ok(f.SaveHall(lines))
	got(data.AddReport(ann.ID, troll.ID, "rude"))
	chat := got(data.Reports(ann, false, page))[0].Chat
	f.same([]any{len(chat), chat[0].Text}, []any{100, "Troll"})
	f.ok(data.CloseReport(wire.StaffAct{Kind: wire.ActCloseReport, User: troll.Identity}, got(data.Reports(ann, false, page))[0].ID))
	theirs := fmt.Sprint(f.personal(troll))
	f.same(strings.Contains(theirs, ann.ID) || strings.Contains(theirs, "rude") || strings.Contains(theirs, wire.ActCloseReport), false)
	f.same(strings.Contains(f.personal(ann)["reports_made"], "rude"), true)
	f.ok(f.DeleteUser(bystander.ID))
	f.same(got(f.CountRows("report_lines")), 1)

	f.ok(data.NoteAddress(troll.ID, "digest", now))
	f.ok(data.Ban(wire.StaffAct{Kind: wire.ActBan, User: troll.Identity, Reason: "words"}, wire.Moderation{}))
	f.same(strings.Contains(f.personal(troll)["moderated"], "words"), true)
	f.ok(f.DeleteUser(troll.ID))
	act := got(data.Log(page))[0]
	f.same(act.Kind+act.User.Name+act.Reason, wire.ActBan)
	rows := func() (counts []int) {
		for _, table := range []string{"reports", "report_lines", "addresses", "holds", "staff_acts"} {
			counts = append(counts, got(f.CountRows(table)))
		}
		return counts
	}
	f.same(rows(), []int{0, 0, 0, 1, 2})
	f.same(got(data.HoldGuest(late.ID, "elsewhere", now)), int64(0))
	f.same(got(data.HoldGuest(late.ID, "digest", now.Add(25*time.Hour))), int64(0))
	f.same(got(data.HoldGuest(late.ID, "digest", now.Add(23*time.Hour))) > 0, true)

	f.ok(data.NoteAddress(ann.ID, "digest", now))
	got(data.AddReport(ann.ID, late.ID, "rude"))
	for days, want := range [][]int{0: {1, 0, 1, 1, 2}, 3: {1, 0, 0, 0, 2}, 91: {0, 0, 0, 0, 2}, 366: {0, 0, 0, 0, 0}} {
		if want != nil {
			f.ok(f.Sweep(f.t.Context(), store.Sweep{Now: now.AddDate(0, 0, days)}))
			f.same(rows(), want)
		}
	}
}
