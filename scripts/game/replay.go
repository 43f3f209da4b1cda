package game

import (
	"errors"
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

// ErrNewerRuntime is for a game that only a later release can run.
var ErrNewerRuntime = errors.New("the game was begun on a newer release of Moonhall, and needs one to run")

// Redo runs a journal's entry again; step is its index. Take both from Standing,
// unless the steps that were undone must be seen. After an error, which is
// a *Divergence if the journal is at fault, the game is of no further use.
func (g *Game) Redo(step int, entry Entry) (Output, error) {
	differs := func(format string, args ...any) (Output, error) {
		entry.decided, entry.fate = nil, 0
		return Output{}, &Divergence{step, entry, fmt.Sprintf(format, args...)}
	}
	if g.header.Runtime > Runtime {
		return Output{}, ErrNewerRuntime
	}
	if !g.yieldBetweenSteps() {
		return Output{}, vm.ErrAborted
	}
	if entry.fate.has(skipped) {
		return g.passOver(entry), nil
	}
	if entry.Overrun != "" && g.state == Playing {
		g.beginStep()
		g.now, g.step.whole = max(g.now, entry.At), entry.Kind == Start
		g.fail(&vm.Error{Message: entry.Overrun})
		if entry.Digest != 0 && entry.Kind == Forfeit && entry.Seat >= 1 && entry.Seat <= len(g.seats) {
			g.forfeit(g.seats[entry.Seat-1], floodFault)
		}
		g.end()
		g.step.out = Output{Ran: true, Entry: entry}
		g.keepEntry()
		return g.step.out, nil
	}
	if entry.Kind == BotTurn || entry.Kind == Timeout {
		entry.decided = recorded
	}
	over, config := g.state != Playing, g.config
	g.config.ForgiveText, g.config.ForgiveInputs = entry.Digest != 0, false // as it was when the step ran
	g.setLimits(g.config.Limits.times(replayRoom))
	out := g.apply(entry.Input, false)
	g.config = config
	g.setLimits(g.config.Limits)
	switch {
	case over:
		return differs("the game is already over")
	case !out.Ran && out.Refusal != nil:
		return differs("%s", out.Refusal.Message)
	case !out.Ran:
		return differs("the rules no longer listen for it")
	case out.Entry.Digest == entry.Digest || entry.fate.has(moved) && g.state == Playing && out.Entry.Refused == entry.Refused:
		return out, nil
	case g.state == Failed:
		return differs("%v", g.failure)
	case out.Refusal != nil && !entry.Refused:
		return differs("it is now refused: %s", out.Refusal.Message)
	}
	return differs("the step now shows or asks something else")
}

// yieldBetweenSteps yields once short steps have added up to a slice.
func (g *Game) yieldBetweenSteps() bool {
	if g.work-g.yieldedAt < vm.SliceInstructions {
		return true
	}
	g.yieldedAt = g.work
	return g.yield()
}

// Replay makes the game that a record describes.
func Replay(rules *Rules, record Record, config Config) (*Game, error) {
	g := New(rules, record.Header, config)
	for step, entry := range Standing(record.Entries) {
		if _, err := g.Redo(step, entry); err != nil {
			g.Close()
			return nil, err
		}
	}
	return g, nil
}
