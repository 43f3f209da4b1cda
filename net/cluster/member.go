package cluster

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler/mailbox"
)

// maxBacklog is how many packets may wait for the loop.
const maxBacklog = 4096

// member is a node from its joining to its leaving or eviction. Nothing of it
// outlasts that, so nothing stale can act under a later membership.
//
// One goroutine, the loop, does all of its work, and never waits for the store.
// Others post to it.
type member struct {
	node         *Node
	id           string
	log          *slog.Logger
	store        *store.Node
	subscription *nats.Subscription

	mailbox *mailbox.Mailbox[func()]
	backlog chan struct{}
	stopped chan struct{}

	// leaving ends the work on the store, which background counts.
	leaving      context.Context
	startLeaving context.CancelFunc
	background   sync.WaitGroup
	renewNow     mailbox.Signal
	evicted      chan struct{}

	// The times are durations since startedAt.
	startedAt              time.Time
	renewedAt, hallHeardAt atomic.Int64
	storeAway, evicting    atomic.Bool

	// The rest belongs to the loop.
	done, hasLeft, takingHall bool
	lastID                    uint64
	peers                     map[string]*peer
	hall                      *peer // nil while it moves
	hallEpoch                 int64
	hallRequests              []hallRequest
	edge                      *edge
	owner                     *owner
	holder                    *holder // nil unless this node holds the hall
}

func (n *Node) join() (err error) {
	m := &member{
		node: n, id: store.NewID(), log: n.log, startedAt: time.Now(), peers: map[string]*peer{},
		mailbox: mailbox.New[func()](), backlog: make(chan struct{}, maxBacklog), stopped: make(chan struct{}),
		renewNow: mailbox.NewSignal(), evicted: make(chan struct{}),
	}
	// It listens before the others can find it.
	m.subscription, err = n.bus.Subscribe(n.subject(m.id, "*"), m.onPacket)
	if err != nil {
		return err
	}
	err = n.bus.FlushTimeout(n.settings.Lease)
	if err == nil {
		m.store, err = n.store.Join(m.id, n.settings.NodeName)
	}
	if err != nil {
		close(m.stopped)
		_ = m.subscription.Unsubscribe() // fails only once the bus is closed
		return err
	}
	m.leaving, m.startLeaving = context.WithCancel(context.Background())
	m.edge, m.owner = newEdge(m), newOwner(m)
	n.member.Store(m)
	go m.loop()
	m.background.Go(m.keepLease)
	n.log.Info("joined the cluster", "node", n.settings.NodeName)
	return nil
}

func (m *member) loop() {
	defer close(m.stopped)
	beat := time.NewTicker(m.beat())
	defer beat.Stop()
	for !m.done {
		if m.mailbox.Wait(beat.C, nil) == mailbox.Alarm {
			m.onBeat()
		}
		for _, work := range m.mailbox.Take() {
			work()
		}
	}
}

// post never waits. Work from one goroutine is done in order.
func (m *member) post(work func()) { m.mailbox.Post(work) }

// do is post that returns when the work is done, or never will be.
func (m *member) do(work func()) {
	done := make(chan struct{})
	m.post(func() { work(); close(done) })
	select {
	case <-done:
	case <-m.stopped:
	}
}

func (m *member) nextID() uint64 {
	m.lastID++
	return m.lastID
}

func (m *member) broadcast(msg *message) {
	for _, p := range m.peers {
		p.send(msg)
	}
}

// leave commits and sends what is under way, and only then frees the games and
// the hall, so that their next owners begin where this one ended.
func (m *member) leave() {
	m.startLeaving()
	m.do(func() { m.broadcast(m.heartbeat()) }) // from here on, the loop starts no background work
	m.background.Wait()
	if m.holder != nil { // which only background work sets
		m.holder.hall.Close()
	}
	m.owner.games.Close()
	m.flush()
	if err := m.store.Leave(); err != nil {
		m.log.Warn("cannot hand this node's games over; others take them when its lease lapses", "error", err)
	}
	m.do(func() {
		m.broadcast(&message{Kind: kindGone})
		m.hasLeft = true
	})
	m.flush()
	m.do(func() {
		m.edge.dropConnections()
		m.done = true
	})
	<-m.stopped
	_ = m.subscription.Unsubscribe() // fails only once the bus is closed
}

// flush returns once NATS has all that was posted, unless it is away.
func (m *member) flush() {
	m.do(func() {})
	if bus := m.node.bus; bus.IsConnected() {
		_ = bus.FlushTimeout(time.Second) // the next owner sends again what is lost
	}
}
