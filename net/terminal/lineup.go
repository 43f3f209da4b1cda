package terminal

import (
	"encoding/json"
	"slices"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

func (m *model) seatOptions() []client.Part {
	for _, game := range m.state.Games {
		if game.ID == m.state.Room.Game {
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
func (m *model) seatOptionTexts(seat client.Seat) (texts []string) {
	for _, option := range m.seatOptions() {
		texts = append(texts, draw.Clip(control.New(option.Shape, optionsOf(seat)[option.Key], false).Summary(), 20))
	}
	return texts
}

// chooseItems has an item for each option of a seat.
func (m *model) chooseItems(seat client.Seat) (items []item) {
	for _, option := range m.seatOptions() {
		label := draw.Label(option.Label, option.Key)
		items = append(items, item{label: label + "…", do: func() {
			m.open(label, control.New(option.Shape, optionsOf(seat)[option.Key], false), func(value any) {
				if number := m.seatNow(seat); number > 0 {
					m.post("choose", client.Fields{"seat": number, "options": client.Fields{option.Key: value}}, nil)
				}
			})
		}})
	}
	return items
}

// lineupItems are the host's.
func (m *model) lineupItems() (items []item) {
	seats := m.state.Room.Seats
	order, bots := []item{m.request(say.T("Shuffle"), "shuffle", nil)}, []item(nil)
	for _, seat := range seats {
		if seat.Seat > 1 {
			order = append(order, item{label: say.T("Move {name} up", "name", seat.Name), do: func() { m.moveUp(m.seatNow(seat)) }})
		}
		if seat.Bot && len(m.seatOptions()) > 0 {
			bots = append(bots, item{label: seat.Name, do: func() { m.openMenu(draw.Safe(seat.Name), m.chooseItems(seat)) }})
		}
	}
	if len(bots) > 0 {
		items = append(items, item{label: say.T("Choose for a bot…"), do: func() { m.openMenu(say.T("For which bot?"), bots) }})
	}
	if len(seats) > 1 {
		items = append(items, item{label: say.T("Order…"), do: func() { m.openMenu(say.T("The order of the seats"), order) }})
	}
	return items
}

func (m *model) moveUp(seat int) {
	if seat < 2 {
		return
	}
	var order []int
	for _, each := range m.state.Room.Seats {
		order = append(order, each.Seat)
	}
	order[seat-2], order[seat-1] = seat, seat-1
	m.post("arrange", client.Fields{"order": order}, nil)
}

// seatNow finds a seat again, or gives 0: they move up when someone leaves.
func (m *model) seatNow(seat client.Seat) int {
	if m.state.Room == nil {
		return 0
	}
	return 1 + slices.IndexFunc(m.state.Room.Seats, func(s client.Seat) bool { return s.UserID == seat.UserID && (!s.Bot || s.Name == seat.Name) })
}
