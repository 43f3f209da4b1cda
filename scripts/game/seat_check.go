package game

import (
	"cmp"
	"encoding/json"
	"iter"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// A waiting room waits for check_seats, so all its calls for one table share a few milliseconds.
const (
	seatCheckInstructions = 200_000
	// seatCheckSeats bounds the lineups that are tried, by the players in them all.
	seatCheckSeats = 3000
)

// seatCheck runs the rules' check_seats. Each table gets a sandbox of its own, so
// nothing that one check leaves behind reaches the next.
type seatCheck struct {
	rules  *Rules
	limits Limits
}

func newSeatCheck(rules *Rules, limits Limits) (*seatCheck, error) {
	return &seatCheck{rules, limits}, nil
}

// ChecksSeats says whether the rules have check_seats, so that FillSeats runs Lua.
func (r *Rules) ChecksSeats() bool { return r.seatCheck != nil }

// FillSeatsUnchecked is FillSeats as if the rules had no check_seats. It runs no Lua.
func (r *Rules) FillSeatsUnchecked(seats []Seat, luck int) []Seat {
	unchecked := *r
	unchecked.seatCheck = nil
	filled, _ := unchecked.FillSeats(seats, nil, luck) // only the check can refuse
	return filled
}

// first returns the first lineup that the rules accept, or else the very first with
// what they have against it.
func (c *seatCheck) first(seats []Seat, options json.RawMessage, lineups iter.Seq[lineup]) (plain lineup, problem error) {
	g := New(c.rules, Header{}, Config{Limits: c.limits})
	defer g.Close()
	g.beginStep()
	g.sandbox.BeginStep()
	d, loadErr := g.define()
	limits := c.limits
	limits.StepInstructions = seatCheckInstructions
	g.setLimits(limits)
	g.beginStep()
	g.sandbox.BeginStep()
	chosen, _ := parseJSON(options)
	left := seatCheckSeats
	for candidate := range lineups {
		if loadErr != nil {
			return candidate, loadErr
		}
		err := d.judgeSeats(g, seats, chosen, candidate)
		if err == nil {
			return candidate, nil
		}
		if plain == nil {
			plain, problem = candidate, err
		}
		_, refused := err.(*Refusal) //nolint:errorlint // judgeSeats wraps none
		left -= len(seats)
		if !refused || left <= 0 {
			break
		}
	}
	return plain, problem
}

func (d *definition) judgeSeats(g *Game, seats []Seat, chosen any, candidate lineup) error {
	options, err := g.decodeOptions(d.options, chosen)
	if err != nil {
		return err
	}
	players := vm.NewTable(len(seats), 0)
	for i, seat := range seats {
		own, err := g.decodeOptions(d.seatOptions, candidate[i])
		if err != nil {
			return err
		}
		p := vm.NewTable(0, 4)
		vm.SetField(p, "seat", lua.LNumber(i+1))
		vm.SetField(p, "name", lua.LString(seat.Name))
		vm.SetField(p, "bot", lua.LBool(seat.Bot))
		vm.SetField(p, "options", own)
		players.Append(p)
	}
	verdict, reason, err := g.callback("check_seats", d.checkSeats, players, options)
	if err != nil {
		return cmp.Or(g.step.failure, err)
	}
	if lua.LVAsBool(verdict) {
		return nil
	}
	g.refuse(reason, "the rules do not allow these seats")
	return g.step.out.Refusal
}

func (g *Game) decodeOptions(fields *fieldsShape, chosen any) (*lua.LTable, error) {
	options, err := fields.decode(chosen)
	if err != nil {
		return nil, g.sandbox.ErrorAt(g.lastWait, "the options do not fit the game: %v", err)
	}
	if len(g.seats) > 0 && takesText(fields) {
		g.noteHeard(chosen)
	}
	return g.markMap(options.(*lua.LTable)), nil
}
