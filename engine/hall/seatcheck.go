package hall

import (
	"encoding/json"
	"errors"
	"hash/crc32"
	"reflect"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

// keptChecks is how many checks a room remembers. A rematch needs two at once.
const keptChecks = 4

// ErrUnchecked means that a request cannot be decided until check_seats has run. Run the outcome's
// SeatChecks, give the hall their results, and apply the request again.
var ErrUnchecked = errors.New("the seats have not been checked yet")

// lineup is the seats that a game would begin with, and what the rules have against them.
type lineup struct {
	seats   []game.Seat
	problem error
}

// SeatCheck is a table for the rules' check_seats to judge. The hall runs no Lua, so
// its caller runs the check, on any goroutine, and gives the hall the result.
type SeatCheck struct {
	roomID  string
	rules   *game.Rules
	options json.RawMessage
	chosen  []game.Seat
	// verdict is nil until the hall has had the result.
	verdict *lineup
}

// Game is the name of the game whose rules the check runs.
func (c *SeatCheck) Game() string { return c.rules.Bundle.ID }

// Run fills the seats and checks them.
func (c *SeatCheck) Run() SeatsChecked {
	seats, err := c.rules.FillSeats(c.chosen, c.rules.CarryOptions(c.options), c.luck())
	return SeatsChecked{c, lineup{seats, asConflict(err)}}
}

// Fail is the result of a check that could not be run.
func (c *SeatCheck) Fail(err error) SeatsChecked {
	return SeatsChecked{c, c.unchecked(asConflict(err))}
}

func (c *SeatCheck) unchecked(problem error) lineup {
	return lineup{c.rules.FillSeatsUnchecked(c.chosen, c.luck()), problem}
}

func (c *SeatCheck) luck() int { return int(crc32.ChecksumIEEE([]byte(c.roomID)) >> 1) }

func asConflict(err error) error {
	if mistake, failed := errors.AsType[*vm.Error](err); failed {
		return refuse(wire.CodeConflict, "the rules' check of the seats has an error at %s", mistake.Position)
	}
	if refusal, refused := errors.AsType[*game.Refusal](err); refused {
		return &game.Refusal{Code: wire.CodeConflict, Message: refusal.Message, FromRules: refusal.FromRules, Recipe: refusal.Recipe}
	}
	if err != nil {
		return refuse(wire.CodeConflict, "%v", err)
	}
	return nil
}

// lineUp gives the problem ErrUnchecked, and asks for a check, if the room has no
// verdict on these seats yet.
func (h *Hall) lineUp(r *room, rules *game.Rules, seats []Seat) lineup {
	check := &SeatCheck{roomID: r.ID, rules: rules, options: r.Options, chosen: make([]game.Seat, len(seats))}
	for i, seat := range seats {
		check.chosen[i] = game.Seat{Name: seat.Name, Bot: seat.isBot(), Level: seat.Level, Options: seat.Chosen, Shares: hostOfLocal(seat, seats)}
	}
	if !rules.ChecksSeats() || rules.Info.Players.Check(len(seats)) != nil {
		return check.unchecked(nil)
	}
	if index := slices.IndexFunc(r.checks, check.equals); index >= 0 {
		check = r.checks[index]
	}
	r.checks = append(without(r.checks, check), check)
	r.checks = slices.Delete(r.checks, 0, max(0, len(r.checks)-keptChecks))
	if check.verdict != nil {
		return *check.verdict
	}
	if !slices.Contains(h.out.SeatChecks, check) {
		h.out.SeatChecks = append(h.out.SeatChecks, check)
	}
	return check.unchecked(ErrUnchecked)
}

func (c *SeatCheck) equals(other *SeatCheck) bool {
	return c.rules == other.rules && slices.Equal(c.options, other.options) && reflect.DeepEqual(c.chosen, other.chosen)
}

// shownLineup is lineUp for a waiting room's own seats. While a check runs, the room
// goes on showing the last verdict for the seats that have not changed, and so does not flicker.
func (h *Hall) shownLineup(r *room) lineup {
	shown := h.lineUp(r, r.rules, r.Seats)
	if !errors.Is(shown.problem, ErrUnchecked) {
		return shown
	}
	running := r.checks[len(r.checks)-1]
	for _, last := range slices.Backward(r.checks) {
		if last.verdict == nil || last.rules != r.rules {
			continue
		}
		for i := range min(len(last.chosen), len(running.chosen)) {
			if reflect.DeepEqual(last.chosen[i], running.chosen[i]) {
				shown.seats[i] = last.verdict.seats[i]
			}
		}
		return lineup{shown.seats, last.verdict.problem}
	}
	return lineup{seats: shown.seats}
}

// SeatsChecked is the result of a SeatCheck. Its room goes on with whatever waited for it.
type SeatsChecked struct {
	check   *SeatCheck
	verdict lineup
}

func (e SeatsChecked) apply(h *Hall) error {
	e.check.verdict = &e.verdict
	r := h.rooms[e.check.roomID]
	switch {
	case r == nil || !slices.Contains(r.checks, e.check):
	case r.state == wire.Waiting && !h.startIfFull(r):
		h.publish(r)
	case r.over():
		told := h.tellOfLeavers(r)
		if !h.rematchIfAgreed(r) && told {
			h.save(r)
		}
	}
	return nil
}

type matchSize struct {
	game    string
	players int
}

// checkMatch says whether so many strangers, who choose nothing, could begin a game.
func (h *Hall) checkMatch(rules *game.Rules, size matchSize) error {
	if err := rules.Info.Players.Check(size.players); err != nil {
		return err
	}
	if h.trialRooms[size] == nil {
		h.trialRooms[size] = &room{}
	}
	return h.lineUp(h.trialRooms[size], rules, slices.Repeat([]Seat{{UserID: "someone"}}, size.players)).problem
}
