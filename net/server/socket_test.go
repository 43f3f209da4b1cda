package server_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
)

type object = halltest.Object

var gomoku = object{"game": "gomoku"}

func serve(t *testing.T, adjust func(*server.Settings)) *halltest.Embedded {
	return halltest.Embed(t, "", func(_ *engine.Config, s *server.Settings) {
		if adjust != nil {
			adjust(s)
		}
	})
}

func send(t *testing.T, c *halltest.Client, kind int, message string) {
	t.Helper()
	if err := c.Conn.WriteMessage(kind, []byte(message)); err != nil {
		t.Fatal(err)
	}
}

func expectClose(t *testing.T, c *halltest.Client, cause string, code int) {
	t.Helper()
	if got := c.AwaitClose(); got != code || !strings.Contains(c.Transcript(), cause) {
		t.Errorf("expected %q and the close code %d; got %d after %.300s", cause, code, got, c.Transcript())
	}
}

func TestBadMessagesAreRefusedAndChangeNothing(t *testing.T) {
	hall := serve(t, nil)
	player := hall.Table(2, gomoku)[0]
	ask := player.Ask().ID
	answer := `{"type":"answer","ask":"` + ask + `","value":`
	for message, cause := range map[string]string{
		answer + `{"x":1,"y":1}`:             "not valid JSON",
		answer + `{"x":0,"y":1}}`:            "from 1 to 15",
		answer + `{"x":1.5,"y":1}}`:          "whole number",
		answer + `{"x":1,"y":1,"z":1}}`:      `unknown key "z"`,
		answer + `1e999}`:                    "too large",
		answer + strings.Repeat("[", 60_000): "nested more than 16",
		answer + `null,"pass":true}`:         "cannot be passed",
		`{"type":"act","name":"leave"}`:      "no action named",
	} {
		send(t, player, websocket.TextMessage, message)
		if m := player.Await("error"); !strings.Contains(m.Message, cause) {
			t.Errorf("%.80s got %s", message, m.Raw)
		}
	}
	send(t, player, websocket.BinaryMessage, answer+`{"x":1,"y":1}}`)
	if m := player.Await("error"); !strings.Contains(m.Message, "binary") {
		t.Error(m.Raw)
	}
	if steps := hall.Engine.Stats().Steps; steps != 1 || player.Ask().ID != ask {
		t.Errorf("there have been %d steps", steps)
	}
	player.Answer(object{"x": 1, "y": 1})
}

func TestSocketsThatBreakTheRulesAreToldWhyAndClosed(t *testing.T) {
	hall := serve(t, nil)
	oversized := hall.Guest("a")
	send(t, oversized, websocket.TextMessage, strings.Repeat(" ", 1<<20))
	expectClose(t, oversized, "over the limit of 65536 bytes", websocket.CloseMessageTooBig)

	garbled := hall.Guest("b")
	send(t, garbled, websocket.TextMessage, "{\"type\":\"chat\",\"text\":\"\xff\"}")
	expectClose(t, garbled, "UTF-8", websocket.CloseInvalidFramePayloadData)

	flooding := hall.Guest("c")
	for range 2000 {
		send(t, flooding, websocket.TextMessage, `{"type":"ping"}`)
	}
	expectClose(t, flooding, "the limit is 100 in 5s", websocket.ClosePolicyViolation)

	stranger := hall.Open()
	stranger.Refused("unauthorized", "rooms", nil)
	stranger.Refused("unauthorized", "hello", object{"token": "made up"})
	expectClose(t, stranger, "token", 4001)

	replaced := hall.Guest("d")
	hall.Connect(replaced.User)
	expectClose(t, replaced, "welcome", 4002)

	impatient := serve(t, func(s *server.Settings) { s.HelloTimeout = 50 * time.Millisecond })
	expectClose(t, impatient.Open(), "no hello within 50ms", websocket.ClosePolicyViolation)
}

func TestRefusedAnswersAreLimitedBeforeTheJournalAndAcceptedOnesAreFree(t *testing.T) {
	hall := serve(t, func(s *server.Settings) { s.MessageRate = server.Rate{Count: 10, Period: time.Hour} })
	players := hall.Table(2, gomoku)
	for n := range 30 {
		players[n%2].Answer(object{"x": 1 + n%15, "y": 1 + n/15})
	}
	taken := object{"ask": players[0].Ask().ID, "value": object{"x": 1, "y": 1}}
	for range 8 { // create and start took two
		players[0].Refused("invalid", "answer", taken)
	}
	players[0].Refused("rate_limited", "answer", taken)
	players[0].Refused("rate_limited", "act", object{"name": "resign"})
	again := hall.Resume(players[0].User)
	again.Refused("rate_limited", "answer", taken)
	if steps := hall.Engine.Stats().Steps; steps != 1+30+8 {
		t.Errorf("there have been %d steps", steps)
	}
}

func TestSilentSocketIsDroppedAndOneThatAnswersPingsIsNot(t *testing.T) {
	if defaults := server.DefaultSettings(); defaults.PingEvery != 15*time.Second || defaults.SilenceTimeout != 45*time.Second {
		t.Errorf("%+v", defaults)
	}
	hall := serve(t, func(s *server.Settings) { s.PingEvery, s.SilenceTimeout = 50*time.Millisecond, 2*time.Second })
	users := []halltest.User{hall.SignUp("/api/guest", object{"name": "a"}), hall.SignUp("/api/guest", object{"name": "b"})}
	reading, silent := hall.Connect(users[0]), hall.Connect(users[1])
	halltest.Seat(gomoku, reading, silent)
	silent.OK("ping", nil) // so it is heard from later than the other's last message
	// Reading is what answers pings.
	reading.Until("the silent one is offline", func() bool { return !reading.Room.Seats[1].Online })
	reading.OK("ping", nil)
}

func TestWatcherThatNeverReadsIsDroppedAndAHealthyClientSurvivesABurst(t *testing.T) {
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"burst/game.lua": `
		return { players = 1, play = function(room)
			while true do
				room.players[1]:ask({ name = "more", choices = { true } })
				for i = 1, 5000 do room:send("tick", ("x"):rep(200)) end
			end
		end }`}), nil)
	player := hall.Table(1, object{"game": "burst"})[0]
	watcher := hall.Guest("watcher")
	watcher.OK("watch", object{"room_id": player.Room.ID})
	for round := 0; hall.Engine.Where(watcher.ID).Online; round++ {
		// The watcher's queue is full long before this, and a second later it is cut.
		if round == 40 {
			halltest.Eventually(t, "the watcher is dropped", func() bool { return !hall.Engine.Where(watcher.ID).Online })
		}
		player.Seen = nil
		player.Answer(true)
		if events := strings.Count(player.Transcript(), `"tick"`); events != 5000 {
			t.Fatalf("the player got %d events", events)
		}
	}
	if metrics := diagnostics(hall, "/metrics"); !strings.Contains(metrics, "moonhall_slow_readers_total 1\n") {
		t.Error("the watcher was not dropped as a slow reader")
	}
	hall.Resume(watcher.User)
}

func TestConnectionCapsSayFull(t *testing.T) {
	for _, limit := range []func(*server.Settings){
		func(s *server.Settings) { s.MaxConnections = 2 },
		func(s *server.Settings) { s.MaxConnectionsPerAddress = 2 },
	} {
		hall := serve(t, limit)
		first, _ := hall.Guest("a"), hall.Guest("b")
		expectClose(t, hall.Open(), `"code":"full"`, websocket.CloseTryAgainLater)
		first.Close()
		halltest.Eventually(t, "there is room again", func() bool {
			return strings.Contains(diagnostics(hall, "/metrics"), "moonhall_connections 1\n")
		})
		hall.Guest("c")
	}
}

func TestOriginIsChecked(t *testing.T) {
	hall := serve(t, func(s *server.Settings) { s.Origins = []string{"https://studio.example"} })
	for origin, want := range map[string]int{
		hall.URL: 101, "https://studio.example": 101, "https://evil.example": 403, "null": 403, hall.URL + ".evil.example": 403,
	} {
		conn, response, err := websocket.DefaultDialer.Dial("ws"+hall.URL[4:]+"/ws", http.Header{"Origin": {origin}})
		if err == nil {
			conn.Close()
		}
		response.Body.Close()
		if response.StatusCode != want {
			t.Errorf("%s got %d", origin, response.StatusCode)
		}
	}
	if log := hall.Log.String(); !strings.Contains(log, "--origins") || !strings.Contains(log, "origin=https://evil.example") {
		t.Error("the log does not name the setting: ", log)
	}
}

// The client falls behind, so that frames of every size are cut by a full socket
// while pongs are written between them.
func TestFramesArriveWholeAndInOrderAmongPongs(t *testing.T) {
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"sizes/game.lua": `
		return { players = 1, play = function(room)
			room.players[1]:ask({ name = "go", choices = { true } })
			for n = 1, 900 do
				room.public.n, room.public.text = n, tostring(n % 10):rep(({ 1, 100, 20000, 20000, 66000 })[n % 5 + 1])
				room:delay(n == 900 and 1.1 or 0) -- past the deadline that a pong is written with
			end
		end }`}), func(_ *engine.Config, s *server.Settings) { s.SendQueueBytes = 64 << 20 })
	player := hall.Table(1, object{"game": "sizes"})[0]
	pongs := 0
	player.Conn.SetPongHandler(func(string) error { pongs++; return nil })
	player.Answer(true)
	halltest.Eventually(t, "all is sent or queued", func() bool { return hall.Engine.Stats().Steps > 900 })
	for n := 2.0; n <= 900; n++ {
		send(t, player, websocket.PingMessage, "")
		player.Seen = nil
		player.Await("step")
		if player.Public()["n"] != n {
			t.Fatalf("step %v came where %v should", player.Public()["n"], n)
		}
	}
	player.AwaitState("finished")
	player.OK("ping", nil)
	send(t, player, websocket.CloseMessage, string(websocket.FormatCloseMessage(websocket.CloseGoingAway, "")))
	if code := player.AwaitClose(); code != websocket.CloseGoingAway || pongs != 899 {
		t.Errorf("the close was answered with %d, after %d pongs", code, pongs)
	}
}

func TestAFrameThatBreaksTheProtocolIsAnsweredWithAClose(t *testing.T) {
	c := serve(t, nil).Guest("a")
	if _, err := c.Conn.NetConn().Write([]byte{0x81, 0x00}); err != nil { // a client's frames must be masked
		t.Fatal(err)
	}
	expectClose(t, c, "", websocket.CloseProtocolError)
}
