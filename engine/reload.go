package engine

import (
	"errors"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/history"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

// reload moves a running or failed game onto other rules. Its players are told
// no more than where an error is: the rest may be another seat's secret.
func (g *runningGame) reload(rules *game.Rules) {
	log := g.runner.front.Logger().With("game", g.table.Game, "id", g.table.GameID)
	var outcome history.Outcome
	change := func(stored scheduler.Stored, config game.Config) (_ scheduler.Rewritten, err error) {
		outcome, err = g.history.Follow(game.WithMeanings(stored.Rules, stored.Record, config), rules, stored.Record.Header.Seats, config)
		return scheduler.Rewritten{Rules: rules, Record: outcome.Record, Cut: outcome.Rewound}, err
	}
	report := func(err error) {
		var mistake *vm.Error
		level, text := wire.LevelInfo, "The rules were reloaded."
		switch {
		case err != nil:
			log.Error("a game stays on its old rules, as the new ones cannot replay it", "error", game.Report(err))
			level, text = wire.LevelError, "The saved rules cannot replay this game, so it stays on the last good ones."
			if errors.As(err, &mistake) {
				text += " The error is at " + mistake.Position.String() + "."
			}
		case outcome.Note != "":
			log.Warn(outcome.Note)
			level, text = wire.LevelWarning, "The rules were reloaded. An earlier answer or option no longer fits them, so the game went back to that point. "+
				"Until someone moves, undoing the edit brings it back."
		}
		if err == nil {
			g.history = outcome.History
		}
		g.runner.keeper.Post(hall.Reloaded{GameID: g.table.GameID, Level: level, Text: text})
	}
	g.room.Rewrite(change, report)
}
