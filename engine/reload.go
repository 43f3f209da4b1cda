package engine

import (
	"errors"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

// reload moves a running or failed game onto other rules. Its players are told
// no more than where an error is: the rest may be another seat's secret.
func (g *runningGame) reload(rules *game.Rules) {
	log := g.runner.front.Logger().With("game", g.table.Game, "id", g.table.GameID)
	var note string
	change := func(stored scheduler.Stored, config game.Config) (scheduler.Rewritten, error) {
		reloaded, err := game.Reload(rules, stored.Record, config)
		note = reloaded.Note
		return scheduler.Rewritten{Rules: rules, Record: reloaded.Record, Cut: note != ""}, err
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
		case note != "":
			log.Warn(note)
			level, text = wire.LevelWarning, "The rules were reloaded. An earlier answer no longer fits them, so the game went back to that point."
		}
		g.runner.keeper.Post(hall.Reloaded{GameID: g.table.GameID, Level: level, Text: text})
	}
	g.room.Rewrite(change, report)
}
