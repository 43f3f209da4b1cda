package terminal

import (
	"encoding/json"
	"slices"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

func (w *waitingScreen) seatOptions() []client.Part {
	for _, game := range w.state.Games {
		if game.ID == w.state.Room.Game {
			return game.SeatOptions
		}
	}
	return nil
}

func optionsOf(seat client.Seat) (options map[string]any) {
	_ = json.Unmarshal(seat.Options, &options) // a seat without any leaves it nil
	return options
}

// seatOptionTexts has a cell for each of the game's seat options.
func (w *waitingScreen) seatOptionTexts(seat client.Seat) (texts []string) {
	for _, option := range w.seatOptions() {
		texts = append(texts, draw.Clip(control.New(option.Shape, optionsOf(seat)[option.Key], "").Summary(), 20))
	}
	return texts
}

// chooseItems has an item for each option of a seat.
func (w *waitingScreen) chooseItems(seat client.Seat) (items []item) {
	for _, option := range w.seatOptions() {
		label := draw.Label(option.Label, option.Key)
		items = append(items, item{label: label + "…", do: func() {
			w.open(label, control.New(option.Shape, optionsOf(seat)[option.Key], ""), func(value any) {
				if number := w.seatNow(seat); number > 0 {
					w.post("choose", client.Fields{"seat": number, "options": client.Fields{option.Key: value}}, nil)
				}
			})
		}})
	}
	return items
}

// lineupItems are the host's.
func (w *waitingScreen) lineupItems() (items []item) {
	seats := w.state.Room.Seats
	order, bots := []item{w.request(say.T("Shuffle"), "shuffle", nil)}, []item(nil)
	for _, seat := range seats {
		if seat.Seat > 1 {
			order = append(order, item{label: say.T("Move {name} up", "name", seat.Name), do: func() { w.moveUp(w.seatNow(seat)) }})
		}
		if seat.ServerPlays() && len(w.seatOptions()) > 0 {
			bots = append(bots, item{label: seat.Name, do: func() { w.openMenu(draw.Safe(seat.Name), w.chooseItems(seat)) }})
		}
	}
	if len(bots) > 0 {
		items = append(items, item{label: say.T("Choose for a bot…"), do: func() { w.openMenu(say.T("For which bot?"), bots) }})
	}
	if len(seats) > 1 {
		items = append(items, item{label: say.T("Order…"), do: func() { w.openMenu(say.T("The order of the seats"), order) }})
	}
	return items
}

func (w *waitingScreen) moveUp(seat int) {
	if seat < 2 {
		return
	}
	var order []int
	for _, each := range w.state.Room.Seats {
		order = append(order, each.Seat)
	}
	order[seat-2], order[seat-1] = seat, seat-1
	w.post("arrange", client.Fields{"order": order}, nil)
}

// seatNow finds a seat again, or gives 0: they move up when someone leaves.
func (w *waitingScreen) seatNow(seat client.Seat) int {
	if w.state.Room == nil {
		return 0
	}
	return 1 + slices.IndexFunc(w.state.Room.Seats, func(s client.Seat) bool { return s.UserID == seat.UserID && (!s.ServerPlays() || s.Name == seat.Name) })
}
