package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/wire"
)

func TestAnOperatorsNameAndReasonReachTheUser(t *testing.T) {
	hall := halltest.Embed(t, "", nil)
	root := hall.SignUp("/api/register", halltest.Object{"name": "Root", "password": "a long password"})
	if output, err := halltest.Run(t, "admin", "grant", "Root", "--data", hall.Data); err != nil {
		t.Fatal(output)
	}
	ann := hall.Guest("Ann")
	do := func(path string, body halltest.Object, status int) {
		t.Helper()
		if response := hall.HTTP("POST", "/api/admin/"+path, root.Token, body); response.Status != status {
			t.Fatalf("%s: %+v", path, response)
		}
	}
	told := func(want string) {
		t.Helper()
		if text := ann.Await("notice").Text; text != want {
			t.Errorf("told %q, not %q", text, want)
		}
	}
	create := func() string {
		return ann.OK("create", halltest.Object{"game": "gomoku", "name": "Den"})["room_id"].(string)
	}

	id := create()
	if found := hall.HTTP("GET", "/api/admin/rooms?search=ann", root.Token, nil).Body; !strings.Contains(found, id) {
		t.Errorf("the search found %s", found)
	}
	for _, reason := range []string{strings.Repeat("x", 201), "a\x00b"} {
		do("rooms/"+id+"/close", halltest.Object{"reason": reason}, http.StatusBadRequest)
	}
	do("rooms/"+id+"/close", halltest.Object{"reason": "a rude name"}, http.StatusOK)
	told("The operator Root closed the room “Den”: a rude name")
	id = create()
	ann.OK("away", nil)
	do("users/"+ann.ID+"/kick", nil, http.StatusConflict)
	do("users/"+ann.ID+"/kick", halltest.Object{"room_id": id}, http.StatusOK)
	told("The operator Root removed you from the room “Den”.")

	do("users/"+root.ID+"/ban", nil, http.StatusConflict)
	const ban = "The operator Root banned you: spam"
	do("users/"+ann.ID+"/ban", halltest.Object{"reason": "spam"}, http.StatusOK)
	told(ban)
	again := hall.Open()
	if text := again.Refused("banned", "hello", halltest.Object{"token": ann.Token}); text != ban || again.AwaitClose() != wire.CloseBanned {
		t.Errorf("the hello got %q", text)
	}
	if me := hall.HTTP("GET", "/api/me", ann.Token, nil); me.JSON["message"] != ban {
		t.Errorf("%+v", me)
	}
	hall.HTTP("POST", "/api/logout", ann.Token, nil)
	if me := hall.HTTP("GET", "/api/me", ann.Token, nil); me.Status != http.StatusUnauthorized {
		t.Errorf("a banned user could not sign out: %+v", me)
	}
}
