package devserver_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/internal/halltest"
)

type socket struct {
	*websocket.Conn
	t testing.TB
}

func dial(t testing.TB, server *halltest.Process, gameID string) socket {
	conn, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(server.URL, "http")+"/workbench/ws?game="+url.QueryEscape(gameID), nil)
	if err != nil {
		t.Fatal(err)
	}
	response.Body.Close()
	t.Cleanup(func() { conn.Close() })
	return socket{conn, t}
}

func (s socket) send(text string) {
	s.t.Helper()
	if err := s.WriteMessage(websocket.TextMessage, []byte(text)); err != nil {
		s.t.Fatal(err)
	}
}

func (s socket) await(text string) {
	s.t.Helper()
	_ = s.SetReadDeadline(time.Now().Add(halltest.Patience))
	for {
		_, message, err := s.ReadMessage()
		if err != nil {
			s.t.Fatalf("waiting for %s: %v", text, err)
		}
		if strings.Contains(string(message), text) {
			return
		}
	}
}

func TestTabsShareAGameAndOutliveBadCommands(t *testing.T) {
	server := halltest.Start(t, "dev")
	first, second, lost := dial(t, server, "gomoku"), dial(t, server, "gomoku"), dial(t, server, "../nowhere")
	lost.await(`"game_id":"chess"`)
	for _, bad := range []string{
		`{`, `[]`, `{"type":"dance"}`, `{"type":"answer","seat":99}`, `{"type":"act","seat":-1}`, `{"type":"seek","step":-1}`,
		`{"type":"restart","seats":-2}`, `{"type":"restart","options":[]}`, `{"type":"set_bots"}`, `{"type":"go_to_error"}`,
	} {
		first.send(bad)
		first.await(`"error":`)
	}
	first.send(`{"type":"act","seat":2,"name":"resign"}`)
	second.await(`"winners":[1]`)
	server.Stop()
	server.Restart()
	dial(t, server, "gomoku").await(`"winners":[1]`)
}

// BenchmarkSave times the way from a write of game.lua to the new state at a tab.
func BenchmarkSave(b *testing.B) {
	game := newTally(b)
	tab := dial(b, halltest.Start(b, "dev", game.folder), "")
	title := `"Tally"`
	for version := 0; b.Loop(); version++ {
		next := fmt.Sprintf(`"Tally %d"`, version)
		game.edit(title, next)
		tab.await(next)
		title = next
	}
}
