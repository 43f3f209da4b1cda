package engine

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
)

const (
	// A group's ratings may lie this far apart at once, and further the longer
	// its most patient member has waited.
	matchSpread          = 100
	matchSpreadPerSecond = 20
	// matchRetryPause is the wait when the server has no room for a match.
	matchRetryPause = 2 * time.Second
)

type poolKey struct {
	game    string
	players int
}

// pool holds those who wait for one game with one number of players, by rating.
type pool struct {
	poolKey
	tickets []*ticket
	timer   *time.Timer
}

type ticket struct {
	member *member
	pool   *pool
	rating float64
	since  time.Time
}

// Queue waits for a game of so many players, or with 0 the fewest that it allows.
// The user leaves their room. The game begins by itself.
func (s *Session) Queue(gameID string, players int) error {
	rules, err := s.engine.library.find(gameID)
	if err != nil {
		return err
	}
	key := poolKey{gameID, cmp.Or(players, rules.Info.Players.Min)}
	if err := rules.Info.Players.Check(key.players); err != nil {
		return refuse(game.CodeInvalid, "%v", err)
	}
	rating, err := s.engine.store.Rating(s.caller.ID, gameID)
	if err != nil {
		return err
	}
	return s.update(func(e *Engine, m *member) error {
		if err := m.checkFree(); err != nil || m.ticket != nil && m.ticket.pool.poolKey == key {
			return err
		}
		e.leave(m, "left")
		e.unqueue(m)
		e.enqueue(m, key, rating, time.Now())
		return nil
	})
}

func (e *Engine) enqueue(m *member, key poolKey, rating float64, since time.Time) {
	p := e.pools[key]
	if p == nil {
		p = &pool{poolKey: key}
		e.pools[key] = p
	}
	m.ticket = &ticket{member: m, pool: p, rating: rating, since: since}
	// Behind its equals, so that they go first.
	index, _ := slices.BinarySearchFunc(p.tickets, rating, func(t *ticket, rating float64) int {
		return cmp.Or(cmp.Compare(t.rating, rating), -1)
	})
	p.tickets = slices.Insert(p.tickets, index, m.ticket)
	e.match(p)
}

// Unqueue stops waiting. It is refused if the user was matched first.
func (s *Session) Unqueue() error {
	return s.update(func(e *Engine, m *member) error {
		if m.ticket == nil {
			return refuse(CodeConflict, "you are not in a queue")
		}
		e.unqueue(m)
		return nil
	})
}

// unqueue leaves the pool's timer as it is: with fewer tickets, no match comes sooner.
func (e *Engine) unqueue(m *member) {
	if m.ticket == nil {
		return
	}
	p := m.ticket.pool
	p.tickets = slices.DeleteFunc(p.tickets, func(t *ticket) bool { return t == m.ticket })
	if m.ticket = nil; len(p.tickets) == 0 {
		stopTimer(&p.timer)
		delete(e.pools, p.poolKey)
	}
}

// match seats every group that is close enough, and sets the pool's timer for
// when the next will be.
func (e *Engine) match(p *pool) {
	for len(p.tickets) >= p.players {
		group, at := p.soonestGroup()
		wait := time.Until(at)
		if wait <= 0 && !e.seatGroup(p, group) {
			wait = matchRetryPause
		}
		if wait > 0 {
			e.after(&p.timer, wait, func() { e.match(p) })
			return
		}
	}
}

func (p *pool) soonestGroup() (soonest []*ticket, at time.Time) {
	for i := 0; i+p.players <= len(p.tickets); i++ {
		group := p.tickets[i : i+p.players]
		oldest := slices.MinFunc(group, func(a, b *ticket) int { return a.since.Compare(b.since) })
		excess := max(0, group[len(group)-1].rating-group[0].rating-matchSpread)
		due := oldest.since.Add(time.Duration(math.Ceil(excess / matchSpreadPerSecond * float64(time.Second))))
		if soonest == nil || due.Before(at) {
			soonest, at = group, due
		}
	}
	return slices.Clone(soonest), at
}

func (e *Engine) seatGroup(p *pool, group []*ticket) bool {
	rules := e.library.all()[p.game]
	if rules == nil || rules.Info.Players.Check(p.players) != nil || len(e.rooms) >= e.config.Hall.MaxRooms {
		return false
	}
	rand.Shuffle(len(group), func(i, j int) { group[i], group[j] = group[j], group[i] })
	r := &room{Room: store.Room{ID: store.NewID(), Game: p.game, Host: group[0].member.ID, SeatCount: p.players}}
	e.adoptRules(r, rules)
	e.addRoom(r, Waiting)
	for _, t := range group {
		e.seat(t.member, r)
	}
	if e.beginGame(r) != nil { // the rules have changed this very moment
		e.saveRoom(r)
	}
	return true
}
