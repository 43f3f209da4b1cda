package client_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"reflect"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/wire"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var hasty = client.Options{MinBackoff: 2 * time.Millisecond, MaxBackoff: 20 * time.Millisecond}

func patient(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), halltest.Patience)
	t.Cleanup(cancel)
	return ctx
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func at(t *testing.T, url string) client.Server {
	t.Helper()
	s, err := client.At(url)
	check(t, err)
	return s
}

func connect(t *testing.T, s client.Server, token string, options client.Options) *client.Client {
	t.Helper()
	c, err := s.Connect(patient(t), token, options)
	check(t, err)
	t.Cleanup(c.Close)
	return c
}

func guest(t *testing.T, s client.Server, name string) (*client.Client, string) {
	t.Helper()
	grant, err := s.Guest(patient(t), name)
	check(t, err)
	return connect(t, s, grant.Token, hasty), grant.Token
}

func begin(t *testing.T, game string, host *client.Client, others ...*client.Client) {
	t.Helper()
	roomID, err := host.Create(patient(t), game, nil)
	check(t, err)
	for _, c := range others {
		check(t, c.Join(patient(t), roomID, ""))
	}
	check(t, host.Do(patient(t), "start", nil))
}

func await(t *testing.T, c *client.Client, kind string) *client.Message {
	t.Helper()
	for {
		m, err := c.Next(patient(t))
		check(t, err)
		if m.Type == kind {
			return m
		}
	}
}

func codeOf(err error) string {
	if refusal, ok := errors.AsType[*client.Error](err); ok {
		return refusal.Code
	}
	return ""
}

func TestAGameOutlivesAKilledServer(t *testing.T) {
	process, ctx := halltest.Start(t, "serve"), patient(t)
	black, _ := guest(t, at(t, process.URL), "Black")
	white, _ := guest(t, at(t, process.URL), "White")
	begin(t, "gomoku", black, white)
	var answered string
	for move := range 9 {
		c := []*client.Client{black, white}[move%2]
		stones := func() int {
			return strings.Count(render(c.Public()["board"]), "1") + strings.Count(render(c.Public()["board"]), "2")
		}
		check(t, c.Until(ctx, func() bool { return len(c.Asks) == 1 && stones() == move }))
		ask := c.Asks[0]
		if left := time.Until(ask.Deadline); ask.Cell.Width != 15 || left <= 0 || left > time.Minute {
			t.Fatalf("the ask is %+v", ask)
		}
		if move == 4 {
			patched := render(c.View)
			process.Kill()
			await(t, c, client.Disconnected)
			if c.Online {
				t.Error("the client thinks it is online")
			}
			if _, err := c.Post("ping", nil); !errors.Is(err, client.ErrDisconnected) {
				t.Errorf("Post while offline gave %v", err)
			}
			process.Restart()
			if m := await(t, c, "step"); m.View == nil || render(c.View) != patched || c.Asks[0].ID != ask.ID {
				t.Fatalf("the patched view was %s, and the whole one is %s", patched, render(c.View))
			}
			check(t, white.Until(ctx, func() bool { return !white.Online }))
		}
		if err := c.Answer(ctx, answered, client.Cell{X: 9, Y: 9}); move > 0 && codeOf(err) != "stale" {
			t.Fatalf("an old ask gave %v", err)
		}
		check(t, c.Answer(ctx, ask.ID, client.Cell{X: 1 + move/2, Y: 1 + move%2}))
		answered = ask.ID
	}
	check(t, white.Until(ctx, func() bool { return white.Room.Over() }))
	if render(white.Result["winners"]) != "[1]" || len(white.Asks) != 0 {
		t.Errorf("the result is %v", white.Result)
	}
	check(t, white.Do(ctx, "leave", nil))
	await(t, white, "left")
	if white.Room != nil || white.View != nil {
		t.Error("the room outlasts leaving it")
	}
}

func TestFinalCloseCodesEndTheClient(t *testing.T) {
	hall, ctx := halltest.Embed(t, "", nil), patient(t)
	s := at(t, hall.URL)
	for want, cause := range map[error]func(c *client.Client, token string){
		client.ErrReplaced: func(_ *client.Client, token string) { connect(t, s, token, hasty) },
		client.ErrBadToken: func(_ *client.Client, token string) { check(t, s.Call(ctx, "POST", "/api/logout", token, nil, nil)) },
		client.ErrBanned:   func(c *client.Client, _ string) { check(t, hall.Engine.Ban(c.User.ID, true, wire.Moderation{})) },
		client.ErrClosed:   func(c *client.Client, _ string) { c.Close() },
	} {
		c, token := guest(t, s, "Ann")
		cause(c, token)
		if m := await(t, c, client.Disconnected); !errors.Is(m.Err, want) {
			t.Errorf("disconnected by %v, want %v", m.Err, want)
		}
		if _, err := c.Next(ctx); !errors.Is(err, want) || !errors.Is(c.Do(ctx, "ping", nil), want) {
			t.Errorf("Next gave %v, want %v", err, want)
		}
	}
	if _, err := s.Connect(ctx, "no such token", hasty); !errors.Is(err, client.ErrBadToken) {
		t.Errorf("a wrong token gave %v", err)
	}
}

func TestRefusalsKeepTheirReasons(t *testing.T) {
	hall, ctx := halltest.Embed(t, "", func(_ *engine.Config, s *server.Settings) { s.MaxConnections, s.Prefix = 1, "/play" }), patient(t)
	s := at(t, hall.URL+"/?from=invite")
	grant, err := s.Register(ctx, "Ann", "a long password")
	check(t, err)
	if _, err := s.Login(ctx, "Ann", "another password"); codeOf(err) != "unauthorized" {
		t.Errorf("a wrong password gave %v", err)
	}
	c := connect(t, s, grant.Token, hasty)
	if _, err := c.Create(ctx, "unheard-of", nil); codeOf(err) != "not_found" || c.User != grant.User {
		t.Errorf("an unknown game gave %v", err)
	}
	if _, err := s.Connect(ctx, grant.Token, hasty); codeOf(err) != "full" {
		t.Errorf("a full server gave %v", err)
	}
	other := httptest.NewServer(http.NotFoundHandler())
	defer other.Close()
	if _, err := at(t, other.URL).Connect(ctx, "", hasty); err == nil || !strings.Contains(err.Error(), "like a Moonhall server") {
		t.Errorf("another kind of server gave %v", err)
	}
	for _, address := range []string{"", "ftp://example.com", "http://"} {
		if _, err := client.At(address); err == nil {
			t.Errorf("%q was taken for an address", address)
		}
	}
}

func TestOverTLS(t *testing.T) {
	secure := httptest.NewUnstartedServer(halltest.Embed(t, "", nil).Server)
	secure.EnableHTTP2 = true
	secure.StartTLS()
	defer secure.Close()
	c, _ := guest(t, client.Server{URL: secure.URL, HTTP: secure.Client()}, "Ann")
	check(t, c.Chat(patient(t), "", "hello"))
	if m := await(t, c, "chat"); m.From != "Ann" || m.Channel != "hall" || m.Text != "hello" {
		t.Errorf("heard %+v", m)
	}
}

const everyShape = `return { players = 1, play = function(room)
  local p = room.players[1]
  local shapes = {
    { choices = { false, 0, "", "a" } }, { choices = { p, { name = "card" } } }, { choices = { "x", "y" }, hidden = true },
    { choices = { 1, 1, 2, 3 }, pick = { min = 0, max = 3 } }, { number = { min = -0.3, max = 0.3, step = 0.1 } },
    { number = { min = 1, max = 1e12, step = 7 } }, { text = { max = 2 } }, { cell = { width = 2, height = 3 } },
    { cell = { width = 9, height = 9, only = { { x = 4, y = 7 } } } },
    { fields = { { key = "a", choices = { false } }, { key = "b", one_of = { { key = "c" }, { key = "d", choices = { false, 0 } } } } } },
  }
  room:on("count", { label = "Count", number = { min = 1, max = 3 } }, function(_, n) p.private.count = n end)
  for round = 1, 20 do
    for _, spec in ipairs(shapes) do
      spec.name = "any"
      p:ask(spec)
    end
    room:log("round " .. round)
  end
  local _, how = p:ask({ name = "last", text = {}, optional = true, timeout = false })
  return { how = how }
end }`

func TestRandomAnswersFitEveryShape(t *testing.T) {
	hall, ctx := halltest.Embed(t, halltest.Games(t, map[string]string{"shapes/game.lua": everyShape}), nil), patient(t)
	c, _ := guest(t, at(t, hall.URL), "Ann")
	begin(t, "shapes", c)
	random := rand.New(rand.NewPCG(1, 2))
	for await(t, c, "step"); c.Asks[0].Name != "last"; await(t, c, "step") {
		check(t, c.Answer(ctx, c.Asks[0].ID, c.Asks[0].Random(random)))
	}
	check(t, c.Act(ctx, c.Actions[0].Name, 2))
	await(t, c, "step")
	if !c.Asks[0].Deadline.IsZero() || len(c.Log) != 20 || c.Private(1)["count"] != 2.0 {
		t.Errorf("the table is %+v", c.Table)
	}
	log := c.Log
	c.Reconnect()
	await(t, c, "step")
	if !reflect.DeepEqual(c.Log, log) {
		t.Errorf("after a reconnection the log is %q", c.Log)
	}
	check(t, c.Answer(ctx, c.Asks[0].ID, nil))
	await(t, c, "step")
	if c.Result["how"] != "passed" {
		t.Errorf("the result is %v", c.Result)
	}
}

func TestImportsNothingOfTheServer(t *testing.T) {
	output, err := exec.Command("go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", ".").Output()
	check(t, err)
	for _, path := range strings.Fields(string(output)) {
		if !strings.HasSuffix(path, "/net/client") && !strings.HasSuffix(path, "/wire") && !strings.HasSuffix(path, "/websocket") {
			t.Error("the client imports", path)
		}
	}
}
