package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/wire"
)

func makeModerator(hall *halltest.Embedded, admin halltest.User, name string) halltest.User {
	user := hall.SignUp("/api/register", object{"name": name, "password": "long enough"})
	hall.Expect(200, admin, "admin/users/"+user.ID+"/grant_moderator", nil)
	return user
}

func TestAModeratorDoesNoAdminsWork(t *testing.T) {
	hall := halltest.Embed(t, "", nil)
	admin, ann := makeAdmin(hall), hall.Guest("Ann")
	mo, peer := makeModerator(hall, admin, "Mo"), makeModerator(hall, admin, "Peer")
	hall.Expect(409, admin, "admin/users/"+ann.ID+"/grant_moderator", nil)
	acts := map[string]object{"mute": {"minutes": 1}, "unmute": nil, "remove_line": {"line_id": "x"}, "rename": {"name": "X"}, "ban": nil, "unban": nil}
	theirs := []string{"reports", "reports/{id}/close", "log", "users/{id}"}
	for act, body := range acts {
		theirs = append(theirs, "users/{id}/"+act)
		hall.Expect(403, mo, "admin/users/"+admin.ID+"/"+act, body)
		hall.Expect(403, mo, "admin/users/"+peer.ID+"/"+act, body)
	}
	for _, route := range hall.Server.Routes() {
		method, path, _ := strings.Cut(route, " ")
		if rest, isAdmins := strings.CutPrefix(path, "/api/admin/"); isAdmins && !slices.Contains(theirs, rest) || path == "/metrics" {
			if r := hall.HTTP(method, strings.ReplaceAll(path, "{id}", ann.ID), mo.Token, nil); r.Status != 403 {
				t.Errorf("%s: %d", route, r.Status)
			}
		}
	}
	id := hall.Expect(200, ann.User, "reports", object{"user_id": mo.ID, "reason": "unfair"}).JSON["id"].(string)
	if len(hall.Reports(mo, "")) != 0 || len(hall.Reports(admin, "")) != 1 {
		t.Error("a report about a moderator is not the admins' alone")
	}
	hall.Expect(403, mo, "admin/reports/"+id+"/close", nil)
	for _, minutes := range []int{0, -1, 43_201} {
		hall.Expect(400, mo, "admin/users/"+ann.ID+"/mute", object{"minutes": minutes})
	}
	hall.Expect(200, admin, "admin/users/"+mo.ID+"/revoke_moderator", nil)
	hall.Expect(403, mo, "admin/users/"+ann.ID+"/ban", nil)
}

func TestAReportHasOnlyWhatItsReporterCouldRead(t *testing.T) {
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"secrets/game.lua": halltest.SecretsGame}), nil)
	admin := makeAdmin(hall)
	ann, bo, mo, stranger := hall.Guest("Ann"), hall.Guest("Bo"), hall.Connect(makeModerator(hall, admin, "Mo")), hall.Guest("Stranger")
	halltest.Seat(object{"game": "secrets"}, ann, bo, mo)
	bo.OK("chat", object{"text": "open"})
	bo.OK("chat", object{"text": "secret", "channel": "plot"})
	ann.OK("away", nil)
	for _, reporter := range []*halltest.Client{ann, mo, stranger} {
		hall.Expect(200, reporter.User, "reports", object{"user_id": bo.ID, "reason": "rude"})
	}
	texts := func(reports []wire.Report) (all string) {
		for _, report := range reports {
			all += report.Reporter.Name + ":"
			for _, line := range report.Chat {
				all += " " + line.Text
			}
			all += ";"
		}
		return all
	}
	reports := hall.Reports(admin, "")
	if got := texts(reports); got != "Stranger:;Mo: open;Ann: open secret;" {
		t.Fatal(got)
	}
	if got := texts(hall.Reports(mo.User, "?limit=1&after="+reports[1].ID)); got != "Ann: open;" {
		t.Error("a moderator at the table reads ", got)
	}
	hall.Expect(200, admin, "admin/users/"+bo.ID+"/remove_line", object{"line_id": reports[2].Chat[1].LineID})
	bo.Await("chat_removed")
	mo.OK("ping", nil)
	if seen := mo.Transcript() + hall.HTTP("GET", "/api/admin/log", mo.Token, nil).Body; strings.Contains(seen, "chat_removed") || strings.Contains(seen, `"secret"`) {
		t.Error("a secret line's removal gives it away: ", seen)
	}
}

func TestBadAndEndlessReportsAreRefused(t *testing.T) {
	hall := halltest.Embed(t, "", nil)
	ann, bo := hall.Guest("Ann"), hall.Guest("Bo")
	for _, body := range []object{{"reason": "x"}, {"user_id": ann.ID, "reason": "x"}, {"user_id": bo.ID}, {"user_id": bo.ID, "reason": strings.Repeat("x", 501)}} {
		hall.Expect(400, ann.User, "reports", body)
	}
	hall.Expect(404, ann.User, "reports", object{"user_id": "no\x00body", "reason": "x"})
	for n := range 10 {
		hall.Expect(200, bo.User, "reports", object{"user_id": ann.ID, "reason": fmt.Sprint(n)})
	}
	hall.Expect(429, bo.User, "reports", object{"user_id": ann.ID, "reason": "more"})
}

func TestAReservedNameIsForStaffAndThoseWhoHadIt(t *testing.T) {
	hall := halltest.Embed(t, "", nil)
	admin, old := makeAdmin(hall), hall.Guest("Old")
	hall.Expect(409, halltest.User{}, "guest", object{"name": "Adm1n"})
	hall.Expect(409, halltest.User{}, "register", object{"name": "管理员", "password": "long enough"})
	hall.Expect(409, old.User, "rename", object{"name": "Moderator"})
	hall.Expect(409, admin, "admin/users/"+old.ID+"/rename", object{"name": "Moderator"})
	hall.Expect(200, admin, "rename", object{"name": "Moderator"})
	if err := hall.Engine.Store().Rename(old.ID, "Admin", "admin"); err != nil { // as an earlier release allowed
		t.Fatal(err)
	}
	hall.Expect(200, old.User, "register", object{"name": "Admin", "password": "long enough"})
	hall.Connect(hall.SignUp("/api/login", object{"name": "Admin", "password": "long enough"})).OK("chat", object{"text": "hello"})
}
