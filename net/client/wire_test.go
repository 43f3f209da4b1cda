package client_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/net/client"
)

func render(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

// misbehaving welcomes each connection, and leaves the rest to serve.
func misbehaving(t *testing.T, serve func(*websocket.Conn)) client.Server {
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ws, err := (&websocket.Upgrader{}).Upgrade(w, r, nil)
		if err != nil {
			return
		}
		defer ws.Close()
		_, _, _ = ws.ReadMessage()
		_ = ws.WriteJSON(client.Fields{"type": "welcome"})
		serve(ws)
	}))
	t.Cleanup(listener.Close)
	return at(t, listener.URL)
}

func TestBackoffGrowsWhileAServerKeepsHangingUp(t *testing.T) {
	least := 4 * time.Millisecond
	c := connect(t, misbehaving(t, func(*websocket.Conn) {}), "", client.Options{MinBackoff: 2 * least, MaxBackoff: time.Minute})
	for range 5 {
		lost := await(t, c, client.Disconnected).Received
		if pause := await(t, c, "welcome").Received.Sub(lost); pause < least {
			t.Errorf("came back after %v, before %v", pause, least)
		}
		least *= 2
	}
}

func TestARequestWithoutAReplySaysSo(t *testing.T) {
	c := connect(t, misbehaving(t, func(ws *websocket.Conn) { _, _, _ = ws.ReadMessage() }), "", hasty)
	if err := c.Do(patient(t), "ping", nil); !errors.Is(err, client.ErrDisconnected) {
		t.Errorf("got %v", err)
	}
}

func TestASilentServerIsLeft(t *testing.T) {
	c := connect(t, misbehaving(t, func(*websocket.Conn) { <-t.Context().Done() }), "", client.Options{PingEvery: 5 * time.Millisecond})
	if m := await(t, c, client.Disconnected); client.Final(m.Err) {
		t.Errorf("gave up with %v", m.Err)
	}
}

func TestAPatchThatDoesNotFitBringsANewView(t *testing.T) {
	c := connect(t, misbehaving(t, func(ws *websocket.Conn) {
		_ = ws.WriteMessage(websocket.TextMessage, []byte(`{"type":"step","view":{},"patch":[{"op":"remove","path":"/public/x"}]}`))
		_, _, _ = ws.ReadMessage()
	}), "", hasty)
	await(t, c, client.Disconnected)
	await(t, c, "welcome")
	if !c.Online {
		t.Error("the client is not back")
	}
}

func TestUnreadMessagesAreBounded(t *testing.T) {
	hungUp := make(chan struct{}, 100)
	c := connect(t, misbehaving(t, func(ws *websocket.Conn) {
		for ws.WriteMessage(websocket.TextMessage, []byte(`{"type":"chat"}`)) == nil {
		}
		hungUp <- struct{}{}
	}), "", hasty)
	<-hungUp
	count := 0
	for ; c.Online; count++ {
		_, err := c.Next(patient(t))
		check(t, err)
	}
	if count != 10_001 {
		t.Errorf("%d messages were kept", count)
	}
	await(t, c, "welcome")
}
