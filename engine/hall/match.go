package hall

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/hall/matching"
	"github.com/moonhall/moonhall/wire"
)

// matchRetryPause is the wait when the server has no room for a match.
const matchRetryPause = 2 * time.Second

// pool holds the tickets of one queue that can be matched now, by rating.
type pool struct {
	wire.Queue
	tickets []*ticket
	timer   *timer
}

func (h *Hall) enterPool(t *ticket) {
	p := h.pools[t.Queue]
	if p == nil {
		p = &pool{Queue: t.Queue}
		h.pools[t.Queue] = p
	}
	// Behind its equals, so that they go first.
	index, _ := slices.BinarySearchFunc(p.tickets, t.Rating, func(other *ticket, rating float64) int {
		return cmp.Or(cmp.Compare(other.Rating, rating), -1)
	})
	p.tickets = slices.Insert(p.tickets, index, t)
	h.match(p)
}

// leavePool leaves the pool's timer as it is: with fewer tickets, no match comes sooner.
func (h *Hall) leavePool(t *ticket) {
	p := h.pools[t.Queue]
	if p == nil {
		return
	}
	p.tickets = without(p.tickets, t)
	if len(p.tickets) == 0 {
		h.stop(&p.timer)
		delete(h.pools, p.Queue)
	}
}

// match seats every group that is close enough, and sets the pool's timer for
// when the next will be.
func (h *Hall) match(p *pool) {
	for len(p.tickets) >= p.Players {
		group, at := matching.Soonest(p.tickets, p.Players)
		if group == nil { // until a ticket comes or a block ends
			return
		}
		if !at.After(h.now) && !h.seatGroup(p, group) {
			at = h.now.Add(matchRetryPause)
		}
		if at.After(h.now) {
			h.at(&p.timer, at, func() { h.match(p) })
			return
		}
	}
}

// Terms is matching.Ticket's.
func (t *ticket) Terms() (rating float64, since int64) { return t.Rating, t.Since }

// Avoids is matching.Ticket's.
func (t *ticket) Avoids(other *ticket) bool { return t.user.avoids(other.user) }

func (h *Hall) seatGroup(p *pool, group []*ticket) bool {
	rules := h.games[p.Game]
	if rules == nil || rules.Info.Players.Check(p.Players) != nil || checkTurn(rules, p.TurnSeconds) != nil || h.checkServerCap() != nil {
		return false
	}
	rand.New(h.random).Shuffle(len(group), func(i, j int) { group[i], group[j] = group[j], group[i] })
	r := &room{SavedRoom: SavedRoom{ID: h.config.NewID(), Game: p.Game, Host: group[0].user.ID, SeatCount: p.Players, TurnSeconds: p.TurnSeconds}}
	h.adoptRules(r, rules)
	h.addRoom(r, wire.Waiting)
	for _, t := range group {
		u := t.user
		h.seat(u, r)
		h.unqueue(t)
		if u.online && u.place == nil && u.liveTicket() == nil { // a daily match interrupts nobody
			h.move(u, r)
		}
	}
	r.matched = true
	h.saveOrStart(r)
	return true
}
