package hall

import (
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// RulesChanged says that the games on the server have changed. Its maps are by
// game, and nobody changes them afterwards.
type RulesChanged struct {
	// Current is what new games get, and Loaded those of them that are new.
	Current, Loaded map[string]*game.Rules
	// Snapshots names the assets/ and client/ that go with Current.
	Snapshots map[string]string
	// Broken holds the errors of saved rules that do not load.
	Broken map[string]error
}

func (c RulesChanged) apply(h *Hall) error {
	h.games, h.snapshots = c.Current, c.Snapshots
	clear(h.trialRooms)
	if len(c.Loaded)+len(c.Broken) == 0 {
		return nil
	}
	for _, r := range h.rooms {
		switch rules, err := c.Loaded[r.Game], c.Broken[r.Game]; {
		case err != nil && h.config.Dev:
			h.tell(notice(wire.LevelError, "The saved rules do not load, so the last good ones stay: "+err.Error()), r.present()...)
		case rules == nil:
		case r.state == wire.Waiting:
			if r.Rules != rules.Bundle.Hash {
				h.adoptRules(r, rules)
				h.save(r)
			}
		case h.config.Dev && (r.state != wire.Finished || r.endedByEdit) && (r.rules == nil || r.rules.Bundle.Hash != rules.Bundle.Hash || r.reloads > 0):
			r.reloads++
			h.notify(ReloadGame{r.GameID, rules})
		}
	}
	return nil
}

// Reloaded answers a ReloadGame, with a notice for the game's room.
type Reloaded struct{ GameID, Level, Text string }

func (e Reloaded) apply(h *Hall) error {
	if r := h.plays[e.GameID]; r != nil {
		r.reloads = max(0, r.reloads-1) // it may have been ordered by a hall that this one replaces
		h.tell(notice(e.Level, e.Text), r.present()...)
	}
	return nil
}

// adoptRules gives a room the rules that its next game will have.
func (h *Hall) adoptRules(r *room, rules *game.Rules) {
	if r.Rules != rules.Bundle.Hash {
		h.write(SaveRules{rules.Bundle})
		r.Options = rules.CarryOptions(r.Options)
		r.SeatCount = max(len(r.Seats), rules.Info.Players.Min, min(r.SeatCount, rules.Info.Players.Max))
	}
	r.rules, r.Rules = rules, rules.Bundle.Hash
}
