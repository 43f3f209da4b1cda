package devserver

import (
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/engine/workbench"
	"github.com/moonhall/moonhall/scripts/game"
)

const (
	maxMessageBytes = 1 << 20
	writeTimeout    = 10 * time.Second
)

// message is a state, or the outcome of the command with an id, or both.
type message struct {
	State *workbench.State     `json:"state,omitempty"`
	ID    int                  `json:"id,omitempty"`
	Error string               `json:"error,omitempty"`
	Texts json.RawMessage      `json:"texts,omitempty"`
	Saved *workbench.SavedTest `json:"saved,omitempty"`
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	if !s.admit() {
		http.Error(w, "the server is shutting down", http.StatusServiceUnavailable)
		return
	}
	defer s.sockets.Done()
	// The zero Upgrader refuses pages of any other origin, even those that --origins lets into the hall.
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return // it has answered
	}
	defer conn.Close()
	tab := s.bench.Open(r.URL.Query().Get("game"))
	defer tab.Close()

	commands, done := make(chan []byte), make(chan struct{})
	defer close(done)
	go read(conn, commands, done)
	for {
		var next message
		select {
		case <-s.closed:
			return
		case <-tab.Changed():
			next.State = new(tab.State())
		case text, open := <-commands:
			if !open {
				return
			}
			next = carryOut(tab, text)
		}
		_ = conn.SetWriteDeadline(time.Now().Add(writeTimeout)) // if it fails, so does the write
		if conn.WriteJSON(next) != nil {
			return
		}
	}
}

func read(conn *websocket.Conn, commands chan<- []byte, done <-chan struct{}) {
	defer close(commands)
	conn.SetReadLimit(maxMessageBytes)
	for {
		_, text, err := conn.ReadMessage()
		if err != nil {
			return
		}
		select {
		case commands <- text:
		case <-done:
			return
		}
	}
}

// carryOut sends a command's outcome together with the state that it led to.
func carryOut(tab *workbench.Tab, text []byte) (reply message) {
	var request struct {
		ID int `json:"id"`
		workbench.Command
	}
	err := json.Unmarshal(text, &request)
	if err == nil {
		reply.Saved, err = tab.Do(request.Command)
	}
	reply.ID = request.ID
	if err != nil {
		reply.Error = err.Error()
	}
	if refusal, refused := errors.AsType[*game.Refusal](err); refused {
		reply.Texts = refusal.TextsAt("message")
	}
	select {
	case <-tab.Changed():
		reply.State = new(tab.State())
	default:
	}
	return reply
}
