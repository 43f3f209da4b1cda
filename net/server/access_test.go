package server_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/protocol"
	"github.com/moonhall/moonhall/net/server"
)

const secretive = `return { players = { min = 2, max = 3 }, play = function(room)
	local owner = room.players[1]
	owner.role, owner.private.card = "SECRET role", "SECRET card"
	owner:send("dealt", "SECRET event")
	owner:log("SECRET log")
	room:channel("den", { write = { owner } })
	room:on("cheat", { label = "SECRET action", players = { owner } }, function() room:finish({}) end)
	owner:ask({ name = "choose", prompt = "SECRET prompt", choices = { 1 }, timeout = false })
	return { winners = { owner } }
end }`

// scene is a server with a finished private game and a running one, whose first
// seat holds the secrets.
type scene struct {
	*halltest.Embedded
	owner, opponent *halltest.Client
	privateGameID   string
	admin           halltest.User
	// secrets must reach nobody but the owner; the seed and hashes not even them.
	secrets []string
}

func newScene(t *testing.T) *scene {
	everyRoute := func(_ *engine.Config, settings *server.Settings) { settings.RequestRate.Count = 10_000 }
	s := &scene{Embedded: halltest.Embed(t, halltest.Games(t, map[string]string{"secretive/game.lua": secretive}), everyRoute)}
	s.owner = s.Connect(s.SignUp("/api/register", object{"name": "owner", "password": "SECRET password"}))
	s.opponent = s.Guest("opponent")
	halltest.Seat(object{"game": "secretive", "private": true}, s.owner, s.Guest("earlier opponent"))
	s.owner.Answer(1)
	s.privateGameID = s.owner.Room.GameID
	halltest.Seat(object{"game": "secretive"}, s.owner, s.opponent)
	s.owner.OK("chat", object{"channel": "den", "text": "SECRET chat"})

	s.admin = s.SignUp("/api/guest", object{"name": "Root"})
	data, err := store.Visit(s.Data)
	if err != nil {
		t.Fatal(err)
	}
	defer data.Close()
	record, err := data.Record(s.owner.Room.GameID)
	if err != nil || data.SetAdmin(s.admin.ID, true) != nil {
		t.Fatal(err)
	}
	seed, _ := record.Header.Seed.MarshalText()
	s.secrets = []string{"SECRET", string(seed), "argon2", s.owner.Token, s.owner.Ask().ID}
	return s
}

func (s *scene) checkNoSecret(who, sent string) {
	for _, secret := range s.secrets {
		if strings.Contains(sent, secret) {
			s.T.Errorf("%s got %s in %s", who, secret, sent)
		}
	}
}

func (s *scene) checkGameUntouched() {
	if s.Resume(s.owner.User).Ask().ID != s.owner.Ask().ID {
		s.T.Error("the owner's ask is gone")
	}
	s.checkNoSecret("the log", s.Log.String())
}

func (s *scene) visitors() map[string]halltest.User {
	watcher, banned := s.Guest("watcher"), s.Guest("banned")
	watcher.OK("watch", object{"room_id": s.owner.Room.ID})
	if r := s.HTTP("POST", "/api/admin/users/"+banned.ID+"/ban", s.admin.Token, nil); r.Status != 200 || banned.AwaitClose() != 4003 {
		s.T.Fatal(r.Body)
	}
	return map[string]halltest.User{
		"nobody": {}, "guest": s.Guest("guest").User, "watcher": watcher.User, "another seat": s.opponent.User, "banned": banned.User,
	}
}

func TestNoRouteGivesAnyoneWhatIsNotTheirs(t *testing.T) {
	s := newScene(t)
	open := []string{
		"GET /api/schema", "GET /api/transcripts",
		"GET /healthz", "GET /ws", "OPTIONS /api/", "/api/", "POST /api/guest", "POST /api/register", "POST /api/login",
		"POST /api/reset", "GET /api/site", "POST /api/oidc/start", "GET /oidc/callback", "POST /api/oidc/finish", "GET /api/push", "GET /api/translations", "GET /api/games/{game}/help",
		"GET /api/games", "GET /api/rooms", "GET /api/leaderboard/{game}", "GET /api/users/{id}",
		"GET /api/tournaments", "GET /api/tournaments/{id}",
	}
	forUsers := []string{
		"GET /api/me/webhook", "POST /api/me/webhook", "POST /api/me/webhook/language", "POST /api/me/webhook/test", "POST /api/me/webhook/remove",
		"POST /api/tournaments", "POST /api/tournaments/{id}/join", "POST /api/tournaments/{id}/leave", "POST /api/tournaments/{id}/start",
		"POST /api/tournaments/{id}/cancel", "POST /api/tournaments/{id}/remove", "POST /api/tournaments/{id}/stop",
		"GET /api/users", "GET /api/users/{id}/relation", "GET /api/friends", "POST /api/friends", "POST /api/friends/{id}/remove",
		"POST /api/reports", "GET /api/blocks", "POST /api/blocks", "POST /api/blocks/{id}/remove",
		"POST /api/rooms/{id}/token", "GET /api/rooms/{id}/invitation", "GET /api/me/games", "POST /api/delete", "POST /api/push/subscribe", "POST /api/push/unsubscribe",
		"GET /api/me", "GET /api/me/sign-in", "POST /api/oidc/unlink", "POST /api/rename", "POST /api/password", "POST /api/logout", "GET /api/users/{id}/history", "GET /api/replays/{id}",
		"GET /api/users/{id}/ratings/{game}", "GET /api/comments/{id}", "POST /api/comments/{id}", "GET /api/me/vacation", "POST /api/me/vacation",
	}
	// Any route that is in neither list, now or later, must be the admins' alone.
	for who, visitor := range s.visitors() {
		for _, route := range s.Server.Routes() {
			method, pattern, found := strings.Cut(route, " ")
			if !found {
				method, pattern = "GET", route
			}
			for _, id := range []string{s.owner.ID, s.owner.Room.ID, s.owner.Room.GameID, s.privateGameID} {
				path := strings.NewReplacer("{id}", id, "{game}", "secretive").Replace(pattern)
				r := s.HTTP(method, path, visitor.Token, object{"text": "hello"}) // which logout refuses
				s.checkNoSecret(who+" at "+route, r.Body)
				want := 0
				switch {
				case slices.Contains(open, route):
				case who == "nobody" || strings.Contains(route, "/service/"):
					want = 401
				case route == "GET /api/me/export": // their own, even if they are banned
					want = 200
				case who == "banned" && (route == "POST /api/logout" || route == "POST /api/delete"): // they may go
					want = 400
				case who == "banned" || !slices.Contains(forUsers, route):
					want = 403
				case strings.Contains(route, "replays"):
					want = 404
				}
				if want != 0 && r.Status != want || r.Status >= 500 || strings.Contains(route, "history") && strings.Contains(r.Body, s.privateGameID) {
					t.Errorf("%s at %s %s: %d %s", who, method, path, r.Status, r.Body)
				}
			}
		}
		for _, path := range []string{
			"/game.lua", "/secretive/game.lua", "/games/secretive/game.lua", "/games/secretive/assets/..%2fgame.lua", "/games/secretive/client/%2e%2e/game.lua",
		} {
			s.checkNoSecret(who+" at "+path, s.HTTP("GET", path, visitor.Token, nil).Body)
		}
	}

	for _, path := range []string{"stats", "rooms", "users", "games"} {
		r := s.HTTP("GET", "/api/admin/"+path, s.admin.Token, nil)
		s.checkNoSecret("the admin", r.Body)
		if r.Status != 200 {
			t.Errorf("%s: %d", path, r.Status)
		}
	}
	for _, reader := range []halltest.User{s.admin, s.owner.User} {
		if r := s.HTTP("GET", "/api/replays/"+s.owner.Room.GameID, reader.Token, nil); r.Status != 404 {
			t.Errorf("a running game was served: %s", r.Body)
		}
	}
	if r := s.HTTP("GET", "/api/replays/"+s.privateGameID, s.owner.Token, nil); !strings.Contains(r.Body, "SECRET card") || strings.Contains(r.Body, "seed") {
		t.Errorf("the owner's own replay is %s", r.Body)
	}
	s.checkGameUntouched()
}

func TestNoMessageGivesAnyoneWhatIsNotTheirs(t *testing.T) {
	s := newScene(t)
	roomID := s.owner.Room.ID
	attempts := map[string]object{
		"answer": {"ask": s.owner.Ask().ID, "value": 1}, "act": {"name": "cheat"}, "chat": {"channel": "den", "text": "hi"},
		"kick": {"seat": 1}, "hand_over": {"seat": 2}, "start": nil, "add_bot": nil, "add_local": {"name": "Cy"}, "pass_to": {"seat": 1}, "ready": nil, "rematch": nil, "unqueue": nil,
		"join": {"room_id": roomID}, "hello": {"token": "made up"},
		"arrange": {"order": []int{2, 1}}, "shuffle": nil, "choose": {"options": object{}}, "undo": nil,
		"decline": {"room_id": roomID},
	}
	// These are anyone's to send, once they have said hello.
	harmless := map[string]object{
		"ping": nil, "rooms": nil, "watch": {"room_id": roomID}, "create": {"game": "secretive"}, "queue": {"game": "secretive", "players": 3}, "leave": nil,
		"away": nil, "dismiss": {"notice_id": "made up"}, "challenge": {"game": "secretive", "users": []string{s.admin.ID}},
	}
	for who, visitor := range s.visitors() {
		var c *halltest.Client
		connect := func() {
			c = s.Open()
			if who != "nobody" {
				c.Request("hello", object{"token": visitor.Token})
			}
		}
		connect()
		if who == "banned" {
			if code := c.AwaitClose(); code != 4003 || len(c.Seen) != 1 {
				t.Errorf("the banned user got %d after %s", code, c.Transcript())
			}
			continue
		}
		for _, round := range []map[string]object{attempts, harmless} {
			for _, kind := range protocol.Types() {
				fields, inRound := round[kind]
				if _, listed := attempts[kind]; !listed && !slices.Contains(slices.Collect(maps.Keys(harmless)), kind) {
					t.Fatal("this test does not know the type ", kind)
				}
				if !inRound || kind == "hello" && who == "nobody" {
					continue
				}
				_, attempt := attempts[kind]
				ownSeat := who == "another seat" && kind == "join"
				if m := c.Request(kind, fields); m.Type == "ok" && (attempt && !ownSeat || who == "nobody") {
					t.Errorf("%s was allowed to %s", who, kind)
				}
			}
		}
		s.checkNoSecret(who, c.Transcript())
	}
	s.checkNoSecret("the opponent", s.opponent.Transcript())
	s.checkGameUntouched()
}

func TestAdminClosesKicksAndAnnounces(t *testing.T) {
	s := newScene(t)
	act := func(path string, body any) {
		t.Helper()
		if r := s.HTTP("POST", "/api/admin/"+path, s.admin.Token, body); r.Status != 200 {
			t.Fatal(r.Body)
		}
	}
	act("announce", object{"text": "back in five"})
	if notice := s.opponent.Await("notice"); notice.Text != "back in five" {
		t.Error(notice.Raw)
	}
	act("users/"+s.opponent.ID+"/kick", nil)
	s.opponent.Await("left")
	act("rooms/"+s.owner.Room.ID+"/close", nil)
	s.owner.Await("left")
	for path, want := range map[string]string{"/metrics": "moonhall_steps_total", "/debug/pprof/goroutine?debug=1": "goroutine profile"} {
		if r := s.HTTP("GET", path, s.admin.Token, nil); !strings.Contains(r.Body, want) {
			t.Errorf("%s: %.100s", path, r.Body)
		}
	}
}
