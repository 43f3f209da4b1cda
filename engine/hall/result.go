package hall

import (
	"cmp"
	"slices"

	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/wire"
)

// GameChanged gives a game's status, which may be the same as before.
type GameChanged struct {
	GameID string
	Status scheduler.Status
}

func (c GameChanged) apply(h *Hall) error {
	r, status := h.plays[c.GameID], c.Status
	if r == nil || status.Rules == nil && r.over() { // it stays as it ended, even if it no longer replays
		return nil
	}
	state, rules := string(status.State), cmp.Or(status.Rules, r.rules)
	if state == r.state && rules != nil && r.rules != nil && rules.Bundle.Hash == r.rules.Bundle.Hash {
		h.setControllers(r, status.Controllers)
		return nil
	}
	r.rules, r.result, r.controllers = rules, status.Result, status.Controllers
	r.rated = r.rated && state != wire.Failed && !h.config.Dev
	h.setState(r, state)
	h.publish(r)
	if state == wire.Failed {
		h.tell(&wire.Message{
			Type: "error", Code: "game_failed",
			Message: "The game has stopped because of an error in its rules. It does not count for anyone.",
		}, r.present()...)
	}
	return nil
}

// setControllers tells only those whose seats change: who controls whom may be a
// secret, and even an unchanged room would give its moment away.
func (h *Hall) setControllers(r *room, controllers []int) {
	seated := r.seated()
	before := make([][]int, len(seated))
	for i, u := range seated {
		before[i] = r.playedBy(u)
	}
	r.controllers = controllers
	for i, u := range seated {
		if !slices.Equal(r.playedBy(u), before[i]) {
			h.show(r, u)
		}
	}
}
