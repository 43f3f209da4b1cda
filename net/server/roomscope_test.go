package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/wire"
)

// roomToken returns the user with a token for the room that they look at, and the hall as a game's page reaches it.
func roomToken(hall halltest.Hall, c *halltest.Client) (halltest.User, halltest.Hall) {
	issued, user := hall.HTTP("POST", "/api/rooms/"+c.Room.ID+"/token", c.Token, nil).JSON, c.User
	user.Token = issued["token"].(string)
	hall.URL += "/" + strings.TrimSuffix(issued["path"].(string), "/")
	return user, hall
}

func TestARoomsTokenOpensNoRouteOfItsUser(t *testing.T) {
	s := newScene(t)
	if err := s.Engine.Store().SetAdmin(s.owner.ID, true); err != nil {
		t.Fatal(err)
	}
	page, sandbox := roomToken(s.Hall, s.owner)
	for _, route := range s.Server.Routes() {
		method, pattern, _ := strings.Cut(route, " ")
		path := strings.NewReplacer("{id}", s.privateGameID, "{game}", "secretive").Replace(pattern)
		if pattern == "" || method != "POST" && s.HTTP(method, path, "", nil).Status != http.StatusUnauthorized {
			continue // anyone may read it
		}
		for how, r := range map[string]halltest.Response{
			"a room's token": s.HTTP(method, path, page.Token, nil), "a room's token in the sandbox": sandbox.HTTP(method, path, page.Token, nil),
			"an admin's token in the sandbox": sandbox.HTTP(method, path, s.owner.Token, nil),
		} {
			if r.Status != http.StatusForbidden && r.Status != http.StatusNotFound || r.Status == http.StatusNotFound && strings.HasPrefix(path, "/api/") {
				t.Errorf("%s with %s: %d %.100s", route, how, r.Status, r.Body)
			}
		}
	}
	if r := sandbox.HTTP("GET", "/api/replays/"+s.owner.Room.GameID+"?since=0", page.Token, nil); r.Status != http.StatusOK {
		t.Error("the recap of its own game: ", r.Body)
	}
}

func TestARoomsTokenKeepsASocketToItsRoom(t *testing.T) {
	hall := serve(t, nil)
	ann, bo, cy := hall.Guest("Ann"), hall.Guest("Bo"), hall.Guest("Cy")
	halltest.Seat(gomoku, ann, cy)
	other := ann.Room.ID
	ann.OK("away", nil)
	halltest.Seat(gomoku, ann, bo)
	user, sandbox := roomToken(hall.Hall, ann)
	own := ann.Room.ID

	page := sandbox.Resume(user)
	page.Answer(object{"x": 1, "y": 1})
	page.OK("chat", object{"text": "hello"})
	refuseAll := func() {
		for kind, fields := range map[string]object{
			"join": {"room_id": other}, "watch": {"room_id": other}, "leave": {"room_id": other}, "create": gomoku, "queue": gomoku, "rooms": nil,
			"chat": {"channel": "hall", "text": "hello"},
		} {
			page.Refused("forbidden", kind, fields)
		}
	}
	refuseAll()
	page.OK("away", nil)
	refuseAll()
	page.Refused("forbidden", "chat", object{"text": "to the hall"})
	hall.Guest("Dee").OK("chat", object{"text": "ELSEWHERE"})
	if err := hall.Engine.CloseRoom(other, wire.Moderation{Reason: "ELSEWHERE"}); err != nil {
		t.Fatal(err)
	}
	page.OK("join", object{"room_id": own})
	if heard := page.Transcript(); strings.Contains(heard, "ELSEWHERE") || strings.Contains(heard, other) {
		t.Error("the page heard ", heard)
	}

	refused := func(token string) {
		t.Helper()
		c := sandbox.Open()
		c.Refused("unauthorized", "hello", object{"token": token})
		expectClose(t, c, "", wire.CloseBadToken)
	}
	refused(ann.Token)
	refused(user.Token[:10] + "AAAAAAAA" + user.Token[18:])
	ann = hall.Resume(ann.User)
	ann.OK("create", gomoku)
	refused(user.Token)
	ann.OK("join", object{"room_id": own}) // her connection was not replaced
	page = sandbox.Resume(user)
	hall.HTTP("POST", "/api/logout", ann.Token, nil)
	expectClose(t, page, "", wire.CloseBadToken)
	refused(user.Token)
}

func TestARoomsTokenIsSignedOutWhenAMatchMovesItsUser(t *testing.T) {
	hall := serve(t, nil)
	daily := object{"game": "gomoku", "turn_seconds": 86400}
	ann := hall.Table(2, gomoku)[0]
	ann.OK("queue", daily)
	user, sandbox := roomToken(hall.Hall, ann)
	page := sandbox.Resume(user)
	page.OK("away", nil)
	page.Seen = nil
	hall.Guest("Cy").OK("queue", daily)
	if code := page.AwaitClose(); code != wire.CloseBadToken || page.Transcript() != "" {
		t.Errorf("the page was closed with %d, after %s", code, page.Transcript())
	}
}

func TestASandboxedOriginIsAdmittedOnlyAtTheSandboxsPath(t *testing.T) {
	hall := serve(t, nil)
	_, sandbox := roomToken(hall.Hall, hall.Table(2, gomoku)[0])
	for url, want := range map[string]int{sandbox.URL: 101, hall.URL: 403, hall.URL + "/sandbox/0123": 404} {
		conn, response, err := websocket.DefaultDialer.Dial("ws"+url[4:]+"/ws", http.Header{"Origin": {"null"}})
		if err == nil {
			conn.Close()
		}
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("%s got %d", url, response.StatusCode)
		}
	}
}
