package game

import (
	"cmp"
	"encoding/json"
	"iter"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// The hall waits for check_seats, so all its calls for one table share a few milliseconds.
const (
	seatCheckInstructions = 200_000
	// seatCheckSeats bounds the lineups that are tried, by the players in them all.
	seatCheckSeats = 3000
)

// seatCheck is the rules' check_seats, in a sandbox that all waiting rooms share:
// to run the files anew for each would take as long as the rules like.
type seatCheck struct {
	mutex sync.Mutex
	game  *Game
	definition
}

func newSeatCheck(rules *Rules, limits Limits) (*seatCheck, error) {
	g := New(rules, Header{}, Config{Limits: limits})
	g.beginStep()
	d, err := g.define()
	limits.StepInstructions = seatCheckInstructions
	g.setLimits(limits)
	return &seatCheck{game: g, definition: d}, err
}

// first returns the first lineup that the rules accept, or else the very first with
// what they have against it.
func (c *seatCheck) first(seats []Seat, options json.RawMessage, lineups iter.Seq[lineup]) (plain lineup, problem error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.game.beginStep()
	c.game.sandbox.BeginStep()
	chosen, _ := parseJSON(options)
	left := seatCheckSeats
	for candidate := range lineups {
		err := c.judge(seats, chosen, candidate)
		if err == nil {
			return candidate, nil
		}
		if plain == nil {
			plain, problem = candidate, err
		}
		_, refused := err.(*Refusal) //nolint:errorlint // judge wraps none
		if left -= len(seats); !refused || left <= 0 {
			break
		}
	}
	return plain, problem
}

func (c *seatCheck) judge(seats []Seat, chosen any, candidate lineup) error {
	g := c.game
	options, err := g.decodeOptions(c.options, chosen)
	if err != nil {
		return err
	}
	players := vm.NewTable(len(seats), 0)
	for i, seat := range seats {
		own, err := g.decodeOptions(c.seatOptions, candidate[i])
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
	verdict, reason, err := g.callback("check_seats", c.checkSeats, players, options)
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
