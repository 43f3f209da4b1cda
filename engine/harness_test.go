package engine_test

import (
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/internal/newstore"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/wire"
)

// In pick, seat 1 names the winner, or 0 for a draw. The others can nod, which counts as their move.
const pick = `return { players = { min = 2, max = 4 }, play = function(room)
	room:on("nod", function() end)
	local seat = room.players[1]:ask({ name = "winner", number = { min = 0, max = #room.players }, timeout = false })
	return { winners = { room.players[seat] } }
end }`

// rig is an engine on SQLite inside a synctest bubble, so its timers cost no time.
type rig struct {
	*engine.Engine
	t      *testing.T
	config engine.Config
}

func inHall(t *testing.T, adjust func(*engine.Config), test func(h *rig)) {
	synctest.Test(t, func(t *testing.T) {
		games := fstest.MapFS{"pick/game.lua": {Data: []byte(pick)}}
		h := &rig{t: t, config: engine.DefaultConfig(bundle.FS(games), newstore.SQLite(t))}
		h.config.Logger = slog.New(slog.DiscardHandler)
		h.config.Timing.CommitWindow = 0            // so that a step takes no time
		h.config.Timing.Checkpoint = 24 * time.Hour // and weeks few commits
		h.config.Timing.Heartbeat = 0
		if adjust != nil {
			adjust(&h.config)
		}
		h.open()
		defer func() { h.must(h.Close()) }()
		test(h)
	})
}

func (h *rig) open() {
	var err error
	h.Engine, err = engine.Open(h.config)
	h.must(err)
}

func (h *rig) restart() {
	h.must(h.Close())
	h.open()
}

func (h *rig) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h *rig) refused(code string, err error) {
	h.t.Helper()
	if refusal, ok := errors.AsType[*engine.Refusal](err); !ok || refusal.Code != code {
		h.t.Fatalf("expected the refusal %s, and got %v", code, err)
	}
}

func (h *rig) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// person is a user with a connection that keeps what it is sent.
type person struct {
	engine.Connection
	h         *rig
	id, token string

	mutex    sync.Mutex
	messages []message
	closed   *online.CloseReason
}

// message has the fields of any message that these tests read.
type message struct {
	wire.Step
	wire.Notice
	Type, Code, From, Channel, Queue string
	Room                             *wire.Room
	You                              []int
	UnseenMS                         int64 `json:"unseen_ms"`
	Changed                          []wire.Room
	Removed                          []string
	Lines                            []message
}

func (p *person) Send(encoded []byte) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.messages = append(p.messages, decode(p.h.t, encoded))
}

func decode(t *testing.T, encoded []byte) (m message) {
	if err := json.Unmarshal(encoded, &m); err != nil {
		t.Error(err)
	}
	return m
}

func (p *person) Close(reason online.CloseReason) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.closed = &reason
}

func (h *rig) guest() *person {
	h.t.Helper()
	grant, err := h.Guest("guest")
	h.must(err)
	return h.connect(&person{id: grant.User.ID, token: grant.Token})
}

// connect makes a new connection for the user of an earlier one.
func (h *rig) connect(user *person) *person {
	h.t.Helper()
	p := &person{h: h, id: user.id, token: user.token}
	var err error
	p.Connection, err = h.Connect(p.token, p)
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

func (p *person) where() wire.Whereabouts {
	synctest.Wait()
	return p.h.Where(p.id)
}

// gather seats people in a new room, all ready.
func (h *rig) gather(wanted newRoom, people ...*person) string {
	h.t.Helper()
	wanted.Game = "pick"
	id, err := people[0].Create(wanted)
	h.must(err)
	for _, p := range people[1:] {
		_, err = p.Join(door{RoomID: id, Password: wanted.Password})
		h.must(errors.Join(err, p.Ready(true)))
	}
	return id
}

// play has the first of the people start a game and name its winner.
func (h *rig) play(wanted newRoom, winner string, people ...*person) {
	h.t.Helper()
	h.gather(wanted, people...)
	h.must(people[0].Start())
	for _, p := range people[1:] { // or the game would be unrated
		reply := make(chan error, 1)
		p.Act("nod", nil, func(err error) { reply <- err })
		h.must(<-reply)
	}
	people[0].answer(winner)
}

func (p *person) answer(value string) {
	p.h.t.Helper()
	reply := make(chan error, 1)
	p.Answer(p.last("step").Asks[0].ID, []byte(value), false, func(err error) { reply <- err })
	p.h.must(<-reply)
}

type (
	newRoom = wire.CreateRequest
	door    = wire.Door
)

func (p *person) ask(r wire.Request) error {
	_, err := p.Request(r)
	return err
}

func (p *person) enter(r wire.Request) (roomID string, err error) {
	fields, err := p.Request(r)
	entered, _ := fields.(wire.Entered)
	return entered.RoomID, err
}

func (p *person) Create(r newRoom) (string, error) { return p.enter(r) }
func (p *person) Join(d door) (string, error)      { return p.enter(wire.JoinRequest{Door: d}) }
func (p *person) Watch(d door) (string, error)     { return p.enter(wire.WatchRequest{Door: d}) }
func (p *person) Leave() error                     { return p.ask(wire.LeaveRequest{}) }
func (p *person) Ready(ready bool) error           { return p.ask(wire.ReadyRequest{Ready: &ready}) }
func (p *person) Start() error                     { return p.ask(wire.StartRequest{}) }
func (p *person) AddBot() error                    { return p.ask(wire.AddBotRequest{}) }
func (p *person) Rematch() error                   { return p.ask(wire.RematchRequest{}) }
func (p *person) Unqueue() error                   { return p.ask(wire.UnqueueRequest{}) }

func (p *person) Kick(seat int) error {
	return p.ask(wire.KickRequest{Occupant: wire.Occupant{Seat: seat}})
}

func (p *person) HandOver(seat int) error {
	return p.ask(wire.HandOverRequest{Occupant: wire.Occupant{Seat: seat}})
}

func (p *person) Queue(game string, players int) error {
	return p.ask(wire.QueueRequest{Game: game, Players: players})
}

func (p *person) say(channel, text string) error {
	return p.ask(wire.ChatRequest{Channel: channel, Text: text})
}
