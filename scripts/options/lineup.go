package options

import (
	"iter"
	"maps"
	"slices"

	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
)

// Lineup holds each seat's options, in wire form.
type Lineup []map[string]any

// slot is an option that a seat has left open, and whose values can be gone through.
type slot struct {
	seat    int
	key     string
	choices []any
}

// Fill gives each open option its default, or where it has none the choice that the
// fewest have. luck, from 0, decides among choices that are taken as often.
func (set Set) Fill(seats []wire.Player, luck int) Lineup {
	return set.fill(seats, luck, func(wire.Player) bool { return false })
}

// fill passes over the default where spread says so of the seat.
func (set Set) fill(seats []wire.Player, luck int, spread func(wire.Player) bool) Lineup {
	filled := make(Lineup, len(seats))
	for i, seat := range seats {
		filled[i] = set.fitting(seat.Options)
	}
	for _, option := range set {
		choices := shape.SingleChoices(option.Shape)
		for i, seat := range seats {
			if filled[i][option.Key] == nil && (choices == nil || !spread(seat)) {
				filled[i][option.Key] = option.Preset
			}
		}
		for i := range seats {
			if filled[i][option.Key] == nil {
				filled[i][option.Key] = filled.rarest(option.Key, choices, luck)
			}
		}
	}
	return filled
}

func (l Lineup) rarest(key string, choices []any, luck int) any {
	taken := map[any]int{}
	for _, options := range l {
		taken[options[key]]++
	}
	rarest := choices[luck%len(choices)]
	for n := range choices {
		if choice := choices[(luck+n)%len(choices)]; taken[choice] < taken[rarest] {
			rarest = choice
		}
	}
	return rarest
}

// Lineups yields that of Fill, then those that spread the bots and all seats evenly,
// and then those that differ from one of these in one open option, and in two.
func (set Set) Lineups(seats []wire.Player, luck int) iter.Seq[Lineup] {
	return func(yield func(Lineup) bool) {
		var bases []Lineup
		for _, spread := range []func(wire.Player) bool{
			func(wire.Player) bool { return false }, func(s wire.Player) bool { return s.Bot }, func(wire.Player) bool { return true },
		} {
			base := set.fill(seats, luck, spread)
			if slices.ContainsFunc(bases, base.equals) {
				continue
			}
			bases = append(bases, base)
			if !yield(base) {
				return
			}
		}
		slots := set.openSlots(seats)
		for changes := 1; changes <= 2; changes++ {
			for _, base := range bases {
				if !base.vary(slots, changes, yield) {
					return
				}
			}
		}
	}
}

func (l Lineup) equals(other Lineup) bool {
	return string(world.Marshal(l)) == string(world.Marshal(other))
}

// openSlots lists the bots' first, since nobody minds what those get.
func (set Set) openSlots(seats []wire.Player) (slots []slot) {
	for _, bots := range []bool{true, false} {
		for i, seat := range slices.Backward(seats) {
			chosen := set.fitting(seat.Options)
			for _, option := range set {
				if choices := shape.SingleChoices(option.Shape); seat.Bot == bots && choices != nil && chosen[option.Key] == nil {
					slots = append(slots, slot{i, option.Key, choices})
				}
			}
		}
	}
	return slots
}

// vary yields the lineups that differ in so many of the slots, until told to stop.
func (l Lineup) vary(slots []slot, changes int, yield func(Lineup) bool) bool {
	if changes == 0 {
		return yield(l)
	}
	for i, open := range slots {
		for _, choice := range open.choices {
			if l[open.seat][open.key] == choice {
				continue
			}
			changed := slices.Clone(l)
			changed[open.seat] = maps.Clone(l[open.seat])
			changed[open.seat][open.key] = choice
			if !changed.vary(slots[i+1:], changes-1, yield) {
				return false
			}
		}
	}
	return true
}

// Give returns the seats with the options of a lineup.
func (set Set) Give(seats []wire.Player, lineup Lineup) []wire.Player {
	seats = slices.Clone(seats)
	for i := range seats {
		seats[i].Options = nil
		if len(set) > 0 {
			seats[i].Options = world.Marshal(lineup[i])
		}
	}
	return seats
}
