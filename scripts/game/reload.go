package game

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/moonhall/moonhall/scripts/journal"
)

// Reloaded is a game's history as it runs under other rules.
type Reloaded struct {
	Record Record
	// Note says where and why the history was cut short, or is empty if all of
	// it still fits. It may hold a refusal that was meant for one seat.
	Note string

	// carried counts the old entries that fit.
	carried int
}

// Reload feeds what the players of a recorded game did to other rules, matching
// answers by seat and ask name, and tables by what WithMeanings has noted. What the steps show may differ; that is the
// point. It stops at the first input that no longer fits. If the rules raise an
// error, so does Reload, with the history up to the step that failed.
func Reload(rules *Rules, old Record, config Config) (Reloaded, error) {
	if err := rules.Info.Players.Check(len(old.Header.Seats)); err != nil {
		return Reloaded{}, err
	}
	header := old.Header
	header.Rules, header.Runtime, header.Options = rules.Bundle.Hash, Runtime, rules.CarryOptions(header.Options)
	return Extend(rules, Record{Header: header}, old.Entries, config)
}

// Extend replays a record that was made on these rules, and feeds them more
// entries as Reload does. The result is on a new timeline.
func Extend(rules *Rules, kept Record, more []Entry, config Config) (Reloaded, error) {
	kept.Header.Timeline++
	more = WithoutUndone(more) // which need not fit the new rules
	attempt := func(paced bool) (Reloaded, error) {
		// A validate or a handler may change something before it refuses, so refused
		// inputs are kept, unless the new rules would take one of them.
		reloaded, err := (&reloader{paced: paced, keepRefused: true}).run(rules, kept, more, config)
		if errors.Is(err, errNoLongerRefused) {
			return (&reloader{paced: paced}).run(rules, kept, more, config)
		}
		return reloaded, err
	}
	paced, err := attempt(true)
	if err == nil && paced.Note == "" || !slices.ContainsFunc(more, func(e Entry) bool { return e.Kind == Timer }) {
		return paced, err
	}
	if timed, timedErr := attempt(false); timed.carried >= paced.carried {
		return timed, timedErr
	}
	return paced, err
}

var errNoLongerRefused = errors.New("a refused input is no longer refused")

type reloader struct {
	Reloaded
	game        *Game
	keepRefused bool
	// paced says that the new rules have so far had the old timers, in the old
	// order, however long they take. Inputs then keep their places among them.
	paced bool
	// lateMillis is how much longer the new rules' delays have taken so far.
	lateMillis int64
}

func (r *reloader) run(rules *Rules, kept Record, more []Entry, config Config) (_ Reloaded, err error) {
	r.game, err = Replay(rules, kept, config)
	if err != nil {
		return Reloaded{}, err
	}
	defer r.game.Close()
	r.Record = Record{Header: kept.Header, Entries: slices.Clone(kept.Entries)}
	for _, entry := range more {
		misfit := ""
		if !entry.Refused || r.keepRefused && entry.Kind != BotTurn && entry.Kind != Timeout {
			misfit = r.carry(entry)
			if entry.Refused && misfit == "" {
				return Reloaded{}, errNoLongerRefused
			}
		}
		if r.game.State() == Failed {
			return r.Reloaded, r.game.Failure()
		}
		if misfit != "" && !entry.Refused {
			r.cut(entry, misfit)
			break
		}
		r.carried++
	}
	return r.Reloaded, nil
}

// cut ends the history before an entry that does not fit.
func (r *reloader) cut(entry Entry, misfit string) {
	entries := r.Record.Entries
	if last := entries[len(entries)-1]; last.Refused && last.Seat == entry.Seat && bytes.Equal(last.Value, entry.Value) {
		r.Record.Entries = entries[:len(entries)-1]
	}
	r.Note = fmt.Sprintf("The game went back to step %d, as the next (%s) no longer fits: %s.", len(r.Record.Entries)-1, entry.Describe(), misfit)
}

func (r *reloader) step(in Input) Output {
	r.game.YieldBetweenSteps() // the caller's own check ends a reload that is no longer wanted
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
	if timer := g.NextTimer(); r.paced && in.Kind == Timer && timer.ID == in.ID {
		r.lateMillis = timer.At - entry.At
		r.step(timer)
		return ""
	} else if in.Kind == Timer || timer.At < in.At || !r.match(&in) {
		r.paced = false
	}
	// Timers are the new rules' own. One that is due at the very time of a
	// reply waits for it, if the reply's ask is open.
	for timer := g.NextTimer(); timer.At < in.At || timer.At == in.At && !r.match(&in); timer = g.NextTimer() {
		// An old timer stands for one of its moment: other inputs may lie between those.
		r.step(timer)
		if in.Kind == Timer && timer.At == in.At {
			break
		}
	}
	if in.Kind == Timer {
		return ""
	}
	for !r.match(&in) {
		timer := g.NextTimer()
		switch {
		case g.State() != Playing:
			return "the game is now over by then"
		case timer.At == Never || len(g.Asks()) > 0:
			return "the rules do not wait for it there"
		}
		r.lateMillis += max(0, timer.At-in.At)
		in.At = max(in.At, timer.At)
		r.step(timer)
	}
	if err := g.rematch(&in, entry.Meaning); err != nil && in.Kind != Timeout {
		return err.Error()
	}
	steps := len(r.Record.Entries)
	misfit = r.apply(in, entry)
	if last := len(r.Record.Entries) - 1; last >= steps && in.Value != nil && bytes.Equal(r.Record.Entries[last].Value, in.Value) {
		r.Record.Entries[last].Meaning = entry.Meaning
	}
	return misfit
}

// apply gives the input that an old entry has come to, once the rules wait for it.
func (r *reloader) apply(in Input, entry Entry) (misfit string) {
	// A bot keeps the moves that it made, like anyone else. One for a timeout is made anew if it no longer fits.
	if kept := in; entry.Digest != 0 && (in.Kind == BotTurn || in.Kind == Timeout && in.Value != nil) {
		kept.Decision = journal.Recorded
		if in.Value == nil {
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
		for _, a := range g.AsksToReplyTo() {
			if a.Seat == in.Seat && a.Name == in.Name {
				ids = append(ids, a.ID)
			}
		}
	case CallResult, CallError:
		for _, c := range g.Calls() {
			if c.Name == in.Name {
				ids = append(ids, c.ID)
			}
		}
	case Wake:
		return g.AwaitsWake(in.Name)
	default:
		return in.Kind != Timer && g.State() == Playing
	}
	// Of several with the name, the one with the same number, or else the oldest.
	if len(ids) > 0 && !slices.Contains(ids, in.ID) {
		in.ID = ids[0]
	}
	return len(ids) > 0
}
