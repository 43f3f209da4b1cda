package cluster

import (
	"errors"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/engine/store"
)

const beatsPerLease = 5

func (m *member) lease() time.Duration { return m.node.settings.Lease }

// beat also bounds how late an outage is noticed, so a long lease does not slow it.
func (m *member) beat() time.Duration { return min(m.lease()/beatsPerLease, time.Second) }

// maxSilence is how long a healthy node may go unheard.
func (m *member) maxSilence() time.Duration { return m.beat() * 5 / 4 }

func (m *member) since(moment *atomic.Int64) time.Duration {
	return time.Since(m.startedAt) - time.Duration(moment.Load())
}

func (m *member) lapsed() bool { return m.since(&m.renewedAt) > m.lease() }

// connected returns nil if the node has both services, and with them its lease.
func (m *member) connected() error {
	switch {
	case !m.node.bus.IsConnected():
		return errNoBus
	case m.storeAway.Load() || m.lapsed():
		return errNoStore
	}
	return nil
}

func (m *member) serving() error {
	if m.leaving.Err() != nil {
		return errLeaving
	}
	if err := m.connected(); err != nil {
		return err
	}
	if m.owner.games.Paused() {
		return errNoStore
	}
	return nil
}

// keepLease renews the lease once a beat, and evicts the nodes that have not.
// A node without NATS can serve nobody, so it lets its lease lapse.
func (m *member) keepLease() {
	steadySince := time.Now()
	for {
		began, wait := time.Now(), m.beat()
		if m.connected() != nil {
			steadySince = began
		}
		members, err := m.renew(began)
		switch {
		case errors.Is(err, store.ErrDeposed):
			close(m.evicted)
			return
		case err != nil:
			wait = min(wait, retryPause)
		default:
			m.post(func() { m.onRoster(members, began) })
			// After an outage every lease is over. Each node gets as long again to come back.
			if time.Since(steadySince) >= m.lease() && slices.ContainsFunc(members, func(m store.Member) bool { return m.Lapsed }) {
				m.evictLapsed()
			}
		}
		select {
		case <-time.After(wait):
		case <-m.renewNow:
		case <-m.leaving.Done():
			return
		}
	}
}

func (m *member) renew(began time.Time) ([]store.Member, error) {
	if !m.node.bus.IsConnected() {
		return nil, errNoBus
	}
	members, err := m.store.Renew()
	if err == nil {
		m.renewedAt.Store(int64(began.Sub(m.startedAt)))
	}
	switch wasAway := m.storeAway.Swap(err != nil); {
	case err != nil && !wasAway && !errors.Is(err, store.ErrDeposed):
		m.log.Error("PostgreSQL is away; play is paused", "error", err)
	case err == nil && wasAway:
		m.log.Info("PostgreSQL is back")
	}
	return members, err
}

// evictLapsed may wait for the rows of a frozen node, so renewals go on beside it.
func (m *member) evictLapsed() {
	if !m.evicting.CompareAndSwap(false, true) {
		return
	}
	m.background.Go(func() {
		defer m.evicting.Store(false)
		names, err := m.store.EvictLapsed()
		if err != nil {
			m.log.Error("cannot evict the nodes whose leases have lapsed", "error", err)
		} else if len(names) > 0 {
			m.log.Warn("evicted the nodes whose leases had lapsed", "nodes", names)
			m.renewNow.Raise()
		}
	})
}

// onRoster gets the nodes as they were at some time after readAt.
func (m *member) onRoster(members []store.Member, readAt time.Time) {
	for _, p := range m.peers {
		if p.metAt.Before(readAt) && !slices.ContainsFunc(members, func(other store.Member) bool { return other.ID == p.id }) {
			m.forget(p)
		}
	}
	heldByOther := false
	for _, other := range members {
		m.peer(other.ID)
		heldByOther = heldByOther || other.HoldsHall && other.ID != m.id
	}
	if !heldByOther {
		m.takeHall()
	}
}

func (m *member) onBeat() {
	m.broadcast(m.heartbeat())
	m.owner.games.Checkpoint()
	m.owner.claimSleeping()
	m.expireHallRequests()
	if silence := m.since(&m.hallHeardAt); m.hall == nil || silence > m.maxSilence() {
		m.owner.games.Unreachable(silence) // nobody can connect without the hall
	}
	if m.holder != nil {
		m.holder.retryUnplaced()
	}
	if err := m.connected(); err != nil {
		for _, p := range m.peers {
			p.failCalls(err)
		}
	}
	if m.lapsed() {
		m.edge.dropConnections() // another node may be able to serve them
	}
	m.edge.onBeat()
}

func (m *member) heartbeat() *message {
	now := &heartbeat{
		Name: m.node.settings.NodeName, Serving: m.serving() == nil, Threads: runtime.GOMAXPROCS(0), Connections: len(m.edge.connections),
		Runtime: m.node.settings.runtime(),
	}
	if m.holder != nil && m.leaving.Err() == nil {
		now.Hall, now.Stats = m.holder.epoch, m.holder.hall.Stats()
	}
	return &message{Kind: kindHeartbeat, Heartbeat: now}
}

func (m *member) onHeartbeat(from *peer, now *heartbeat) {
	from.heartbeat, from.heardAt = *now, time.Now()
	switch {
	case now.Hall > m.hallEpoch:
		if m.hall != nil && m.hall != from {
			m.forget(m.hall) // a node loses the hall only with its lease
		}
		m.hall, m.hallEpoch = from, now.Hall
		m.announceToHall()
		m.sendHallRequests()
	case now.Hall == 0 && from == m.hall:
		m.hall = nil // it is leaving
	}
	if from == m.hall {
		m.hallHeardAt.Store(int64(time.Since(m.startedAt)))
	}
}

// serves says whether a peer is fit for more work.
func (p *peer) serves() bool {
	return p.heartbeat.Serving && time.Since(p.heardAt) < p.member.lease()/2
}
