package server_test

import (
	"encoding/json"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
)

// faultyHall panics at the token "panic", and its connections at a move, an undo and their end.
type faultyHall struct{ server.Hall }

type faultyConnection struct{ engine.Connection }

func (h faultyHall) Connect(token string, conn online.Conn) (engine.Connection, error) {
	if token == "panic" {
		panic("in Connect")
	}
	connection, err := h.Hall.Connect(token, conn)
	return faultyConnection{connection}, err
}

func (faultyConnection) Answer(string, json.RawMessage, bool, func(error)) { panic("in Answer") }
func (faultyConnection) Undo(func(error))                                  { panic("in Undo") }

func (c faultyConnection) Disconnect() {
	c.Connection.Disconnect()
	panic("in Disconnect")
}

func TestAPanicEndsOnlyItsSocket(t *testing.T) {
	embedded := serve(t, nil)
	handler := server.NewNode(embedded.Engine.Front, faultyHall{embedded.Engine}, server.DefaultSettings())
	listener := httptest.NewServer(handler)
	defer listener.Close()
	defer handler.Close() // hangs if a socket was not removed
	hall := halltest.Hall{T: t, URL: listener.URL}
	bystander := hall.Guest("bystander")
	defer bystander.Close()

	for message, c := range map[string]*halltest.Client{
		`{"type":"hello","token":"panic"}`:      hall.Open(),
		`{"type":"answer","ask":"a","value":1}`: hall.Guest("a"),
		`{"type":"undo"}`:                       hall.Guest("b"),
	} {
		send(t, c, websocket.TextMessage, message)
		expectClose(t, c, "", websocket.CloseInternalServerErr)
		halltest.Eventually(t, "its user is offline", func() bool { return !embedded.Engine.Where(c.ID).Online })
		bystander.OK("ping", nil)
	}
	for _, cause := range []string{"in Connect", "in Answer", "in Undo", "in Disconnect"} {
		halltest.Eventually(t, "the log has the panic "+cause, func() bool { return strings.Contains(embedded.Log.String(), cause) })
	}
}
