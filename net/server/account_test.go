package server_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/wire"
)

func TestAResetLinkSetsAPasswordOnce(t *testing.T) {
	hall := serve(t, nil)
	api, _ := client.At(hall.URL)
	ann := hall.Connect(hall.SignUp("/api/register", object{"name": "Ann", "password": "forgotten"}))
	issue := func() string {
		output, err := halltest.Run(t, "admin", "reset", "ANN", "--url", "https://games.example.org/play", "--data", hall.Data)
		_, token, found := strings.Cut(strings.TrimSpace(output), "https://games.example.org/play/#/reset/")
		if err != nil || !found {
			t.Fatal(output)
		}
		return token
	}
	refused := func(token, password, cause string) {
		t.Helper()
		if _, err := api.Reset(t.Context(), token, password); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("expected %q, and got %v", cause, err)
		}
	}
	older, newer := issue(), issue()
	refused(older, "a new password", "used or has expired")
	refused(newer, "short", "8 to 256")
	grant, err := api.Reset(t.Context(), newer, "a new password")
	if err != nil || grant.User.ID != ann.ID || ann.AwaitClose() != wire.CloseBadToken {
		t.Fatal("the reset gave ", grant, err)
	}
	refused(newer, "another password", "used or has expired")
	if _, err := api.Login(t.Context(), "Ann", "forgotten"); err == nil {
		t.Error("the old password still works")
	}
	hall.SignUp("/api/login", object{"name": "Ann", "password": "a new password"})

	unused := issue()
	hall.HTTP("POST", "/api/password", grant.Token, object{"current": "a new password", "password": "remembered"})
	refused(unused, "another password", "used or has expired")
}

func TestADeletedAccountIsGoneAndItsGamesStayForOthers(t *testing.T) {
	hall := serve(t, nil)
	api, _ := client.At(hall.URL)
	account := object{"name": "Ann", "password": "long enough"}
	ann, bo := hall.Connect(hall.SignUp("/api/register", account)), hall.Guest("Bo")
	for game := range 2 {
		halltest.Seat(gomoku, ann, bo)
		ann.Answer(object{"x": 1, "y": 1})
		bo.Answer(object{"x": 2, "y": 2})
		if game == 0 {
			bo.OK("act", object{"name": "resign"})
			ann.AwaitState("finished")
			ann.OK("leave", nil)
			bo.OK("leave", nil)
		}
	}
	if err := api.DeleteAccount(t.Context(), ann.Token, "a guess"); err == nil {
		t.Fatal("a wrong password deleted the account")
	}
	if err := api.DeleteAccount(t.Context(), ann.Token, "long enough"); err != nil || ann.AwaitClose() != wire.CloseBadToken {
		t.Fatal(err)
	}
	bo.AwaitState("finished")
	if history := hall.HTTP("GET", "/api/users/"+bo.ID+"/history", bo.Token, nil).Body; !strings.Contains(history, `"win"`) || !strings.Contains(history, `"loss"`) {
		t.Error(history)
	}
	if hall.HTTP("GET", "/api/me", ann.Token, nil).Status != 401 || hall.HTTP("POST", "/api/login", "", account).Status != 401 {
		t.Error("the account still signs in")
	}
	for _, path := range []string{"/api/leaderboard/gomoku", "/api/users/" + ann.ID, "/api/users/" + ann.ID + "/history"} {
		if body := hall.HTTP("GET", path, bo.Token, nil).Body; strings.Contains(body, "Ann") || strings.Contains(body, ann.ID) {
			t.Errorf("%s has %s", path, body)
		}
	}
	if hall.SignUp("/api/register", account).ID == ann.ID || api.DeleteAccount(t.Context(), bo.Token, "") != nil {
		t.Error("the name is not free, or a guest cannot go")
	}
}
