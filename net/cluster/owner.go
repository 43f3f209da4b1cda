package cluster

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// owner is the part of a node that runs games.
type owner struct {
	member *member
	games  *scheduler.Scheduler

	// The rest belongs to the loop.
	owned              map[string]*ownedGame
	viewers            map[*peer]map[uint64]*viewer
	toClaim, toRelease []string
	// syncingClaims says that claims or releases are with the store.
	syncingClaims bool
	// claimingSleepers says that claimSleeping is under way.
	claimingSleepers atomic.Bool
}

// viewer is an edge's view of a game here, and its scheduler.Remote.
type viewer struct {
	edge     *peer
	id       uint64
	seat     int
	game     *ownedGame
	attached *scheduler.Viewer // nil until the game starts
	// queued is work that waits while unconfirmed earlier viewers of the seat are pinged.
	queued      []func()
	unconfirmed int
}

// pingTimeout is how long an edge gets to show that it is alive, when one of its
// players has connected through another.
const pingTimeout = 250 * time.Millisecond

// replace holds v back until old's edge has answered a ping, or old has been cut for want of an answer. So
// a player whose node died gets their time back at once, and need not wait for that node's eviction.
func (v *viewer) replace(old *viewer) {
	v.unconfirmed++
	var once sync.Once
	decide := func(reached bool) {
		once.Do(func() {
			if _, there := v.game.viewers[old]; there && !reached {
				old.cut()
			}
			v.unconfirmed--
			if v.unconfirmed == 0 {
				for _, work := range v.queued {
					v.game.whenStarted(work)
				}
				v.queued = nil
			}
		})
	}
	old.Confirm(decide)
	time.AfterFunc(pingTimeout, func() { v.edge.member.post(func() { decide(false) }) })
}

// inOrder does work on the room, behind the viewer's earlier work.
func (v *viewer) inOrder(work func()) {
	if v.unconfirmed > 0 {
		v.queued = append(v.queued, work)
	} else {
		v.game.whenStarted(work)
	}
}

// Send is scheduler.Sink's.
func (v *viewer) Send(frame []byte) { v.edge.post(&message{Kind: kindFrame, ID: v.id, Body: frame}) }

// Confirm is scheduler.Remote's. The edge's reply comes after any answers that it has passed on.
func (v *viewer) Confirm(done func(reached bool)) {
	m := v.edge.member
	m.post(func() {
		if m.peers[v.edge.id] != v.edge {
			done(false)
			return
		}
		// An older release refuses a ping, which also shows that it is alive.
		v.edge.call(&message{Kind: kindPing}, func(reply *message) { done(reply.Kind == kindReply) })
	})
}

func newOwner(m *member) *owner {
	o := &owner{member: m, owned: map[string]*ownedGame{}, viewers: map[*peer]map[uint64]*viewer{}}
	o.games = m.node.Front.NewScheduler(o, 0, o.tableOf)
	return o
}

func (o *owner) tableOf(gameID string) (table engine.Table) {
	o.member.do(func() {
		if g := o.owned[gameID]; g != nil && !g.closing {
			table = g.orders.Table
		}
	})
	return table
}

// Commit is engine.Journal's. Without NATS no player could answer, so it fails,
// and that stops the games' time.
func (o *owner) Commit(clockMillis int64, writes []scheduler.Write) error {
	m := o.member
	if err := m.connected(); err != nil {
		return err
	}
	err := m.store.Commit(clockMillis, writes)
	if fenced, ok := errors.AsType[scheduler.Fenced](err); ok {
		m.post(func() {
			for claim := range fenced {
				if g := o.owned[claim.Game]; g != nil && g.epoch == claim.Epoch {
					m.log.Warn("a game's write was fenced; its memory here is dropped", "id", g.id)
					g.release()
				}
			}
		})
	}
	return err
}

// Packed is engine.Journal's.
func (o *owner) Packed(gameID string) (game.Record, int64, error) {
	return o.member.store.Packed(gameID)
}

func (o *owner) receive(from *peer, msg *message) {
	reply := func(err error) { from.reply(msg, failure(err)) }
	g, v := o.owned[msg.Game], o.viewers[from][msg.ID]
	switch {
	case msg.Kind == kindRun:
		if from == o.member.hall {
			o.applyOrders(msg.Game, *msg.Orders)
		}
	case msg.Kind == kindSweepViews:
		for id, v := range o.viewers[from] {
			if id <= msg.ID {
				v.detach()
			}
		}
	case msg.Kind == kindAttach && g.isOpen():
		g.attach(&viewer{edge: from, id: msg.ID, seat: msg.Seat, game: g})
	case msg.Kind == kindWake && g.isOpen():
		g.whenStarted(func() { g.room.Wake(msg.Name, msg.Body, reply) })
	case msg.Kind == kindTurns && g.isOpen():
		g.whenStarted(func() {
			ask := g.room.Turns
			if msg.Wake {
				ask = g.room.WakeForTurns
			}
			ask(func(turns []scheduler.Turn, awake bool) {
				answer := &message{}
				if awake {
					answer.Status = &status{Turns: turns}
				}
				from.reply(msg, answer)
			})
		})
	case msg.Kind == kindSleeps && g.isOpen():
		g.whenStarted(func() { g.room.SleepsFor(func(millis int64) { from.reply(msg, &message{Millis: millis}) }) })
	case msg.Kind == kindHearers && g.isOpen():
		g.whenStarted(func() {
			g.room.Hearers(msg.Seat, msg.Name, func(hearers []int, err error) {
				answer := failure(err)
				answer.Seats = hearers
				from.reply(msg, answer)
			})
		})
	case v != nil:
		v.receive(msg, reply)
	case msg.Call != 0:
		reply(scheduler.ErrUnavailable) // the game has moved
	}
}

func (v *viewer) receive(msg *message, reply func(error)) {
	if msg.Kind == kindDetach && msg.Cut {
		v.cut()
		return
	} else if msg.Kind == kindDetach {
		v.detach()
		return
	}
	v.inOrder(func() {
		switch msg.Kind {
		case kindAnswer:
			v.attached.Answer(msg.Name, msg.Body, msg.Pass, reply)
		case kindAct:
			v.attached.Act(msg.Name, msg.Body, reply)
		case kindUndo:
			v.attached.Undo(reply)
		case kindPassTo:
			v.attached.PassTo(msg.Seat, reply)
		}
	})
}

func (v *viewer) detach() { v.drop(func() { v.attached.Detach() }) }

// cut is detach for a connection that its edge has lost through no fault of the player's.
func (v *viewer) cut() {
	silence := time.Since(v.edge.heardAt)
	v.drop(func() { v.attached.Cut(silence) })
}

func (v *viewer) drop(detach func()) {
	delete(v.game.owner.viewers[v.edge], v.id)
	delete(v.game.viewers, v)
	v.inOrder(detach)
}

func (o *owner) announceGames() {
	for _, g := range o.owned {
		g.report()
	}
}

func (o *owner) forget(edge *peer) {
	for _, v := range o.viewers[edge] {
		v.cut()
	}
	delete(o.viewers, edge)
}
