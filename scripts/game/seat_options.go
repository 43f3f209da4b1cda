package game

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/moonhall/moonhall/scripts/vm"
)

// lineup holds each seat's options, in wire form.
type lineup []map[string]any

// slot is an option that a seat has left open, and whose values can be gone through.
type slot struct {
	seat    int
	key     string
	choices *choicesShape
}

// oneChoice returns nil for any other shape.
func oneChoice(s shape) *choicesShape {
	if choices, ok := s.(*choicesShape); ok && !choices.pick && len(choices.choices) > 0 {
		return choices
	}
	return nil
}

// ChooseSeatOptions checks what a player chooses, and adds it to what they had
// chosen. A null leaves an option open again.
func (r *Rules) ChooseSeatOptions(old, chosen json.RawMessage) (json.RawMessage, error) {
	if len(r.seatOptions.parts) == 0 {
		return nil, errors.New("this game has no seat options")
	}
	given, err := parseJSON(chosen)
	if err != nil {
		return nil, fmt.Errorf("seat options: %w", err)
	}
	object, err := checkObject(given, `{"key": value}`, r.seatOptions.keys()...)
	if err != nil {
		return nil, fmt.Errorf("seat options: %w", err)
	}
	kept := r.fitting(old)
	for _, option := range r.seatOptions.parts {
		if value, named := object[option.key]; named && value == nil {
			delete(kept, option.key)
		} else if named {
			if _, err := option.shape.decode(value); err != nil {
				return nil, fmt.Errorf("seat options: %s: %w", option.key, err)
			}
			kept[option.key] = value
		}
	}
	return marshalAnswer(kept), nil
}

// ChosenSeatOptions lists the keys of what still fits of a seat's choices.
func (r *Rules) ChosenSeatOptions(chosen json.RawMessage) []string {
	return slices.Sorted(maps.Keys(r.fitting(chosen)))
}

// fitting drops what was chosen for another version, and does not fit this one.
func (r *Rules) fitting(chosen json.RawMessage) map[string]any {
	given, _ := parseJSON(chosen)
	object, _ := given.(map[string]any)
	kept := map[string]any{}
	for _, option := range r.seatOptions.parts {
		if _, err := option.shape.decode(object[option.key]); err == nil {
			kept[option.key] = object[option.key]
		}
	}
	return kept
}

// FillSeats gives each seat the options that it has not chosen, so that check_seats
// accepts the table if it can. luck, from 0, decides among choices that are taken as
// often. The seats come back filled also with an error: a *Refusal that has the
// rules' reason, or the *vm.Error of a mistake in them.
func (r *Rules) FillSeats(seats []Seat, options json.RawMessage, luck int) ([]Seat, error) {
	filled := r.fill(seats, luck, func(Seat) bool { return false })
	var err error
	if r.seatCheck != nil && r.Info.Players.Check(len(seats)) == nil {
		filled, err = r.seatCheck.first(seats, options, r.lineups(seats, luck, filled))
	}
	seats = slices.Clone(seats)
	for i := range seats {
		if seats[i].Options = nil; len(r.seatOptions.parts) > 0 {
			seats[i].Options = marshalAnswer(filled[i])
		}
	}
	return seats, err
}

// fill gives an open option its default. Where it has none, or spread says so of
// the seat, it gets the choice that the fewest have.
func (r *Rules) fill(seats []Seat, luck int, spread func(Seat) bool) lineup {
	filled := make(lineup, len(seats))
	for i, seat := range seats {
		filled[i] = r.fitting(seat.Options)
	}
	for _, option := range r.seatOptions.parts {
		choices := oneChoice(option.shape)
		for i, seat := range seats {
			if filled[i][option.key] == nil && (choices == nil || !spread(seat)) {
				filled[i][option.key] = option.preset
			}
		}
		for i := range seats {
			if filled[i][option.key] == nil {
				filled[i][option.key] = filled.rarest(option.key, choices, luck)
			}
		}
	}
	return filled
}

func (l lineup) rarest(key string, choices *choicesShape, luck int) any {
	taken := map[any]int{}
	for _, options := range l {
		taken[options[key]]++
	}
	rarest := choices.nth(luck % choices.count())
	for n := range choices.count() {
		if choice := choices.nth((luck + n) % choices.count()); taken[choice] < taken[rarest] {
			rarest = choice
		}
	}
	return rarest
}

// lineups yields the plain one, then those that spread the bots and all seats evenly,
// and then those that differ from one of these in one open option, and in two.
func (r *Rules) lineups(seats []Seat, luck int, plain lineup) iter.Seq[lineup] {
	return func(yield func(lineup) bool) {
		if !yield(plain) {
			return
		}
		bases := []lineup{plain}
		for _, spread := range []func(Seat) bool{func(s Seat) bool { return s.Bot }, func(Seat) bool { return true }} {
			base := r.fill(seats, luck, spread)
			if slices.ContainsFunc(bases, base.equals) {
				continue
			}
			if bases = append(bases, base); !yield(base) {
				return
			}
		}
		slots := r.openSlots(seats)
		for changes := 1; changes <= 2; changes++ {
			for _, base := range bases {
				if !base.vary(slots, changes, yield) {
					return
				}
			}
		}
	}
}

func (l lineup) equals(other lineup) bool {
	return string(marshalAnswer(l)) == string(marshalAnswer(other))
}

// openSlots lists the bots' first, since nobody minds what those get.
func (r *Rules) openSlots(seats []Seat) (slots []slot) {
	for _, bots := range []bool{true, false} {
		for i, seat := range slices.Backward(seats) {
			chosen := r.fitting(seat.Options)
			for _, option := range r.seatOptions.parts {
				if choices := oneChoice(option.shape); seat.Bot == bots && choices != nil && chosen[option.key] == nil {
					slots = append(slots, slot{i, option.key, choices})
				}
			}
		}
	}
	return slots
}

// vary yields the lineups that differ in so many of the slots, until told to stop.
func (l lineup) vary(slots []slot, changes int, yield func(lineup) bool) bool {
	if changes == 0 {
		return yield(l)
	}
	for i, open := range slots {
		for n := range open.choices.count() {
			if l[open.seat][open.key] == open.choices.nth(n) {
				continue
			}
			changed := slices.Clone(l)
			changed[open.seat] = maps.Clone(l[open.seat])
			if changed[open.seat][open.key] = open.choices.nth(n); !changed.vary(slots[i+1:], changes-1, yield) {
				return false
			}
		}
	}
	return true
}

// giveSeatOptions sets p.options. After a hot reload the header may lack some.
func (g *Game) giveSeatOptions(d definition) error {
	if len(d.seatOptions.parts) == 0 {
		return nil
	}
	for i, chosen := range g.rules.fill(g.header.Seats, 0, func(Seat) bool { return false }) {
		options, err := g.decodeOptions(d.seatOptions, chosen)
		if err != nil {
			return err
		}
		vm.SetField(g.seats[i].table, "options", options)
	}
	return nil
}
