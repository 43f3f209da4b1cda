package hall

import (
	"cmp"
	"encoding/json"
	"errors"
	"hash/crc32"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

// lineup is the seats that a game would begin with, and what the rules have against them.
type lineup struct {
	// It holds for as long as these stay the same.
	rules   *game.Rules
	options json.RawMessage
	chosen  []game.Seat

	seats   []game.Seat
	problem error
}

// lineUp runs the rules' check only if something has changed since the last.
func (r *room) lineUp(rules *game.Rules, seats []Seat) *lineup {
	chosen := make([]game.Seat, len(seats))
	for i, seat := range seats {
		chosen[i] = game.Seat{Name: seat.Name, Bot: seat.UserID == "", Level: seat.Level, Options: seat.Chosen}
	}
	if l := r.lineup; l != nil && l.rules == rules && slices.Equal(l.options, r.Options) && reflect.DeepEqual(l.chosen, chosen) {
		return l
	}
	l := &lineup{rules: rules, options: r.Options, chosen: chosen}
	l.seats, l.problem = rules.FillSeats(chosen, rules.CarryOptions(r.Options), int(crc32.ChecksumIEEE([]byte(r.ID))>>1))
	if mistake, failed := errors.AsType[*vm.Error](l.problem); failed {
		l.problem = refuse(wire.CodeConflict, "the rules' check of the seats has an error at %s", mistake.Position)
	} else if refusal, refused := errors.AsType[*game.Refusal](l.problem); refused {
		l.problem = &game.Refusal{Code: wire.CodeConflict, Message: refusal.Message, FromRules: refusal.FromRules, Recipe: refusal.Recipe}
	} else if l.problem != nil {
		l.problem = refuse(wire.CodeConflict, "%v", l.problem)
	}
	if rules.CaresForSeats() {
		r.lineup = l
	}
	return l
}

// describeLineup adds the seats' options, and in a waiting room what bars the start.
func (r *room) describeLineup(described *wire.Room) {
	for i, seat := range r.Seats {
		described.Seats[i].Options = seat.Options
	}
	if r.state != wire.Waiting || r.rules == nil || !r.rules.CaresForSeats() {
		return
	}
	l := r.lineUp(r.rules, r.Seats)
	for i, seat := range r.Seats {
		described.Seats[i].Options, described.Seats[i].Chosen = l.seats[i].Options, r.rules.ChosenSeatOptions(seat.Chosen)
	}
	if refusal, refused := errors.AsType[*game.Refusal](l.problem); refused {
		described.Problem, described.Texts = refusal.Message, refusal.TextsAt("problem")
	}
}

// choose sets a seat's options: the user's own, or for the host also a bot's.
func (h *Hall) choose(u *user, r *room, request wire.Request) error {
	number := cmp.Or(request.Seat, r.seatOf(u))
	switch {
	case number < 1 || number > len(r.Seats):
		return refuse(game.CodeInvalid, "nobody is in seat %d", number)
	case number != r.seatOf(u) && (r.Host != u.ID || r.people[number-1] != nil):
		return refuse(wire.CodeForbidden, "each player chooses for themselves, and the host for the bots")
	case request.Name != "" && request.Name != r.Seats[number-1].Name:
		return refuse(wire.CodeConflict, "%.40s is no longer in seat %d", request.Name, number)
	case r.rules == nil:
		return refuse(wire.CodeNotFound, "the game %q is no longer here", r.Game)
	}
	chosen, err := r.rules.ChooseSeatOptions(r.Seats[number-1].Chosen, request.Options)
	if err != nil {
		return refuse(game.CodeInvalid, "%v", err)
	}
	r.Seats[number-1].Chosen = chosen
	h.saveOrStart(r)
	return nil
}

// arrange puts the seats in an order, which lists their present numbers.
func (h *Hall) arrange(r *room, order []int) error {
	if !slices.Equal(slices.Sorted(slices.Values(order)), seatNumbers(r)) {
		return refuse(game.CodeInvalid, "order must list each of the seats 1 to %d once", len(r.Seats))
	}
	seats, people := slices.Clone(r.Seats), slices.Clone(r.people)
	for i, number := range order {
		r.Seats[i], r.people[i] = seats[number-1], people[number-1]
	}
	h.saveOrStart(r)
	return nil
}

func (h *Hall) shuffle(r *room) error {
	order := seatNumbers(r)
	rand.New(h.random).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	return h.arrange(r, order)
}

func seatNumbers(r *room) []int {
	numbers := make([]int, len(r.Seats))
	for i := range numbers {
		numbers[i] = i + 1
	}
	return numbers
}

// checkMatch says whether so many strangers, who choose nothing, could begin a game.
func checkMatch(rules *game.Rules, players int) error {
	if err := rules.Info.Players.Check(players); err != nil {
		return err
	}
	return new(room).lineUp(rules, slices.Repeat([]Seat{{UserID: "someone"}}, players)).problem
}

// nextSeats are those of a rematch, in which someone else goes first. The players keep
// what they chose, unless that no longer makes a table.
func (r *room) nextSeats(rules *game.Rules) ([]Seat, error) {
	seats := slices.DeleteFunc(slices.Clone(r.Seats), func(seat Seat) bool { return seat.Left })
	if seats = append(seats[1:], seats[0]); r.lineUp(rules, seats).problem == nil {
		return seats, nil
	}
	for i := range seats {
		seats[i].Chosen = nil
	}
	return seats, r.lineUp(rules, seats).problem
}
