// Package history is hot reload: it follows one game through edits of its rules,
// so that an edit and its undo give back the same game. The hall and the
// workbench both use it.
package history

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
)

// maxEdits is how many edits, each followed by play, can be undone exactly.
const maxEdits = 10

// History holds what a game was before each edit, oldest first. It is never changed in place.
type History []Edit

// Edit is one move of a game onto other rules or seats.
type Edit struct {
	Before game.Record `json:"before"`
	// Steps is how many entries the game had right afterwards.
	Steps int `json:"steps"`
	// Cut says that a move or an option of Before was lost.
	Cut bool `json:"cut,omitempty"`
	// Undo says that the game went back to what it had been on those rules.
	Undo bool `json:"undo,omitempty"`
}

// Outcome is a game after an edit.
type Outcome struct {
	Record  game.Record
	History History
	// Note says what no longer fits, or is empty. It may hold a refusal that was meant for one seat.
	Note string
	// Rewound says that the game does not go on from the moment at which it stood.
	Rewound bool
}

// Follow moves a game onto rules and seats. If the rules raise an error on the
// way, it comes with the game as far as the step that failed. A game that had
// failed loses nothing by failing anew, so that is no error. current comes from game.WithMeanings.
func (h History) Follow(current game.Record, rules *game.Rules, seats []game.Seat, config game.Config) (Outcome, error) {
	source, held := current, h.Held(current)
	if h.untouched(current) {
		h, source = h[:len(h)-1], h[len(h)-1].Before
	}
	kept, more, undo := h.unwind(source, rules, seats)
	kept.Header.Seats, kept.Header.Timeline = seated(kept.Header.Seats, seats), current.Header.Timeline
	lostTable := ""
	if kept.Header.Rules != rules.Bundle.Hash {
		kept.Header, lostTable = game.OptionsOn(rules, kept)
	}
	reloaded, err := carry(rules, kept, more, config)
	record := reloaded.Record
	if len(record.Entries) == 0 {
		return Outcome{}, err
	}
	failsAnew := func(was game.Record) bool { return Failed(was) && len(moves(record)) >= len(moves(was)) }
	if failsAnew(source) {
		err = nil
	}
	out := Outcome{Record: record, History: h, Note: reloaded.Note}
	if key := cmp.Or(lostTable, lostOption(record.Header, kept.Header)); key != "" {
		out.Note = strings.TrimSpace(fmt.Sprintf("The game's value for the option %q no longer fits, and was dropped. %s", key, out.Note))
	}
	cut := out.Note != "" || err != nil || undo && !Holds(record, source)
	out.Rewound = cut || held || last(record.Entries).At != last(current.Entries).At
	if !sameVersion(source.Header, rules, seats) {
		edit := Edit{Before: source, Steps: len(record.Entries), Cut: cut, Undo: undo}
		out.History = append(slices.Clone(h[max(0, len(h)-maxEdits+1):]), edit)
	}
	if failsAnew(current) { // it was taken to its error, and the history holds the rest
		err = nil
	}
	return out, err
}

// untouched says that a game is still just what the last edit made of it. The
// next edit then begins from the game as it was played, and not from a copy of a copy.
func (h History) untouched(current game.Record) bool {
	return len(h) > 0 && !h[len(h)-1].Undo && h[len(h)-1].Steps == len(current.Entries)
}

// Held says that the last edit lost part of a game, which its undo brings back.
func (h History) Held(current game.Record) bool { return h.untouched(current) && h[len(h)-1].Cut }

// Whole returns the game of which a Held one is what is left.
func (h History) Whole() game.Record { return h[len(h)-1].Before }

// SinceCut forgets the games that edits have cut short, so that no undo brings one of them back in place of this one.
func (h History) SinceCut() History {
	for i, edit := range slices.Backward(h) {
		if edit.Cut {
			return h[i+1:]
		}
	}
	return h
}

// Branch returns the history of a game that goes on differently after so many of its entries.
func (h History) Branch(steps int) History {
	if len(h) > 0 && h[len(h)-1].Steps > steps {
		return nil
	}
	return h
}

// unwind finds the game as it last was on these rules and seats, or failing that on
// these rules, and the steps since. Without one, it returns the source.
func (h History) unwind(source game.Record, rules *game.Rules, seats []game.Seat) (kept game.Record, more []game.Entry, found bool) {
	kept, more, found = h.lastAs(source, func(was game.Header) bool { return sameVersion(was, rules, seats) })
	if !found {
		return h.lastAs(source, func(was game.Header) bool { return was.Rules == rules.Bundle.Hash })
	}
	return kept, more, found
}

func (h History) lastAs(source game.Record, wanted func(game.Header) bool) (kept game.Record, more []game.Entry, found bool) {
	if wanted(source.Header) {
		return source, nil, false
	}
	entries := source.Entries
	for _, edit := range slices.Backward(h) {
		if edit.Steps < 1 || edit.Steps > len(entries) {
			break
		}
		more = slices.Clone(entries[edit.Steps:])
		// After a cut, a person's move begins a line of its own. What bots and timers did gives way.
		if edit.Cut && slices.ContainsFunc(more, byPerson) || Failed(edit.Before) && len(more) > 0 {
			break
		} else if edit.Cut {
			more = nil
		}
		for i := range more {
			more[i].At += last(edit.Before.Entries).At - entries[edit.Steps-1].At
		}
		if wanted(edit.Before.Header) {
			return edit.Before, more, true
		}
		entries = slices.Concat(edit.Before.Entries, more)
	}
	return source, nil, false
}

// carry keeps each step as it is where it can: on the same rules, most of which do not look at who is a bot.
func carry(rules *game.Rules, kept game.Record, more []game.Entry, config game.Config) (game.Reloaded, error) {
	if kept.Header.Rules == rules.Bundle.Hash {
		reloaded, err := game.Extend(rules, kept, more, config)
		if _, differs := errors.AsType[*game.Divergence](err); !differs {
			return reloaded, err
		}
	}
	return game.Reload(rules, game.Record{Header: kept.Header, Entries: slices.Concat(kept.Entries, more)}, config)
}

func sameVersion(header game.Header, rules *game.Rules, seats []game.Seat) bool {
	return header.Rules == rules.Bundle.Hash && reflect.DeepEqual(header.Seats, seated(header.Seats, seats))
}

// seated puts other players into seats, which keep the options that were chosen for them.
func seated(seats, players []game.Seat) []game.Seat {
	players = slices.Clone(players)
	for i := range players {
		players[i].Options = seats[i].Options
	}
	return players
}

func last(entries []game.Entry) game.Entry { return entries[len(entries)-1] }

func byPerson(entry game.Entry) bool {
	return !entry.Refused && (entry.Kind == game.Answer || entry.Kind == game.Pass || entry.Kind == game.Act || entry.Kind == game.Undo)
}

// Failed says whether a record ends in an error.
func Failed(record game.Record) bool {
	return len(record.Entries) > 0 && last(record.Entries).Digest == 0
}

// Holds says whether a game has the seed, the options and all the moves of
// another, whatever rules each is on. One that fails at the last of those moves does not hold one that went on.
func Holds(whole, part game.Record) bool {
	if whole.Header.Seed != part.Header.Seed || len(whole.Header.Seats) != len(part.Header.Seats) || lostOption(whole.Header, part.Header) != "" {
		return false
	}
	all, some := moves(whole), moves(part)
	if Failed(whole) && !Failed(part) && len(all) == len(some) {
		return false
	}
	return len(all) >= len(some) && slices.EqualFunc(all[:len(some)], some, func(a, b game.Entry) bool {
		// The rules say what a timeout comes to, and a bot that failed has made no move yet.
		if a.Kind == game.Timeout || b.Kind == game.BotTurn && b.Digest == 0 {
			return a.Kind == b.Kind && a.Seat == b.Seat && a.Name == b.Name
		}
		same := bytes.Equal(a.Value, b.Value)
		if whole.Header.Rules != part.Header.Rules && a.Kind != game.Start && a.Meaning+b.Meaning != "" {
			same = a.Meaning == b.Meaning // a position may stand for another table
		}
		return a.Seat == b.Seat && a.Name == b.Name && same
	})
}

func moves(record game.Record) []game.Entry {
	return slices.DeleteFunc(game.WithoutUndone(record.Entries), func(e game.Entry) bool { return e.Refused || e.Kind == game.Timer })
}

// lostOption names an option of one game that another lacks, or has with another value.
func lostOption(now, before game.Header) string {
	lost := lostKey(now.Options, before.Options)
	for i, seat := range before.Seats {
		lost = cmp.Or(lost, lostKey(now.Seats[i].Options, seat.Options))
	}
	return lost
}

func lostKey(now, before json.RawMessage) string {
	var kept, chosen map[string]json.RawMessage
	_, _ = json.Unmarshal(now, &kept), json.Unmarshal(before, &chosen) // the rules wrote both, or there are none
	for _, key := range slices.Sorted(maps.Keys(chosen)) {
		if !bytes.Equal(kept[key], chosen[key]) {
			return key
		}
	}
	return ""
}
