package game

import (
	"errors"
	"fmt"
	"slices"
)

// Reloaded is a game's history as it runs under other rules.
type Reloaded struct {
	Record Record
	// Note says where and why the history was cut short, or is empty if all of
	// it still fits. It may hold a refusal that was meant for one seat.
	Note string
}

// Reload feeds what the players of a recorded game did to other rules, matching
// answers by seat and ask name. What the steps show may differ; that is the
// point. It stops at the first input that no longer fits. If the rules raise an
// error, so does Reload, with the history up to the step that failed.
func Reload(rules *Rules, old Record, config Config) (Reloaded, error) {
	if err := rules.Info.Players.Check(len(old.Header.Seats)); err != nil {
		return Reloaded{}, err
	}
	header := old.Header
	header.Rules, header.Runtime, header.Options = rules.Bundle.Hash, Runtime, rules.CarryOptions(header.Options)
	header.Timeline++
	// A validate or a handler may change something before it refuses, so refused
	// inputs are kept, unless the new rules would take one of them.
	reloaded, err := carryAll(rules, header, old.Entries, config, true)
	if errors.Is(err, errNoLongerRefused) {
		return carryAll(rules, header, old.Entries, config, false)
	}
	return reloaded, err
}

var errNoLongerRefused = errors.New("a refused input is no longer refused")

func carryAll(rules *Rules, header Header, entries []Entry, config Config, keepRefused bool) (Reloaded, error) {
	r := &reloader{game: New(rules, header, config), Reloaded: Reloaded{Record: Record{Header: header}}}
	defer r.game.Close()
	for step, entry := range entries {
		if entry.Refused && (!keepRefused || entry.Kind == BotTurn || entry.Kind == Timeout) {
			continue
		}
		misfit := r.carry(entry)
		switch {
		case entry.Refused && misfit == "":
			return Reloaded{}, errNoLongerRefused
		case r.game.state == Failed:
			return r.Reloaded, r.game.failure
		case misfit != "" && !entry.Refused:
			r.Note = fmt.Sprintf("The game went back to step %d (%s), which no longer fits: %s.", step, entry.Describe(), misfit)
			return r.Reloaded, nil
		}
	}
	return r.Reloaded, nil
}

type reloader struct {
	Reloaded
	game *Game
	// lateMillis is how much longer the new rules' delays have taken so far.
	lateMillis int64
}

func (r *reloader) step(in Input) Output {
	r.game.yieldBetweenSteps() // the caller's own check ends a reload that is no longer wanted
	out := r.game.Step(in)
	if out.Ran {
		r.Record.Entries = append(r.Record.Entries, out.Entry)
	}
	return out
}

// carry applies an old entry, or says why it does not fit.
func (r *reloader) carry(entry Entry) (misfit string) {
	g, in := r.game, entry.Input
	in.At += r.lateMillis
	// Timers are the new rules' own. One that is due at the very time of a
	// reply waits for it, if the reply's ask is open.
	for timer, _ := g.nextTimer(); timer.At < in.At || timer.At == in.At && !r.match(&in); timer, _ = g.nextTimer() {
		// An old timer stands for one of its moment: other inputs may lie between those.
		if r.step(timer); in.Kind == Timer && timer.At == in.At {
			break
		}
	}
	if in.Kind == Timer {
		return ""
	}
	for !r.match(&in) {
		timer, _ := g.nextTimer()
		switch {
		case g.state != Playing:
			return "the game is now over by then"
		case timer.At == Never || len(g.asks) > 0:
			return "the rules do not wait for it there"
		}
		r.lateMillis += max(0, timer.At-in.At)
		in.At = max(in.At, timer.At)
		r.step(timer)
	}
	// A bot keeps the moves that it made, like anyone else. One for a timeout is made anew if it no longer fits.
	if kept := in; entry.Digest != 0 && (in.Kind == BotTurn || in.Kind == Timeout && in.Value != nil) {
		if kept.decided = recorded; in.Value == nil {
			kept.Kind = Pass
		}
		if out := r.step(kept); out.Refusal == nil {
			return ""
		} else if in.Kind == BotTurn {
			return out.Refusal.Message
		}
	}
	if out := r.step(in); out.Refusal != nil {
		return out.Refusal.Message
	}
	return ""
}

// match points an input at the open ask or call of its name, if it needs one.
func (r *reloader) match(in *Input) bool {
	g := r.game
	var ids []int
	switch in.Kind {
	case Answer, Pass, Timeout, BotTurn:
		for _, a := range g.asks {
			if a.seat.number == in.Seat && a.name == in.Name {
				ids = append(ids, a.number)
			}
		}
	case CallResult, CallError:
		for _, c := range g.calls {
			if c.Name == in.Name {
				ids = append(ids, c.ID)
			}
		}
	case Wake:
		return slices.ContainsFunc(g.sleepers, func(s *sleeper) bool { return s.name == in.Name })
	default:
		return in.Kind != Timer && g.state == Playing
	}
	// Of several with the name, the one with the same number, or else the oldest.
	if len(ids) > 0 && !slices.Contains(ids, in.ID) {
		in.ID = ids[0]
	}
	return len(ids) > 0
}
