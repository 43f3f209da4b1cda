package hall

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

const (
	// A group's ratings may lie this far apart at once, and further the longer
	// its most patient member has waited.
	matchSpread          = 100
	matchSpreadPerSecond = 20
	// matchRetryPause is the wait when the server has no room for a match.
	matchRetryPause = 2 * time.Second
)

// Ticket is a user's place in a queue.
type Ticket struct {
	Game    string
	Players int
	Rating  float64
	Since   time.Time
}

type poolKey struct {
	game    string
	players int
}

func (t Ticket) key() poolKey { return poolKey{t.Game, t.Players} }

type ticket struct {
	Ticket
	user *user
}

// pool holds those who wait for one game with one number of players, by rating.
type pool struct {
	poolKey
	tickets []*ticket
	timer   *timer
}

// TicketOf gives nil for a user who is in no queue.
func (h *Hall) TicketOf(userID string) *Ticket {
	if u := h.users[userID]; u != nil && u.ticket != nil {
		return &u.ticket.Ticket
	}
	return nil
}

// queue waits for a game of so many players, or of the fewest that it allows.
func (h *Hall) queue(u *user, request Request) error {
	rules, err := h.findGame(request.Game)
	if err != nil {
		return err
	}
	wanted := Ticket{Game: request.Game, Players: cmp.Or(request.Players, rules.Info.Players.Min), Rating: request.Rating, Since: h.now}
	if err := rules.Info.Players.Check(wanted.Players); err != nil {
		return refuse(game.CodeInvalid, "%v", err)
	}
	if err := u.checkFree(); err != nil || u.ticket != nil && u.ticket.key() == wanted.key() {
		return err
	}
	h.moveOn(u)
	h.unqueue(u)
	h.enqueue(u, wanted)
	return nil
}

func (h *Hall) enqueue(u *user, wanted Ticket) {
	p := h.pools[wanted.key()]
	if p == nil {
		p = &pool{poolKey: wanted.key()}
		h.pools[p.poolKey] = p
	}
	u.ticket = &ticket{wanted, u}
	// Behind its equals, so that they go first.
	index, _ := slices.BinarySearchFunc(p.tickets, wanted.Rating, func(t *ticket, rating float64) int {
		return cmp.Or(cmp.Compare(t.Rating, rating), -1)
	})
	p.tickets = slices.Insert(p.tickets, index, u.ticket)
	h.match(p)
}

// unqueue leaves the pool's timer as it is: with fewer tickets, no match comes sooner.
func (h *Hall) unqueue(u *user) {
	if u.ticket == nil {
		return
	}
	p := h.pools[u.ticket.key()]
	if p.tickets, u.ticket = without(p.tickets, u.ticket), nil; len(p.tickets) == 0 {
		h.stop(&p.timer)
		delete(h.pools, p.poolKey)
	}
}

// match seats every group that is close enough, and sets the pool's timer for
// when the next will be.
func (h *Hall) match(p *pool) {
	for len(p.tickets) >= p.players {
		group, at := p.soonestGroup()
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
	for i := 0; i+p.players <= len(p.tickets); i++ {
		group := p.tickets[i : i+p.players]
		oldest := slices.MinFunc(group, func(a, b *ticket) int { return a.Since.Compare(b.Since) })
		excess := max(0, group[len(group)-1].Rating-group[0].Rating-matchSpread)
		due := oldest.Since.Add(time.Duration(math.Ceil(excess / matchSpreadPerSecond * float64(time.Second))))
		if soonest == nil || due.Before(at) {
			soonest, at = group, due
		}
	}
	return slices.Clone(soonest), at
}

func (h *Hall) seatGroup(p *pool, group []*ticket) bool {
	rules := h.games[p.game]
	if rules == nil || rules.Info.Players.Check(p.players) != nil || len(h.rooms) >= h.config.MaxRooms {
		return false
	}
	rand.New(h.random).Shuffle(len(group), func(i, j int) { group[i], group[j] = group[j], group[i] })
	r := &room{SavedRoom: SavedRoom{ID: h.config.NewID(), Game: p.game, Host: group[0].user.ID, SeatCount: p.players}}
	h.adoptRules(r, rules)
	h.addRoom(r, wire.Waiting)
	for _, t := range group {
		h.seat(t.user, r)
	}
	_ = h.beginGame(r) // what could refuse it was checked above
	return true
}
