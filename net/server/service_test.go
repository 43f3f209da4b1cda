package server_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/wire"
)

func backEndOf(t *testing.T, hall *halltest.Embedded) halltest.BackEnd {
	key, err := hall.Engine.Service().Keys.Make("test")
	if err != nil {
		t.Fatal(err)
	}
	return halltest.BackEnd{Hall: hall.Hall, Key: key}
}

func newStudio(t *testing.T, adjust func(*engine.Config, *server.Settings)) (hall *halltest.Embedded, studio halltest.BackEnd, ann, bo halltest.User) {
	hall = halltest.Embed(t, halltest.Games(t, map[string]string{"duel/game.lua": halltest.DuelGame}), adjust)
	studio = backEndOf(t, hall)
	return hall, studio, studio.SignIn(object{"subject": "ann-subject", "name": "Ann"}), studio.SignIn(object{"subject": "bo-subject", "name": "Bo"})
}

func playDuel(first, second *halltest.Client) {
	first.Answer(9)
	second.Answer(1)
	first.AwaitState(wire.Finished)
	second.AwaitState(wire.Finished)
}

func TestKeysAndTokensOpenOnlyTheirOwnRoutes(t *testing.T) {
	s := newScene(t)
	studio := backEndOf(t, s.Embedded)
	roomToken, _ := s.HTTP("POST", "/api/rooms/"+s.owner.Room.ID+"/token", s.owner.Token, nil).JSON["token"].(string)
	tokens := map[string]string{
		"guest": s.opponent.Token, "account": s.owner.Token, "admin": s.admin.Token, "room": roomToken, "forged key": "mhsk_" + s.admin.Token,
		"back end's user": studio.SignIn(object{"subject": "1", "name": "Ann"}).Token,
	}
	serviceRoutes := 0
	for _, route := range s.Server.Routes() {
		method, pattern, found := strings.Cut(route, " ")
		if !found {
			continue
		}
		path := strings.NewReplacer("{id}", s.owner.ID, "{game}", "secretive").Replace(pattern)
		byKey, byNobody := s.HTTP(method, path, studio.Key, nil), s.HTTP(method, path, "", nil)
		s.checkNoSecret("a back end at "+route, byKey.Body)
		if !strings.HasPrefix(path, "/api/service/") {
			if byNobody.Status == 401 && byKey.Status != 401 {
				t.Errorf("a key gets %d at %s", byKey.Status, route)
			}
			continue
		}
		serviceRoutes++
		if byKey.Status == 401 || byKey.Status == 403 || byKey.Status >= 500 {
			t.Errorf("a key gets %d at %s", byKey.Status, route)
		}
		for who, token := range tokens {
			if r := s.HTTP(method, path, token, nil); token == "" || r.Status != 401 && r.Status != 403 {
				t.Errorf("the token of a %s gets %d at %s", who, r.Status, route)
			}
		}
	}
	if hello := s.Open().Request("hello", object{"token": studio.Key}); hello.Code != "unauthorized" || serviceRoutes < 8 {
		t.Error(hello.Raw, serviceRoutes)
	}
	s.checkGameUntouched()
}

func TestABackEndIsNotLimitedButAWrongKeyIs(t *testing.T) {
	_, studio, _, _ := newStudio(t, func(_ *engine.Config, settings *server.Settings) {
		settings.RequestRate.Count, settings.RequestRate.Period, settings.SignupRate.Count = 3, halltest.Patience*60, 1
	})
	for n := range 10 {
		studio.SignIn(object{"subject": fmt.Sprint(n), "name": "Cy"})
	}
	for _, want := range []int{401, 401, 401, 429} {
		if r := studio.HTTP("GET", "/api/service/results", "mhsk_wrong", nil); r.Status != want {
			t.Errorf("got %d, want %d", r.Status, want)
		}
	}
}

func TestTheNamesOfABackEndsUsers(t *testing.T) {
	hall, studio, ann, _ := newStudio(t, nil)
	for _, path := range []string{"guest", "register"} {
		body := object{"name": "ANN"}
		if path == "register" {
			body["password"] = "correct horse"
		}
		hall.Expect(409, halltest.User{}, path, body)
	}
	hall.Expect(401, halltest.User{}, "login", object{"name": "Ann", "password": ""})
	hall.Expect(400, ann, "password", object{"current": "", "password": "correct horse"})
	long := strings.Repeat("é", 32)
	for _, step := range [][3]string{
		{"x", "ann", "ann 2"}, {"x", "ann", "ann 2"}, {"x", "", "ann 2"}, {"x", "Cy", "Cy"}, {"x", "Bo", "Bo 2"}, {"y", "Cy", "Cy"}, {"w", " Di\tDo\r", "Di Do"},
		{"X", "Admin", "Player"}, {"z", long, long}, {"Z", long, long[:60] + " 2"},
	} {
		if user := studio.SignIn(object{"subject": step[0], "name": step[1]}); user.Name != step[2] {
			t.Errorf("%q got the name %q", step, user.Name)
		}
	}
	hall.Expect(200, ann, "rename", object{"name": "Annie"})
	if again := studio.SignIn(object{"subject": "ann-subject", "name": "Ann"}); again.ID != ann.ID || again.Name != "Annie" {
		t.Errorf("an unchanged name undid the user's own: %+v", again)
	}
	seated := hall.Connect(ann)
	seated.OK("create", object{"game": "duel"})
	studio.SignIn(object{"subject": "ann-subject", "name": "Anna"})
	seated.Until("the new name", func() bool { return seated.Room.Seats[0].Name == "Anna" && !seated.Room.Seats[0].Guest })
}

func TestSignInsAtOnceMakeOneUser(t *testing.T) {
	hall, _, _, _ := newStudio(t, nil)
	ids := make([]string, 8)
	var all sync.WaitGroup
	for i := range ids {
		all.Go(func() {
			grant, err := hall.Engine.Service().SignIn(wire.ServiceUser{Subject: "new", Name: "Cy"})
			ids[i] = grant.User.ID
			if err != nil || grant.User.Name != "Cy" {
				t.Error(grant.User, err)
			}
		})
	}
	all.Wait()
	if len(slices.Compact(ids)) != 1 {
		t.Error(ids)
	}
}

func TestABackEndEndsOnlyItsOwnUsers(t *testing.T) {
	hall, studio, ann, bo := newStudio(t, nil)
	key, connected := halltest.User{Token: studio.Key}, hall.Connect(ann)
	hall.Expect(404, key, "service/users/"+hall.Guest("Cy").ID+"/delete", nil)
	hall.Expect(200, key, "service/users/"+ann.ID+"/logout", nil)
	if code := connected.AwaitClose(); code != wire.CloseBadToken {
		t.Error(code)
	}
	if export := hall.HTTP("GET", "/api/me/export", bo.Token, nil).Body; !strings.Contains(export, "bo-subject") || strings.Contains(export, "ann-subject") {
		t.Error(export)
	}
	hall.Expect(200, key, "service/users/"+bo.ID+"/delete", nil)
	if again := studio.SignIn(object{"subject": "bo-subject", "name": "Bo"}); again.ID == bo.ID || again.Name != "Bo" {
		t.Errorf("%+v", again)
	}
	if err := hall.Engine.Ban(ann.ID, true, wire.Moderation{}); err != nil {
		t.Fatal(err)
	}
	hall.Expect(403, key, "service/users", object{"subject": "ann-subject"})
}

func TestBadRequestsOfABackEndNameTheirCauseAndLeaveTheKeyFree(t *testing.T) {
	hall, studio, ann, bo := newStudio(t, nil)
	plan := func(field string, value any) object {
		return object{"key": "k", "game": "duel", "users": []string{ann.ID, bo.ID}, "rated": true, field: value}
	}
	for _, bad := range []struct {
		path   string
		body   object
		status int
		cause  string
	}{
		{"users", object{"name": "Cy"}, 400, "subject"},
		{"users", object{"subject": 7, "name": "Cy"}, 400, "subject must be a string"},
		{"users", object{"subject": "a\x00", "name": "Cy"}, 400, "subject"},
		{"users", object{"subject": strings.Repeat("a", 256), "name": "Cy"}, 400, "255"},
		{"users", object{"subject": "new"}, 400, "needs a name"},
		{"users", object{"subject": "new", "name": strings.Repeat("a", 33)}, 400, "32"},
		{"matches", plan("key", ""), 400, "key"},
		{"matches", plan("game", "chess"), 404, "chess"},
		{"matches", plan("users", []string{ann.ID}), 400, "2"},
		{"matches", plan("users", []string{ann.ID, ann.ID}), 400, "two seats"},
		{"matches", plan("users", []string{ann.ID, "bo-subject"}), 404, "bo-subject"},
		{"matches", plan("users", []int{1, 2}), 400, "users must be a list of strings"},
		{"matches", plan("users", ann.ID), 400, "users must be a list of strings"},
		{"matches", plan("rated", 1), 400, "rated must be true or false"},
		{"matches", plan("options", object{"fees": true}), 400, "fees"},
		{"matches", plan("turn_seconds", 5), 400, "turn_seconds"},
		{"matches", plan("wait_seconds", -1), 400, "wait_seconds"},
		{"matches", plan("private", true), 400, "rated"},
		{"matches", plan("user", 1), 400, "user"},
		{"rooms/none/wake", object{"name": "paid"}, 404, "no such room"},
		{"rooms/none/wake", object{}, 400, "name"},
	} {
		if r := hall.HTTP("POST", "/api/service/"+bad.path, studio.Key, bad.body); r.Status != bad.status || !strings.Contains(r.Body, bad.cause) {
			t.Errorf("%.80v: %d %s", bad.body, r.Status, r.Body)
		}
	}
	if r := hall.HTTP("GET", "/api/service/results?after=x", studio.Key, nil); r.Status != 400 {
		t.Error(r.Body)
	}
	if match := studio.Duel("k", ann, bo, nil); match.State != wire.Waiting {
		t.Errorf("%+v", match)
	}
}

func TestAMatchWaitsForItsUsers(t *testing.T) {
	hall, studio, ann, bo := newStudio(t, nil)
	missed := studio.Duel("missed", ann, bo, object{"wait_seconds": 3600})
	hall.Guest("Cy").Refused(wire.CodeConflict, "join", object{"room_id": missed.RoomID})
	first := hall.Connect(ann)
	if !strings.Contains(first.Seen[0].Raw, missed.RoomID) {
		t.Errorf("the welcome is %.200s", first.Seen[0].Raw)
	}
	first.OK("leave", nil)
	if match := studio.Match(missed.RoomID); match.State != "called_off" || !slices.Equal(match.Absent, []string{ann.ID}) {
		t.Errorf("%+v", match)
	}
	late := studio.Duel("late", ann, bo, object{"wait_seconds": 1})
	halltest.Eventually(t, "the wait ends", func() bool { return slices.Equal(studio.Match(late.RoomID).Absent, []string{bo.ID}) })

	if match := studio.Duel("now", ann, bo, object{"wait_seconds": 0, "rated": false}); match.State != wire.Playing {
		t.Errorf("%+v", match)
	}
	playDuel(first, hall.Resume(bo))
	first.Refused(wire.CodeConflict, "rematch", nil)
	if first.Room.Rated {
		t.Error("it is rated")
	}
}

func TestRecordedSeatsHaveIDsAndNoSubjects(t *testing.T) {
	hall, studio, ann, bo := newStudio(t, nil)
	first, second := hall.Connect(ann), hall.Connect(bo)
	studio.Duel("secret-key", ann, bo, nil)
	playDuel(first, second)
	paths := []string{"/api/users/" + ann.ID + "/history", "/api/replays/" + first.Room.GameID, "/api/me/export"}
	for _, deleted := range []bool{false, true} {
		for _, path := range paths {
			body := hall.HTTP("GET", path, ann.Token, nil).Body
			seat := func(user halltest.User) bool { return strings.Contains(body, `"user_id":"`+user.ID+`"}`) }
			if !seat(ann) || seat(bo) == deleted || strings.Contains(body+first.Transcript(), "bo-subject") || strings.Contains(body+first.Transcript(), "secret-key") {
				t.Errorf("%s: %s", path, body)
			}
		}
		if !deleted {
			hall.Expect(200, bo, "delete", nil)
		}
	}
	if result := studio.Results("").Results[0]; result.Users[1] != "" || result.Seats[1].Subject != "" || result.Seats[1].Name == "Bo" {
		t.Errorf("%+v", result)
	}
}

func TestNewTokensEndNoneThatIsInUse(t *testing.T) {
	hall, studio, ann, bo := newStudio(t, nil)
	hall.Connect(ann)
	for range store.MaxSignIns + 1 {
		studio.SignIn(object{"subject": "ann-subject"})
		if r := hall.HTTP("POST", "/api/service/users", studio.Key, object{"subject": "bo-subject", "token": false}); len(r.JSON) != 1 || !strings.Contains(r.Body, bo.ID) {
			t.Fatal(r.Body)
		}
	}
	hall.Connect(ann)
	hall.Connect(bo)
	cy := studio.SignIn(object{"subject": "cy", "name": "Cy", "token": false})
	if signedIn, err := hall.Engine.Store().HasToken(cy.ID); signedIn || err != nil || cy.Name != "Cy" {
		t.Error(cy, signedIn, err)
	}
	if err := hall.Engine.Ban(cy.ID, true, wire.Moderation{}); err != nil || studio.SignIn(object{"subject": "cy", "token": false}) != cy {
		t.Error("a banned user is not found", err)
	}
}

func TestABackEndsUserGetsNoOtherWayIn(t *testing.T) {
	s := newSignInScene(t)
	ann := backEndOf(t, s.Embedded).SignIn(object{"subject": "1", "name": "Ann"})
	const why = "only through the site that made it"
	s.expect("the ways in", s.HTTP("GET", "/api/me/sign-in", ann.Token, nil), 200, `"service":true`)
	s.expect("a link", s.HTTP("POST", "/api/oidc/start", ann.Token, object{"link": true, "redirect_uri": s.URL + "/oidc/callback"}), 409, why)
	s.expect("registering", s.HTTP("POST", "/api/register", ann.Token, object{"name": "Ann", "password": "correct horse"}), 400, "already have")
	_, linking := s.Engine.Link(ann.ID, engine.Outsider{Issuer: s.settings.OIDC.Issuer, Subject: "ann"})
	_, resetting := s.Engine.IssueReset(ann.ID)
	if strings.Count(fmt.Sprint(linking, resetting), why) != 2 {
		t.Error(linking, resetting)
	}
}

func TestARepeatedKeyTellsWhoseMatchItIs(t *testing.T) {
	_, studio, ann, bo := newStudio(t, nil)
	first, again := studio.Duel("k", ann, bo, nil), studio.Duel("k", bo, ann, object{"game": "chess"})
	if again.RoomID != first.RoomID || again.Game != "duel" || !slices.Equal(again.Users, []string{ann.ID, bo.ID}) {
		t.Errorf("%+v", again)
	}
}

func TestABodyMayBeSavedWithAByteOrderMark(t *testing.T) {
	hall, studio, ann, _ := newStudio(t, nil)
	request, _ := http.NewRequest(http.MethodPost, hall.URL+"/api/service/users", strings.NewReader("\uFEFF{\"subject\": \"ann-subject\"}\r\n"))
	request.Header.Set("Authorization", "Bearer "+studio.Key)
	if r := hall.Do(request); !strings.Contains(r.Body, ann.ID) {
		t.Error(r.Body)
	}
}
