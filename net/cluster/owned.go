package cluster

import (
	"errors"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// viewerWait is how long a new game waits for its viewers to attach. One who is
// later gets the whole view, but not the events of the first step.
const viewerWait = time.Second

// ownedGame is a game from the hall's first orders to the end of its release. It is
// claimed, then started, then closed, then released.
type ownedGame struct {
	owner  *owner
	id     string
	orders orders
	claim  store.Claimed
	epoch  int64           // 0 until it is claimed
	room   *scheduler.Room // nil until it is started
	// deferred waits for the start.
	deferred           []func()
	closing, releasing bool
	// left, latecomers and vacations list those of the orders that the room has been told of.
	left       []int
	latecomers []scheduler.Latecomer
	vacations  []scheduler.Vacation
	status     *status
	viewers    map[*viewer]struct{}
}

func (o *owner) applyOrders(gameID string, given orders) {
	g := o.owned[gameID]
	switch {
	case g == nil && given.Close && !given.Abandon:
		o.member.sendToHall(&message{Kind: kindStopped, Game: gameID})
	case g == nil:
		o.owned[gameID] = &ownedGame{owner: o, id: gameID, orders: given, viewers: map[*viewer]struct{}{}}
		o.toClaim = append(o.toClaim, gameID)
		o.syncClaims()
	case !g.closing:
		given.Viewers, given.Slept = g.orders.Viewers, g.orders.Slept
		if given.Table.GameID == "" { // from a hall that does not know the game
			given.Table = g.orders.Table
		}
		g.orders = given
		g.report()
		g.advance()
	}
}

func (g *ownedGame) onClaimed(claim store.Claimed) {
	g.claim, g.epoch = claim, claim.Epoch
	g.report()
	if g.orders.Viewers > 0 {
		time.AfterFunc(viewerWait, func() {
			g.owner.member.post(func() {
				g.orders.Viewers = 0
				g.advance()
			})
		})
	}
	g.advance()
}

// isOpen says that there is a game, and that it is claimed and not closed.
func (g *ownedGame) isOpen() bool { return g != nil && g.epoch != 0 && !g.closing }

// report tells the hall that the game is here, and how it stands.
func (g *ownedGame) report() {
	if !g.isOpen() {
		return
	}
	m := g.owner.member
	m.sendToHall(&message{Kind: kindRunning, Game: g.id, Node: m.id, Epoch: g.epoch})
	if g.status != nil {
		m.sendToHall(&message{Kind: kindStatus, Game: g.id, Status: g.status})
	}
}

// advance does as much of the orders as can be done now.
func (g *ownedGame) advance() {
	if !g.isOpen() || g.room == nil && len(g.viewers) < g.orders.Viewers && !g.orders.Close {
		return
	}
	if g.room == nil {
		g.start()
	}
	for _, latecomer := range g.orders.Latecomers {
		if !slices.Contains(g.latecomers, latecomer) {
			g.latecomers = append(g.latecomers, latecomer)
			g.room.Join(latecomer)
		}
	}
	for _, vacation := range g.orders.Vacations {
		if !slices.Contains(g.vacations, vacation) {
			g.vacations = append(g.vacations, vacation)
			g.room.NoteVacation(vacation)
		}
	}
	for _, number := range g.orders.Left {
		if !slices.Contains(g.left, number) {
			g.left = append(g.left, number)
			g.room.Leave(number, slices.Contains(g.orders.Removed, number))
		}
	}
	if g.orders.Close {
		g.closing = true
		g.room.Close(g.orders.Abandon)
		g.releaseAfterCommits()
	}
}

func (g *ownedGame) start() {
	g.room = g.owner.games.Adopt(scheduler.Recovered{
		ID: g.id, Seats: len(g.orders.Table.Users), Due: g.claim.Due, Attempts: g.claim.Attempts, Epoch: g.epoch,
		Users: g.orders.Table.Users, Over: g.claim.Over, Runtime: g.orders.Runtime,
		Latecomers: g.orders.Latecomers, Slept: g.orders.Slept,
	}, g)
	g.latecomers = slices.Clone(g.orders.Latecomers)
	for _, work := range g.deferred {
		work()
	}
	g.deferred = nil
}

func (g *ownedGame) whenStarted(work func()) {
	if g.room == nil {
		g.deferred = append(g.deferred, work)
	} else {
		work()
	}
}

func (g *ownedGame) attach(v *viewer) {
	for old := range g.viewers {
		if old.seat == v.seat && v.seat != game.Watcher && old.edge != v.edge {
			v.replace(old)
		}
	}
	viewers := g.owner.viewers
	if viewers[v.edge] == nil {
		viewers[v.edge] = map[uint64]*viewer{}
	}
	viewers[v.edge][v.id], g.viewers[v] = v, struct{}{}
	v.inOrder(func() { v.attached = g.room.Attach(v.seat, v) })
	g.advance()
}

// releaseAfterCommits releases the game once the closed room's last write is committed. To learn when that
// is, it sends the room a request: the refusal comes only after that commit.
func (g *ownedGame) releaseAfterCommits() {
	m := g.owner.member
	if g.releasing {
		return
	}
	g.room.Wake("", nil, func(err error) {
		if errors.Is(err, scheduler.ErrUnavailable) {
			time.AfterFunc(retryPause, func() { m.post(g.releaseAfterCommits) })
		} else {
			m.post(g.release)
		}
	})
}

func (g *ownedGame) release() {
	if g.releasing {
		return
	}
	g.closing, g.releasing = true, true
	for v := range g.viewers {
		v.detach()
	}
	g.owner.toRelease = append(g.owner.toRelease, g.id)
	g.owner.syncClaims()
}

// GameChanged is scheduler.Listener's. An ending is sent to the edges before its
// frames, so that a client can act on it, and to the hall after them.
func (g *ownedGame) GameChanged(changed scheduler.Status, show func()) {
	m, now := g.owner.member, &status{Ending: changed.Ending, SetAside: changed.Rules == nil, Controllers: changed.Controllers, Turns: changed.Turns, Epoch: g.epoch}
	if now.State != game.Playing {
		m.post(func() {
			for v := range g.viewers {
				v.edge.send(&message{Kind: kindEnded, ID: v.id, Status: now})
			}
		})
	}
	show()
	m.post(func() {
		g.status = now
		m.sendToHall(&message{Kind: kindStatus, Game: g.id, Status: now})
	})
}

// GamePrinted is scheduler.Listener's.
func (g *ownedGame) GamePrinted(line string) {
	g.owner.member.log.Debug("print", "id", g.id, "text", line)
}
