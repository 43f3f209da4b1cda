// Package cluster makes several servers one, over PostgreSQL and NATS.
//
// Every node has three parts. Its edge has sockets, passes their moves to the
// owners of their games, and passes the rest to the hall. Its owner runs the games
// that it has claimed. And on one node the holder has the hall, and says which
// node should claim which game.
//
// PostgreSQL alone decides who may write. What the nodes know of each other can be
// rebuilt: after a lost message, or a move of the hall, each announces all of it again.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// Settings say how a node reaches the others. Begin from DefaultSettings.
type Settings struct {
	NATS      string        `name:"nats" placeholder:"URL" help:"Join the nodes that share this NATS and the postgres:// store. Commas part several URLs."`
	NATSCA    string        `name:"nats-ca" placeholder:"FILE" help:"Certificates to trust for NATS, in place of the system's."`
	NATSCert  string        `name:"nats-cert" placeholder:"FILE" and:"nats-cert" help:"A certificate to show to NATS."`
	NATSKey   string        `name:"nats-key" placeholder:"FILE" and:"nats-cert" help:"Its private key."`
	NATSCreds string        `name:"nats-creds" placeholder:"FILE" help:"A NATS credentials file."`
	NodeName  string        `placeholder:"NAME" help:"What logs and the admin page call this node. Without it, its host name and port."`
	Lease     time.Duration `help:"Silence after which other nodes take this one's games."`

	// runtimesBehind lets a test stand a node in for an older release.
	runtimesBehind int
}

func (s Settings) runtime() int { return game.Runtime - s.runtimesBehind }

// DefaultSettings lack only NATS and NodeName.
func DefaultSettings() Settings { return Settings{Lease: 5 * time.Second} }

// Node is one server of a cluster, and a server.Hall. It is safe for concurrent use.
type Node struct {
	// Front has accounts, records and rules. Give it to server.NewNode.
	Front *engine.Front

	settings Settings
	log      *slog.Logger
	store    *store.Shared
	bus      *nats.Conn
	// member is replaced whenever the node has been evicted and joins again.
	member atomic.Pointer[member]

	ctx       context.Context
	stop      context.CancelFunc
	stopped   chan struct{}
	closeOnce sync.Once
}

const retryPause = 200 * time.Millisecond

func unavailable(message string) *engine.Refusal {
	return &engine.Refusal{Code: scheduler.ErrUnavailable.Code, Message: message}
}

var (
	errNoBus   = unavailable("play is paused while NATS is away; it will resume by itself")
	errNoStore = unavailable("play is paused while PostgreSQL is away; it will resume by itself")
	errNoHall  = unavailable("no node that holds the hall can be reached")
	errLeaving = unavailable("this node is leaving the cluster")
	errEnded   = unavailable("the connection has ended")
	errLost    = unavailable("the node that had that request did not answer; it may or may not have been done")
)

func isUnavailable(err error) bool {
	refusal, ok := errors.AsType[*engine.Refusal](err)
	return ok && refusal.Code == scheduler.ErrUnavailable.Code
}

// Open joins the cluster of the store that config.Data names.
func Open(config engine.Config, settings Settings) (_ *Node, err error) {
	if config.Dev {
		return nil, errors.New("dev runs on one node; leave --nats out")
	}
	if settings.Lease < time.Second {
		return nil, errors.New("--lease must be at least 1s")
	}
	n := &Node{settings: settings, log: config.Logger, stopped: make(chan struct{})}
	n.store, err = store.OpenShared(config.Data, settings.Lease)
	if err != nil {
		return nil, err
	}
	n.Front, err = engine.OpenFront(config, n.store.Store, func(userID string) error { return recheck(n, userID) })
	if err != nil {
		return nil, err
	}
	if err := n.Front.Start(false); err != nil {
		return nil, errors.Join(err, n.Front.Close())
	}
	n.bus, err = connectBus(settings, n.log)
	if err != nil {
		return nil, errors.Join(err, n.Front.Close())
	}
	n.ctx, n.stop = context.WithCancel(context.Background())
	if err := n.join(); err != nil {
		n.stop()
		n.bus.Close()
		return nil, errors.Join(fmt.Errorf("cannot join the cluster: %w", err), n.Front.Close())
	}
	n.Front.OnReworded(func(games []byte) {
		m := n.member.Load()
		m.post(func() { m.edge.tellReworded(games) })
	})
	go n.keepJoined()
	return n, nil
}

// keepJoined keeps the node a member until it closes.
func (n *Node) keepJoined() {
	defer close(n.stopped)
	for {
		m := n.member.Load()
		select {
		case <-n.ctx.Done():
			m.leave()
			return
		case <-m.evicted:
		}
		n.log.Warn("this node's lease lapsed, and others have taken its games; it joins again")
		m.leave()
		for n.join() != nil {
			select {
			case <-time.After(retryPause):
			case <-n.ctx.Done():
				return
			}
		}
	}
}

// Close hands the node's games, and the hall if it has it, to the others, and then
// closes its connections.
func (n *Node) Close() (err error) {
	n.closeOnce.Do(func() {
		n.stop()
		<-n.stopped
		n.bus.Close()
		err = n.Front.Close()
	})
	return err
}

// Healthy returns nil when the node takes players and moves, or else why not.
func (n *Node) Healthy() error {
	m := n.member.Load()
	if err := m.serving(); err != nil {
		return err
	}
	// A hall that is only moving keeps requests waiting, and refuses none.
	if m.since(&m.hallHeardAt) > m.hallTimeout() {
		return errNoHall
	}
	return nil
}
