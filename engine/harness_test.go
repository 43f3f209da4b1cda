package engine_test

import (
	"encoding/json"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/scripts/bundle"
)

// In pick, seat 1 names the winner, or 0 for a draw.
const pick = `return { players = { min = 2, max = 4 }, play = function(room)
	local seat = room.players[1]:ask({ name = "winner", number = { min = 0, max = #room.players }, timeout = false })
	return { winners = { room.players[seat] } }
end }`

// hall is an engine on SQLite inside a synctest bubble, so its timers cost no time.
type hall struct {
	*engine.Engine
	t      *testing.T
	config engine.Config
}

func inHall(t *testing.T, adjust func(*engine.Config), test func(h *hall)) {
	synctest.Test(t, func(t *testing.T) {
		games := fstest.MapFS{"pick/game.lua": {Data: []byte(pick)}}
		h := &hall{t: t, config: engine.DefaultConfig(bundle.FS(games), filepath.Join(t.TempDir(), "test.db"))}
		h.config.Logger = slog.New(slog.DiscardHandler)
		h.config.Timing.CommitWindow = 0 // so that a step takes no time
		if adjust != nil {
			adjust(&h.config)
		}
		h.open()
		defer func() { h.must(h.Close()) }()
		test(h)
	})
}

func (h *hall) open() {
	var err error
	h.Engine, err = engine.Open(h.config)
	h.must(err)
}

func (h *hall) restart() {
	h.must(h.Close())
	h.open()
}

func (h *hall) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *hall) refused(code string, err error) {
	h.t.Helper()
	if refusal, ok := errors.AsType[*engine.Refusal](err); !ok || refusal.Code != code {
		h.t.Fatalf("expected the refusal %s, and got %v", code, err)
	}
}

func (h *hall) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// person is a user with a connection that keeps what it is sent.
type person struct {
	*engine.Session
	h         *hall
	id, token string

	mutex    sync.Mutex
	messages []message
	closed   *engine.CloseReason
}

type message struct {
	Type, Reason, Channel, Text string
	Room                        engine.RoomDetails
	Changed                     []engine.RoomSummary
	Removed                     []string
	Asks                        []struct{ ID string }
}

func (p *person) Send(encoded []byte) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	var m message
	if err := json.Unmarshal(encoded, &m); err != nil {
		p.h.t.Error(err)
	}
	p.messages = append(p.messages, m)
}

func (p *person) Close(reason engine.CloseReason) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.closed = &reason
}

func (h *hall) guest() *person {
	h.t.Helper()
	grant, err := h.Guest("guest")
	h.must(err)
	return h.connect(&person{id: grant.User.ID, token: grant.Token})
}

// connect makes a new connection for the user of an earlier one.
func (h *hall) connect(user *person) *person {
	h.t.Helper()
	p := &person{h: h, id: user.id, token: user.token}
	var err error
	p.Session, err = h.Connect(p.token, p)
	h.must(err)
	return p
}

func (p *person) all(kind string) (found []message) {
	synctest.Wait()
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for _, m := range p.messages {
		if m.Type == kind {
			found = append(found, m)
		}
	}
	return found
}

func (p *person) last(kind string) message {
	p.h.t.Helper()
	found := p.all(kind)
	if len(found) == 0 {
		p.h.t.Fatal("no message of the type ", kind)
	}
	return found[len(found)-1]
}

func (p *person) where() engine.Whereabouts {
	synctest.Wait()
	return p.h.Where(p.id)
}

// gather seats people in a new room, all ready.
func (h *hall) gather(wanted engine.NewRoom, people ...*person) string {
	h.t.Helper()
	wanted.Game = "pick"
	id, err := people[0].Create(wanted)
	h.must(err)
	for _, p := range people[1:] {
		_, err = p.Join(engine.Door{RoomID: id, Password: wanted.Password})
		h.must(errors.Join(err, p.Ready(true)))
	}
	return id
}

// play has the first of the people start a game and name its winner.
func (h *hall) play(wanted engine.NewRoom, winner string, people ...*person) {
	h.t.Helper()
	h.gather(wanted, people...)
	h.must(people[0].Start())
	people[0].answer(winner)
}

func (p *person) answer(value string) {
	p.h.t.Helper()
	reply := make(chan error, 1)
	p.Answer(p.last("step").Asks[0].ID, []byte(value), false, func(err error) { reply <- err })
	p.h.must(<-reply)
}

func (p *person) say(channel, text string) error {
	reply := make(chan error, 1)
	p.Chat(channel, text, func(err error) { reply <- err })
	return <-reply
}
