package halltest

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/wire"
)

// Staff registers an account, and gives it a role on the command line.
func (h Hall) Staff(name, data string, flags ...string) User {
	h.T.Helper()
	user := h.SignUp("/api/register", Object{"name": name, "password": "long enough"})
	if output, err := Run(h.T, append([]string{"admin", "grant", name, "--data", data}, flags...)...); err != nil {
		h.T.Fatal(err, output)
	}
	return user
}

// Expect posts to the API, and fails unless that gets a status.
func (h Hall) Expect(status int, user User, path string, body Object) Response {
	h.T.Helper()
	reply := h.HTTP("POST", "/api/"+path, user.Token, body)
	if reply.Status != status {
		h.T.Fatalf("%s at %s %v: %d %s", user.Name, path, body, reply.Status, reply.Body)
	}
	return reply
}

// Reports fetches a page of the queue.
func (h Hall) Reports(staff User, query string) []wire.Report {
	h.T.Helper()
	var page struct{ Reports []wire.Report }
	if reply := h.HTTP("GET", "/api/admin/reports"+query, staff.Token, nil); reply.Status != 200 || json.Unmarshal([]byte(reply.Body), &page) != nil {
		h.T.Fatal(reply.Body)
	}
	return page.Reports
}

// Moderate has Troll reported, muted, renamed and banned. data is the store, and the other arguments are ShareADevice's.
func Moderate(t *testing.T, data string, restart func() Hall, halls ...Hall) {
	hall, far := halls[0], halls[len(halls)-1]
	mo := hall.Staff("Mo", data, "--moderator")
	ann, troll := hall.Guest("Ann"), far.Guest("Troll")
	onTroll := "admin/users/" + troll.ID + "/"
	troll.OK("chat", Object{"text": "first insult"})
	troll.OK("chat", Object{"text": "second insult"})
	hall.Relate(ann.User, "blocks", troll.ID)
	hall.Expect(200, ann.User, "reports", Object{"user_id": troll.ID, "reason": "rude"})
	hall.Relate(ann.User, "blocks/remove", troll.ID)
	report := far.Reports(mo, "")[0]
	if report.Reporter.ID != ann.ID || report.User.ID != troll.ID || report.Reason != "rude" || len(report.Chat) != 2 || report.Chat[0].Text != "first insult" {
		t.Fatalf("%+v", report)
	}
	takenBack := func(line int) {
		t.Helper()
		if raw := ann.Await("chat_removed").Raw; !strings.Contains(raw, `["`+report.Chat[line].LineID+`"]`) {
			t.Error(raw)
		}
	}
	far.Expect(200, mo, onTroll+"remove_line", Object{"line_id": report.Chat[0].LineID})
	takenBack(0)
	far.Expect(404, mo, onTroll+"remove_line", Object{"line_id": report.Chat[0].LineID})
	hall.Expect(200, mo, onTroll+"mute", Object{"minutes": 10, "reason": "calm down"})
	hall.Expect(200, mo, onTroll+"rename", Object{"name": "Lamb"})
	troll.Until("a notice of each act", func() bool { return strings.Count(troll.Transcript(), `"moderated"`) == 3 })
	troll.Refused("forbidden", "chat", Object{"text": "third insult"})
	far.Expect(403, troll.User, "rename", Object{"name": "Troll"})
	far.Expect(403, troll.User, "register", Object{"name": "Troll", "password": "long enough"})
	if seen := hall.Connect(ann.User).Transcript(); strings.Contains(seen, "first insult") || strings.Contains(seen, "Troll") || !strings.Contains(seen, "Lamb") {
		t.Error(seen)
	}
	ann = hall.Connect(ann.User)
	hall.Expect(200, mo, onTroll+"ban", nil)
	takenBack(1)

	hall = restart()
	back := hall.Guest("Back")
	if why := back.Refused("forbidden", "chat", Object{"text": "me again"}); !strings.Contains(why, "new guests from your address") {
		t.Error(why)
	}
	hall.Expect(200, back.User, "register", Object{"name": "Back", "password": "long enough"})
	back.Refused("forbidden", "chat", Object{"text": "me again"})
	ann = hall.Connect(ann.User)
	ann.OK("chat", Object{"text": "peace"})
	if strings.Contains(ann.Transcript(), "insult") {
		t.Error(ann.Transcript())
	}
	hall.Expect(200, mo, onTroll+"unban", nil)
	back.OK("chat", Object{"text": "thanks"})
	troll = hall.Connect(troll.User)
	troll.Refused("forbidden", "chat", Object{"text": "sorry"})
	hall.Expect(200, mo, onTroll+"unmute", nil)
	troll.OK("chat", Object{"text": "sorry"})

	hall.Expect(200, mo, "admin/reports/"+report.ID+"/close", nil)
	if closed := hall.Reports(mo, "?state=closed"); len(hall.Reports(mo, "")) != 0 || len(closed) != 1 || !closed[0].Chat[0].Removed || closed[0].Chat[1].Removed {
		t.Errorf("%+v", closed)
	}
	var logged struct{ Log []wire.StaffAct }
	_ = json.Unmarshal([]byte(hall.HTTP("GET", "/api/admin/log", mo.Token, nil).Body), &logged) // an empty log fails below
	var acts []string
	for _, act := range logged.Log {
		acts = append(acts, strings.TrimSpace(act.By.Name+" "+act.Kind+" "+act.User.Name+" "+act.Reason))
	}
	const want = "Mo close_report Lamb, Mo unmute Lamb, Mo unban Lamb, Mo ban Lamb, Mo rename Lamb, Mo mute Lamb calm down, Mo remove_line Lamb, grant Mo"
	if got := strings.Join(acts, ", "); got != want {
		t.Errorf("the log has %s", got)
	}
}
