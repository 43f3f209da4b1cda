package cluster

import (
	"encoding/json"
	"slices"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// The holder is its hall's keeper.Runner. These methods only post to the loop.

// Execute is keeper.Runner's. An owner reads a game's rules and header from the store.
func (h *holder) Execute(order hall.Order) {
	h.member.post(func() {
		switch o := order.(type) {
		case hall.OpenGame:
			h.addGame(o.Rules, orders{Table: o.Table, Runtime: o.Header.Runtime})
		case hall.AdoptGame:
			h.adopt(o.Rules, orders{Table: o.Table, Left: o.Stored.Left, Removed: o.Stored.Removed, Latecomers: o.Stored.Latecomers, Runtime: o.Stored.Runtime, Slept: o.Stored.Slept})
		case hall.BeginGame:
			g := h.games[o.Table.GameID]
			g.orders.Viewers = len(g.viewers)
			g.place()
		case hall.JoinGame:
			g := h.games[o.Table.GameID]
			g.orders.Table, g.orders.Latecomers = o.Table, append(g.orders.Latecomers, o.Latecomer)
			g.sendOrders()
		case hall.LeaveGame:
			g := h.games[o.GameID]
			g.orders.Left = append(g.orders.Left, o.Seat)
			if o.Removed {
				g.orders.Removed = append(g.orders.Removed, o.Seat)
			}
			g.sendOrders()
		case hall.NoteVacation:
			if g := h.games[o.GameID]; !slices.Contains(g.orders.Vacations, o.Vacation) {
				g.orders.Vacations = append(g.orders.Vacations, o.Vacation)
				g.sendOrders()
			}
		case hall.CloseGame:
			g := h.games[o.GameID]
			g.orders.Close, g.orders.Abandon = true, o.Abandon
			g.sendOrders()
		}
	})
}

func (h *holder) addGame(rules *game.Rules, given orders) {
	g := &placedGame{Table: given.Table, rules: rules, holder: h, orders: given}
	h.games[g.GameID] = g
}

// adopt takes up a game of a hall that is being loaded, or one that is revived or whose room has woken.
func (h *holder) adopt(rules *game.Rules, given orders) {
	if g := h.games[given.Table.GameID]; g != nil {
		g.rules, g.orders = rules, given
		g.reopen()
		return
	}
	h.addGame(rules, given)
	if h.member.holder == h { // else placeAll is still to come
		h.games[given.Table.GameID].place()
	}
}

// Wake is keeper.Runner's.
func (h *holder) Wake(gameID, name string, data json.RawMessage, reply func(error)) {
	h.callGame(&message{Kind: kindWake, Game: gameID, Name: name, Body: data}, func(answer *message) { reply(answer.err()) })
}

// Hearers is keeper.Runner's.
func (h *holder) Hearers(gameID string, speaker int, channel string, reply func([]int, error)) {
	h.callGame(&message{Kind: kindHearers, Game: gameID, Seat: speaker, Name: channel}, func(answer *message) { reply(answer.Seats, answer.err()) })
}

// Turns is keeper.Runner's.
func (h *holder) Turns(gameID string, wake bool, reply func([]scheduler.Turn, bool)) {
	h.callGame(&message{Kind: kindTurns, Game: gameID, Wake: wake}, func(answer *message) {
		if answer.Status == nil {
			reply(nil, false)
		} else {
			reply(answer.Status.Turns, true)
		}
	})
}

// SleepsFor is keeper.Runner's.
func (h *holder) SleepsFor(gameID string, reply func(int64)) {
	h.callGame(&message{Kind: kindSleeps, Game: gameID}, func(answer *message) { reply(answer.Millis) })
}

// callGame calls a game's owner, once it has one.
func (h *holder) callGame(msg *message, done func(*message)) {
	h.member.post(func() {
		g := h.games[msg.Game]
		if g == nil {
			done(failure(game.ErrStale))
			return
		}
		if len(g.calls) >= maxInFlight {
			done(failure(scheduler.ErrUnavailable))
			return
		}
		g.calls = append(g.calls, waitingRequest{msg, done})
		if g.running {
			g.sendCalls()
		}
	})
}
