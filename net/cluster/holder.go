package cluster

import (
	"errors"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/keeper"
	"github.com/moonhall/moonhall/engine/store"
)

// holder is the part of one node that has the hall: a keeper whose connections are
// on the edges, and whose games run on the owners.
type holder struct {
	member *member
	epoch  int64
	hall   *engine.HeldHall

	// The rest belongs to the loop.
	admitted int64
	remotes  map[*peer]map[uint64]*remoteConnection
	games    map[string]*placedGame
	// unplaced holds the games of a runtime that no node has.
	unplaced []*placedGame
	byOwner  map[*peer]map[*placedGame]struct{}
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
			m.takingHall = false
			if err == nil {
				m.holder = h
				m.log.Info("this node holds the hall", "rooms", len(h.games))
				m.broadcast(m.heartbeat())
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
	owners, err = m.store.Owners()
	if err != nil {
		return nil, nil, err
	}
	h = &holder{
		member: m, epoch: epoch, remotes: map[*peer]map[uint64]*remoteConnection{},
		games: map[string]*placedGame{}, byOwner: map[*peer]map[*placedGame]struct{}{},
	}
	h.hall = m.node.Front.NewHall(data)
	if err := h.hall.Start(h); err != nil {
		h.hall.Close()
		return nil, nil, err
	}
	return h, owners, nil
}

func (h *holder) closing() bool { return errors.Is(h.hall.Healthy(), keeper.ErrClosed) }

func (h *holder) receive(from *peer, msg *message) {
	r := h.remotes[from][msg.ID]
	switch msg.Kind {
	case kindAdmit, kindReadmit:
		h.admit(from, msg)
	case kindDisconnect:
		if r != nil {
			h.dismiss(r)
		}
	case kindSweepConnections:
		for id, r := range h.remotes[from] {
			if id <= msg.ID {
				h.dismiss(r)
			}
		}
	case kindRequest:
		if msg.Status != nil {
			h.onStatus(from, msg)
		}
		if r == nil {
			from.reply(msg, failure(errLost))
		} else {
			go func() { from.reply(msg, h.serve(r, msg)) }() // a socket has one at a time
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

// failure also logs an error of the store that no outage explains.
func (h *holder) failure(err error) *message {
	reply := failure(err)
	if reply.Error == errNoStore && !store.IsAway(err) {
		h.member.log.Error("a request failed", "error", err)
	}
	return reply
}

func (h *holder) forget(p *peer) {
	for _, r := range h.remotes[p] {
		h.dismiss(r)
	}
	delete(h.remotes, p)
	for g := range h.byOwner[p] {
		g.place()
	}
	delete(h.byOwner, p)
}
