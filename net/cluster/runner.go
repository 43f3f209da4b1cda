package cluster

import (
	"encoding/json"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// runner is the hall's engine.Runner. The hall calls the methods in this file,
// which only post to the loop.
type runner struct{ holder *holder }

func (r runner) Open(placed engine.Placed, _ game.Header) engine.Running {
	return r.Adopt(placed, scheduler.Recovered{})
}

func (r runner) Adopt(placed engine.Placed, stored scheduler.Recovered) engine.Running {
	h := r.holder
	g := &placedGame{Placed: placed, holder: h, orders: orders{Table: placed.Table, Left: stored.Left}, viewers: map[*remoteViewer]struct{}{}}
	h.member.post(func() { h.games[g.GameID] = g })
	return g
}

func (runner) Paused() bool           { return false }
func (runner) Stats() scheduler.Stats { return scheduler.Stats{} }
func (runner) Close()                 {}

// Begin is engine.Running's. The owner reads the rules and the header from the store.
func (g *placedGame) Begin(*game.Rules, game.Header) {
	g.holder.member.post(func() {
		g.orders.Viewers = len(g.viewers)
		g.place()
	})
}

// Leave is engine.Running's.
func (g *placedGame) Leave(seat int) {
	g.holder.member.post(func() {
		g.orders.Left = append(g.orders.Left, seat)
		g.sendOrders()
	})
}

// Close is engine.Running's.
func (g *placedGame) Close(abandon bool) {
	g.holder.member.post(func() {
		g.orders.Close, g.orders.Abandon = true, abandon
		g.sendOrders()
	})
}

// Wake is engine.Running's.
func (g *placedGame) Wake(name string, data json.RawMessage, reply func(error)) {
	g.holder.member.post(func() {
		wake := &message{Kind: kindWake, Game: g.GameID, Name: name, Body: data}
		g.wakes = append(g.wakes, waitingRequest{wake, func(answer *message) { reply(answer.err()) }})
		if g.running {
			g.sendWakes()
		}
	})
}

// Attach is engine.Running's. It is the guest's edge that attaches to the owner.
func (g *placedGame) Attach(seat int, conn engine.Conn) engine.Viewer {
	v := &remoteViewer{game: g, guest: conn.(*guest), seat: seat}
	g.holder.member.post(func() {
		g.viewers[v] = struct{}{}
		v.point()
	})
	return v
}

// remoteViewer is an engine.Viewer. Moves do not come through the hall.
type remoteViewer struct {
	game  *placedGame
	guest *guest
	seat  int
}

// point tells the edge where the game is.
func (v *remoteViewer) point() {
	g, msg := v.game, &message{Kind: kindView, ID: v.guest.id, Game: v.game.GameID, Seat: v.seat}
	if g.running {
		msg.Node, msg.Epoch = g.owner.id, g.epoch
	}
	v.guest.edge.send(msg)
}

func (v *remoteViewer) Detach() {
	v.game.holder.member.post(func() {
		delete(v.game.viewers, v)
		v.guest.edge.send(&message{Kind: kindView, ID: v.guest.id})
	})
}

func (v *remoteViewer) Chat(channel string, worded []byte, reply func(error)) {
	v.guest.chat.Store(&message{Name: channel, Body: worded})
	reply(nil)
}

func (*remoteViewer) Answer(_ string, _ json.RawMessage, _ bool, reply func(error)) {
	reply(errUnknown)
}

func (*remoteViewer) Act(_ string, _ json.RawMessage, reply func(error)) { reply(errUnknown) }
