package game

import (
	"fmt"

	"github.com/moonhall/moonhall/scripts/vm"
)

// Record is a game as it is stored: with its rules, all that is needed to have
// it again.
type Record struct {
	Header  Header  `json:"header"`
	Entries []Entry `json:"entries"`
}

// Divergence says where a replay stopped agreeing with its journal.
type Divergence struct {
	Step   int // from 0, the start
	Entry  Entry
	Reason string
}

func (d *Divergence) Error() string {
	return fmt.Sprintf("step %d (%s) differs: %s", d.Step, d.Entry.Describe(), d.Reason)
}

// Describe names an entry's input in a few words, without its value.
func (e Entry) Describe() string {
	text := e.Kind.String()
	if e.Name != "" {
		text += fmt.Sprintf(" %q", e.Name)
	}
	if e.Seat != 0 {
		text += fmt.Sprintf(", seat %d", e.Seat)
	}
	return text
}

// Redo runs a journal's entry again; step is its index. The error is a
// *Divergence, after which the game is of no further use.
func (g *Game) Redo(step int, entry Entry) (Output, error) {
	differs := func(format string, args ...any) (Output, error) {
		return Output{}, &Divergence{step, entry, fmt.Sprintf(format, args...)}
	}
	if g.header.Runtime > Runtime {
		return differs("the game was played on a newer release of Moonhall")
	}
	if entry.Overrun != "" && g.state == Playing {
		g.beginStep()
		g.now, g.step.whole = max(g.now, entry.At), entry.Kind == Start
		g.fail(&vm.Error{Message: entry.Overrun})
		g.end()
		g.step.out = Output{Ran: true, Entry: entry}
		return g.step.out, nil
	}
	over := g.state != Playing
	g.setLimits(g.config.Limits.times(replayRoom))
	out := g.Step(entry.Input)
	g.setLimits(g.config.Limits)
	switch {
	case over:
		return differs("the game is already over")
	case !out.Ran && out.Refusal != nil:
		return differs("%s", out.Refusal.Message)
	case !out.Ran:
		return differs("the rules no longer listen for it")
	case out.Entry.Digest == entry.Digest:
		return out, nil
	case g.state == Failed:
		return differs("%v", g.failure)
	case out.Refusal != nil && !entry.Refused:
		return differs("it is now refused: %s", out.Refusal.Message)
	}
	return differs("the step now shows or asks something else")
}

// Replay makes the game that a record describes.
func Replay(rules *Rules, record Record, config Config) (*Game, error) {
	g := New(rules, record.Header, config)
	for step, entry := range record.Entries {
		if _, err := g.Redo(step, entry); err != nil {
			g.Close()
			return nil, err
		}
	}
	return g, nil
}
