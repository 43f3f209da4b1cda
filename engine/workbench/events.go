package workbench

import (
	"encoding/json"

	"github.com/moonhall/moonhall/scripts/game"
)

const (
	eventSteps  = 20
	eventsShown = 50
)

// recentEvents holds the events of the last few steps, by step and then by
// viewer. A snapshot has none.
type recentEvents [][][]json.RawMessage

// after adds those of the step that a game has just run.
func (r recentEvents) after(g *game.Game) recentEvents {
	step := make([][]json.RawMessage, len(g.Header().Seats)+1)
	for viewer := range step {
		var frame struct{ Events []json.RawMessage }
		_ = json.Unmarshal(g.Frame(viewer), &frame) // no frame, no events
		step[viewer] = frame.Events
	}
	return append(r[max(0, len(r)-eventSteps+1):], step)
}

func (r recentEvents) of(viewer int) []json.RawMessage {
	events := []json.RawMessage{}
	for _, step := range r {
		events = append(events, step[viewer]...)
	}
	return events[max(0, len(events)-eventsShown):]
}
