package cluster

import (
	"slices"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// placedGame is a game as the holder has it. It stays until it is closed and its
// owner has let go of it.
type placedGame struct {
	engine.Table
	// rules is nil if the stored ones no longer load.
	rules  *game.Rules
	holder *holder

	// The rest belongs to the loop.
	orders orders
	over   bool
	// owner has been ordered to run it, and running says that it has confirmed that.
	owner    *peer
	running  bool
	epoch    int64
	unplaced bool
	// reopening says that the game has been revived while its last owner still has it. Reports of it with an
	// epoch up to staleEpoch are from before the revival.
	reopening  bool
	staleEpoch int64
	viewers    map[*remoteConnection]struct{}
	// calls wait for the game to run.
	calls []waitingRequest
}

// placeAll finds owners for the games of a hall that has just been loaded.
func (h *holder) placeAll(owners map[string]string) {
	for id, g := range h.games {
		if node := owners[id]; node != "" {
			g.giveTo(h.member.peer(node))
		}
	}
	for _, g := range h.games {
		if g.owner == nil {
			g.place()
		}
	}
}

// place gives the game to the node with the fewest games for each room thread,
// of those that have its runtime. If none has, it stays unplaced, and its time stops.
func (g *placedGame) place() {
	h := g.holder
	load := func(p *peer) float64 { return float64(len(h.byOwner[p])+1) / float64(p.heartbeat.Threads) }
	var best *peer
	for _, p := range h.member.peers {
		if p.serves() && max(1, p.heartbeat.Runtime) >= g.orders.Runtime && (best == nil || load(p) < load(best)) {
			best = p
		}
	}
	// Any node can abandon a game.
	if best == nil && (g.orders.Runtime <= h.member.node.settings.runtime() || g.orders.Close) {
		best = h.member.peer(h.member.id)
	}
	if best != nil {
		g.giveTo(best)
		return
	}
	delete(h.byOwner[g.owner], g)
	g.owner, g.running, h.unplaced = nil, false, append(h.unplaced, g)
	for _, call := range g.calls {
		call.done(failure(scheduler.ErrNewerRuntime))
	}
	g.calls = nil
	if !g.unplaced {
		g.unplaced = true
		for v := range g.viewers {
			v.Send(scheduler.NewerRuntimeNotice)
		}
	}
}

func (h *holder) retryUnplaced() {
	unplaced := h.unplaced
	h.unplaced = nil
	for _, g := range unplaced {
		if g.owner == nil {
			g.place()
		}
	}
}

func (g *placedGame) giveTo(owner *peer) {
	byOwner := g.holder.byOwner
	delete(byOwner[g.owner], g)
	if byOwner[owner] == nil {
		byOwner[owner] = map[*placedGame]struct{}{}
	}
	g.owner, g.running, g.unplaced, byOwner[owner][g] = owner, false, false, struct{}{}
	g.sendOrders()
}

// reopen has a revived game released and claimed again, and so read anew from the store.
func (g *placedGame) reopen() {
	g.over, g.running, g.reopening, g.staleEpoch = false, false, g.owner != nil, g.epoch
	if g.reopening {
		g.sendOrders()
	} else {
		g.place()
	}
}

func (g *placedGame) sendOrders() {
	if g.owner != nil {
		given := g.orders
		given.Left, given.Latecomers = slices.Clone(given.Left), slices.Clone(given.Latecomers)
		given.Removed, given.Vacations = slices.Clone(given.Removed), slices.Clone(given.Vacations)
		if g.reopening {
			given.Close, given.Abandon = true, false
		}
		g.owner.send(&message{Kind: kindRun, Game: g.GameID, Orders: &given})
	}
}

func (g *placedGame) sendCalls() {
	for _, call := range g.calls {
		g.owner.call(call.message, call.done)
	}
	g.calls = nil
}

func (h *holder) announceGames(owner *peer) {
	for g := range h.byOwner[owner] {
		g.sendOrders()
	}
}

func (h *holder) onRunning(from *peer, msg *message) {
	g := h.games[msg.Game]
	switch {
	case msg.Node != from.id:
		if g != nil && g.owner == from { // it found the game claimed by another node
			g.giveTo(h.member.peer(msg.Node))
		}
	case g == nil:
		// Never Abandon: a holder that is deposed and does not know it lacks new games.
		from.send(&message{Kind: kindRun, Game: msg.Game, Orders: &orders{Close: true}})
	case g.reopening:
		g.staleEpoch = max(g.staleEpoch, msg.Epoch)
	case msg.Epoch < g.epoch, msg.Epoch == g.epoch && (g.running || g.owner != from):
	default:
		if g.owner != from {
			g.giveTo(from)
		}
		g.running, g.epoch, g.orders.Viewers, g.orders.Slept = true, msg.Epoch, 0, false
		for v := range g.viewers {
			v.sendPlace(nil)
		}
		g.sendCalls()
	}
}

// onStatus takes an ending from anyone, as it is committed and final.
func (h *holder) onStatus(from *peer, msg *message) {
	g, now := h.games[msg.Game], msg.Status
	if g == nil || g.over || now.State == game.Playing && g.owner != from {
		return
	} else if g.reopening || g.staleEpoch > 0 && now.Epoch <= g.staleEpoch {
		return
	}
	g.over = now.State != game.Playing
	changed := scheduler.Status{Ending: now.Ending, Controllers: now.Controllers, Turns: now.Turns}
	if string(changed.Result) == "null" { // which is how JSON carries a nil result
		changed.Result = nil
	}
	if !now.SetAside {
		changed.Rules = g.rules
	}
	h.hall.GameChanged(g.GameID, changed, func() {})
}

func (h *holder) onStopped(from *peer, msg *message) {
	g := h.games[msg.Game]
	switch {
	case g == nil || g.owner != from:
	case g.reopening:
		g.reopening = false
		g.place()
	case g.orders.Close && (g.over || !g.orders.Abandon):
		delete(h.games, g.GameID)
		delete(h.byOwner[from], g)
		for _, call := range g.calls {
			call.done(failure(game.ErrStale))
		}
	default:
		g.place()
	}
}
