package cluster

import (
	"encoding/json"
	"errors"
	"sync/atomic"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/net/server"
)

// holder is the part of one node that has the hall: an engine whose connections
// are the edges' sessions, and whose games run on the owners.
type holder struct {
	member  *member
	epoch   int64
	hall    *engine.Engine
	closing atomic.Bool

	// The rest belongs to the loop.
	admitted int64
	guests   map[*peer]map[uint64]*guest
	games    map[string]*placedGame
	byOwner  map[*peer]map[*placedGame]struct{}
}

// guest is a session on an edge, and an engine.Conn.
type guest struct {
	edge    *peer
	id      uint64
	session *engine.Session
	// chat is the message for a game that the request under way has worded.
	chat atomic.Pointer[message]
}

// Send is engine.Conn's.
func (g *guest) Send(told []byte) { g.edge.post(&message{Kind: kindTell, ID: g.id, Body: told}) }

// Close is engine.Conn's. Sockets outlast the hall's holder.
func (g *guest) Close(reason engine.CloseReason) {
	if reason != engine.Shutdown {
		g.edge.post(&message{Kind: kindHangUp, ID: g.id, Reason: reason})
	}
}

// takeHall tries to become the holder. The next roster tries again.
func (m *member) takeHall() {
	if m.holder != nil || m.takingHall || m.leaving.Err() != nil {
		return
	}
	m.takingHall = true
	m.background.Go(func() {
		h, owners, err := m.openHall()
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			m.log.Error("cannot take the hall", "error", err)
		}
		m.do(func() {
			if m.takingHall = false; err == nil {
				m.holder = h
				m.log.Info("this node holds the hall", "rooms", len(h.games))
				m.broadcast(m.pulse())
				h.placeAll(owners)
			}
		})
	})
}

func (m *member) openHall() (h *holder, owners map[string]string, err error) {
	data, epoch, err := m.store.TakeHall()
	if err != nil {
		return nil, nil, err
	}
	if owners, err = m.store.Owners(); err != nil {
		return nil, nil, err
	}
	h = &holder{
		member: m, epoch: epoch, guests: map[*peer]map[uint64]*guest{},
		games: map[string]*placedGame{}, byOwner: map[*peer]map[*placedGame]struct{}{},
	}
	h.hall, err = m.node.Front.OpenHall(data, runner{h})
	return h, owners, err
}

func (h *holder) close() {
	h.closing.Store(true)
	_ = h.hall.Close() // only closing the store can fail, and the hall does not
}

func (h *holder) receive(from *peer, msg *message) {
	g := h.guests[from][msg.ID]
	switch msg.Kind {
	case kindAdmit, kindReadmit:
		h.admit(from, msg)
	case kindBye:
		if g != nil {
			h.dismiss(g)
		}
	case kindSweepSessions:
		for id, g := range h.guests[from] {
			if id <= msg.ID {
				h.dismiss(g)
			}
		}
	case kindRequest:
		if msg.Status != nil {
			h.onStatus(from, msg)
		}
		if g == nil {
			from.reply(msg, failure(errLost))
		} else {
			go func() { from.reply(msg, h.serve(g, msg)) }() // a socket has one at a time
		}
	case kindOperation:
		go func() { from.reply(msg, h.operate(msg)) }()
	case kindRunning:
		h.onRunning(from, msg)
	case kindStatus:
		h.onStatus(from, msg)
	case kindStopped:
		h.onStopped(from, msg)
	default:
		if msg.Call != 0 {
			from.reply(msg, failure(errUnknown))
		}
	}
}

var errUnknown = unavailable("the node that holds the hall runs another release, which cannot do that")

// admissionBits leaves a hall's epoch above the count of its connections.
const admissionBits = 36

func (h *holder) admit(from *peer, msg *message) {
	g, caller := &guest{edge: from, id: msg.ID}, *msg.Caller
	caller.TokenHash = msg.Token
	if msg.Kind == kindAdmit {
		h.admitted++
		g.session = h.hall.Admit(caller, g, h.epoch<<admissionBits+h.admitted)
	} else {
		g.session = h.hall.Readmit(caller, g, *msg.Memo)
	}
	if g.session == nil {
		from.reply(msg, failure(errNoHall))
		return
	}
	if h.guests[from] == nil {
		h.guests[from] = map[uint64]*guest{}
	}
	h.guests[from][g.id] = g
	go func() {
		// A ban or a logout since the edge looked may have found no connection to close.
		err := h.hall.Recheck(caller.ID)
		if msg.Kind == kindAdmit {
			from.reply(msg, h.withMemo(g, h.failure(err)))
		} else if err != nil && !h.closing.Load() {
			from.post(&message{Kind: kindHangUp, ID: g.id, Reason: engine.Shutdown})
		}
	}()
}

func (h *holder) dismiss(g *guest) {
	delete(h.guests[g.edge], g.id)
	g.session.Disconnect()
}

func (h *holder) serve(g *guest, msg *message) *message {
	r := *msg.Request
	if r.Type == "chat" {
		verdict := make(chan error, 1)
		g.session.Chat(r.Channel, r.Text, func(err error) { verdict <- err })
		reply := failure(<-verdict)
		if worded := g.chat.Swap(nil); worded != nil {
			return worded
		}
		return reply
	}
	fields, err := server.LocalSession{Session: g.session}.InHall(r)
	reply := h.failure(err)
	if fields != nil && err == nil {
		reply.Body, _ = json.Marshal(fields) // replies are plain data
	}
	return h.withMemo(g, reply)
}

// failure also logs an error of the store that no outage explains.
func (h *holder) failure(err error) *message {
	reply := failure(err)
	if reply.Error == errNoStore && !store.IsAway(err) {
		h.member.log.Error("a request failed", "error", err)
	}
	return reply
}

func (h *holder) withMemo(g *guest, reply *message) *message {
	// A hall that has closed remembers nothing.
	if memo := g.session.Memo(); reply.Error == nil && !h.closing.Load() {
		reply.Memo = &memo
	}
	return reply
}

func (h *holder) forget(p *peer) {
	for _, g := range h.guests[p] {
		h.dismiss(g)
	}
	delete(h.guests, p)
	for g := range h.byOwner[p] {
		g.place()
	}
	delete(h.byOwner, p)
}
