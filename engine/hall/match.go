package hall

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/moonhall/moonhall/wire"
)

const (
	// The ratings in a group may differ by this much at first. The allowed gap grows with the time that its
	// oldest ticket has waited.
	matchSpread          = 100
	matchSpreadPerSecond = 20
	// matchRetryPause is the wait when the server has no room for a match.
	matchRetryPause = 2 * time.Second
	// maxClashes bounds the tickets that the search for one group passes over because of blocks.
	maxClashes = 256
)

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
		group, at := p.soonestGroup()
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

func (p *pool) soonestGroup() (soonest []*ticket, at time.Time) {
	group := make([]*ticket, p.Players)
	for i := 0; i+p.Players <= len(p.tickets); i++ {
		group[0] = p.tickets[i]
		if !fillGroup(group, 1, p.tickets[i+1:], new(maxClashes)) {
			continue
		}
		oldest := slices.MinFunc(group, func(a, b *ticket) int { return cmp.Compare(a.Since, b.Since) })
		excess := max(0, group[len(group)-1].Rating-group[0].Rating-matchSpread)
		due := time.UnixMilli(oldest.Since).Add(time.Duration(math.Ceil(excess / matchSpreadPerSecond * float64(time.Second))))
		if soonest == nil || due.Before(at) {
			soonest, at = slices.Clone(group), due
		}
	}
	return soonest, at
}

// fillGroup fills the rest of a group with the first candidates among whom nobody has blocked another.
func fillGroup(group []*ticket, filled int, candidates []*ticket, clashesLeft *int) bool {
	for i := 0; filled < len(group) && len(candidates)-i >= len(group)-filled && *clashesLeft > 0; i++ {
		group[filled] = candidates[i]
		if slices.ContainsFunc(group[:filled], func(t *ticket) bool { return t.user.avoids(candidates[i].user) }) {
			*clashesLeft--
		} else if fillGroup(group, filled+1, candidates[i+1:], clashesLeft) {
			return true
		}
	}
	return filled == len(group)
}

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
