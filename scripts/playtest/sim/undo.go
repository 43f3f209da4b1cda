package sim

import (
	"fmt"

	"github.com/moonhall/moonhall/scripts/game"
)

// undosPerGame is few, since each costs a replay.
const undosPerGame = 3

// tryUndo plays a record again with people's answers in place of the bots'. Here
// and there it takes one back and gives it again, which must change nothing.
func tryUndo(rules *game.Rules, record game.Record, limits game.Limits) (undos int, problem *Problem) {
	g := game.New(rules, record.Header, game.Config{Limits: limits})
	defer g.Close()
	for step, entry := range record.Entries {
		if entry.Kind == game.BotTurn && entry.Value == nil {
			entry.Kind = game.Pass
		} else if entry.Kind == game.BotTurn {
			entry.Kind = game.Answer
		}
		_, err := g.Redo(step, entry)
		due := step*undosPerGame >= undos*len(record.Entries)
		if seat := g.Undoer(g.Now()); err == nil && due && seat != game.Watcher {
			undos++
			if refusal := g.Step(game.Input{Kind: game.Undo, Seat: seat}).Refusal; refusal != nil {
				err = fmt.Errorf("step %d (%s): %w", step, entry.Describe(), refusal)
			} else {
				_, err = g.Redo(step, entry)
			}
		}
		if err != nil {
			return undos, &Problem{Kind: UndoDiffers, Message: err.Error()}
		}
	}
	return undos, nil
}
