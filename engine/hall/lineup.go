package hall

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// describeLineup adds the seats' options, and in a waiting room what bars the start.
func (h *Hall) describeLineup(r *room, described *wire.Room) {
	for i, seat := range r.Seats {
		described.Seats[i].Options = seat.Options
	}
	if r.state != wire.Waiting || r.rules == nil || !r.rules.CaresForSeats() {
		return
	}
	l := h.shownLineup(r)
	for i, seat := range r.Seats {
		described.Seats[i].Options, described.Seats[i].Chosen = l.seats[i].Options, r.rules.ChosenSeatOptions(seat.Chosen)
	}
	if refusal, refused := errors.AsType[*game.Refusal](l.problem); refused {
		described.Problem, described.Texts = refusal.Message, refusal.TextsAt("problem")
	}
}

// choose sets a seat's options: the user's own, or for the host also a bot's.
func (h *Hall) choose(u *user, r *room, request wire.ChooseRequest) error {
	number := cmp.Or(request.Seat, r.seatOf(u))
	switch {
	case number < 1 || number > len(r.Seats):
		return refuse(game.CodeInvalid, "nobody is in seat %d", number)
	case number != r.seatOf(u) && (r.Host != u.ID || r.Seats[number-1].UserID != ""):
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

// rematchSeats are those of a rematch, under their people's present names, in which someone
// else goes first. The players keep what they chose, unless that no longer makes a table.
func (h *Hall) rematchSeats(r *room, rules *game.Rules) ([]Seat, error) {
	next := &room{SavedRoom: SavedRoom{Seats: slices.Clone(r.Seats)}, people: slices.Clone(r.people)}
	next.removeSeats(func(index int) bool { return next.Seats[index].Left })
	for _, u := range next.seated() {
		next.rename(u)
	}
	seats := append(next.Seats[1:], next.Seats[0])
	problem := h.lineUp(r, rules, seats).problem
	if problem == nil || errors.Is(problem, ErrUnchecked) {
		return seats, problem
	}
	for i := range seats {
		seats[i].Chosen = nil
	}
	return seats, h.lineUp(r, rules, seats).problem
}
