package definition

import (
	"cmp"
	"encoding/json"
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/options"
	"github.com/moonhall/moonhall/scripts/refusal"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
)

// A waiting room waits for check_seats, so all its calls for one table share a few milliseconds.
const (
	seatCheckInstructions = 200_000
	// seatCheckSeats bounds the lineups that are tried, by the players in them all.
	seatCheckSeats = 3000
)

// CaresForSeats says whether the rules have seat_options or check_seats.
func (rules *Rules) CaresForSeats() bool { return len(rules.seatOptions) > 0 || rules.checksSeats }

// ChecksSeats says whether the rules have check_seats, so that FillSeats runs Lua.
func (rules *Rules) ChecksSeats() bool { return rules.checksSeats }

// FillSeatsUnchecked is FillSeats as if the rules had no check_seats. It runs no Lua.
func (rules *Rules) FillSeatsUnchecked(seats []wire.Player, luck int) []wire.Player {
	return rules.seatOptions.Give(seats, rules.seatOptions.Fill(seats, luck))
}

// FillSeats gives each seat the options that it has not chosen, so that check_seats
// accepts the table if it can. luck, from 0, decides among choices that are taken as
// often. The seats come back filled also with an error: a *refusal.Refusal that has the
// rules' reason, or the *vm.Error of a mistake in them.
func (rules *Rules) FillSeats(seats []wire.Player, hostOptions json.RawMessage, luck int) (_ []wire.Player, problem error) {
	plain := rules.FillSeatsUnchecked(seats, luck)
	if !rules.checksSeats || rules.Info.Players.Check(len(seats)) != nil {
		return plain, nil
	}
	// Each table gets a sandbox of its own, so nothing that one check leaves behind reaches the next.
	d, err := rules.readApart()
	if err != nil {
		return plain, err
	}
	defer d.lua.Close()
	limits := rules.limits
	limits.StepInstructions = seatCheckInstructions
	d.lua.Forms().World.SetLimits(limits)
	d.lua.BeginStep()
	chosen, _ := world.ParseJSON(hostOptions)
	left := seatCheckSeats
	for lineup := range rules.seatOptions.Lineups(seats, luck) {
		err := d.judgeSeats(seats, chosen, lineup)
		if err == nil {
			return rules.seatOptions.Give(seats, lineup), nil
		}
		problem = cmp.Or(problem, err)
		left -= len(seats)
		if _, refused := errors.AsType[*refusal.Refusal](err); !refused || left <= 0 {
			break
		}
	}
	return plain, problem
}

func (d *Definition) judgeSeats(seats []wire.Player, chosen any, lineup options.Lineup) error {
	hostOptions, err := d.Decode(d.Options, chosen)
	if err != nil {
		return err
	}
	players := vm.NewTable(len(seats), 0)
	for i, seat := range seats {
		own, err := d.Decode(d.SeatOptions, lineup[i])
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
	verdict, reason, err := d.lua.Forms().World.Call("check_seats", d.checkSeats, players, hostOptions)
	if err != nil {
		return cmp.Or(d.lua.Failure(), err)
	}
	if lua.LVAsBool(verdict) {
		return nil
	}
	return refusal.ByRules(d.lua.Forms().Texts, reason, "the rules do not allow these seats")
}
