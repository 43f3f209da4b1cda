package workbench

import (
	"encoding/json"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
)

const (
	eventSteps  = 20
	eventsShown = 50
)

// recentEvents holds the events of the last few steps, by step and then by
// viewer. A snapshot has none.
type recentEvents [][]StepEvents

// StepEvents is the events of a step, with what a client needs to translate them.
type StepEvents struct {
	Events []json.RawMessage `json:"events"`
	Texts  json.RawMessage   `json:"texts,omitempty"`
}

// after adds those of the step that a game has just run.
func (r recentEvents) after(g *game.Game) recentEvents {
	step := make([]StepEvents, len(g.Header().Seats)+1)
	for viewer := range step {
		_ = json.Unmarshal(g.Frame(viewer), &step[viewer]) // no frame, no events
	}
	return append(r[max(0, len(r)-eventSteps+1):], step)
}

func (r recentEvents) of(viewer int) []StepEvents {
	told := []StepEvents{}
	for i, events := len(r)-1, 0; i >= 0 && events < eventsShown; i-- {
		if step := r[i][viewer]; len(step.Events) > 0 {
			told, events = slices.Insert(told, 0, step), events+len(step.Events)
		}
	}
	return told
}
