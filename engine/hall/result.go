package hall

import (
	"cmp"
	"slices"

	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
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
	if status.State == game.Abandoned {
		h.closeDeserted(r)
		return nil
	}
	if status.State == game.Playing {
		r.losers = status.Left
		h.unseatForfeits(r, status.Left)
	}
	h.tellTurnsChanged(r, status.Turns)
	state, rules := string(status.State), cmp.Or(status.Rules, r.rules)
	if state == r.state && rules != nil && r.rules != nil && rules.Bundle.Hash == r.rules.Bundle.Hash {
		h.setControllers(r, status.Controllers)
		return nil
	}
	r.rules, r.result, r.controllers = rules, status.Result, status.Controllers
	r.endedByEdit = state == wire.Finished && r.reloads > 0
	r.rated = r.rated && state != wire.Failed && !status.Unrated && !r.hasBotAccount() && !h.config.Dev
	h.setState(r, state)
	h.publish(r)
	if state == wire.Failed {
		r.tell(h, wire.ErrorMessage{Error: wire.Error{
			Code:    "game_failed",
			Message: whyFailed(status),
		}}, r.present())
	}
	h.closeIfEmpty(r)
	return nil
}

func whyFailed(status scheduler.Status) string {
	if status.Rules == nil { // it was set aside
		return "The game has stopped because the server could not load it. It does not count for anyone."
	}
	return "The game has stopped because of an error in its rules. It does not count for anyone."
}

func (h *Hall) closeDeserted(r *room) {
	if r.display() == nil {
		h.informAbsent(news("closed", "Nobody was playing any more, so "+r.label()+" has closed."), r, r.seated()...)
	}
	h.setState(r, wire.Finished) // it has its ending, and needs no other
	r.closeOrReopen(h, "closed")
}

// unseatForfeits follows a game that goes on without those who stayed away too long.
func (h *Hall) unseatForfeits(r *room, left []int) {
	for _, seat := range left {
		if u := r.people[seat-1]; u != nil {
			h.informAbsent(news("expired", "You have forfeited the game in "+r.label()+"."), r, u)
			h.leave(u, r, "expired")
		}
	}
}

// Counted gives what a finished game added to the rating of each seat.
type Counted struct {
	GameID  string
	Changes []float64
}

func (c Counted) apply(h *Hall) error {
	if r := h.plays[c.GameID]; r != nil && r.rated && r.ratingChanges == nil && len(c.Changes) == len(r.Seats) {
		r.ratingChanges = c.Changes
		h.show(r, r.present()...)
	}
	return nil
}

// AwaitsCount says whether a game is rated and over, and its room lacks the Counted.
func (h *Hall) AwaitsCount(gameID string) bool {
	r := h.plays[gameID]
	return r != nil && r.rated && r.state == wire.Finished && r.ratingChanges == nil
}

// setControllers tells only those whose seats change. Who controls whom may be a
// secret, and any message to the others would show them that something has happened.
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
