package terminal

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

const maxListedRooms = 200

// hallScreen lists the player's games, the ways to start another, and the open rooms.
type hallScreen struct {
	*ui
	account *account
	arrival *arrival
	yours   *yourGames
	rooms   []client.Room
	// queue is the game for which the player awaits a quick match, or "".
	queue string
}

func (h *hallScreen) onWelcome(welcome *client.Message) {
	if h.queue != "" && welcome.Queue == "" && welcome.RoomID == "" {
		h.complain(say.T("the connection was lost, and with it your place in the queue"))
	}
	h.queue = welcome.Queue
	if welcome.RoomID == "" {
		h.followRooms()
	}
}

func (h *hallScreen) followRooms() {
	h.post("rooms", client.Fields{"live": true, "limit": maxListedRooms}, func(reply *client.Message) {
		h.rooms = nil
		h.onRooms(reply.Rooms, nil)
	})
}

func (h *hallScreen) onRooms(changed []client.Room, removed []string) {
	for _, room := range changed {
		removed = append(removed, room.ID)
	}
	h.rooms = append(slices.DeleteFunc(h.rooms, func(r client.Room) bool { return slices.Contains(removed, r.ID) }), changed...)
	// Those that wait come first, and the newest of each kind.
	slices.SortFunc(h.rooms, func(a, b client.Room) int { return cmp.Or(cmp.Compare(b.State, a.State), cmp.Compare(b.ID, a.ID)) })
	h.rooms = h.rooms[:min(len(h.rooms), maxListedRooms)]
}

func (h *hallScreen) items() []item {
	match := item{label: say.T("Quick match"), do: func() { h.chooseGame(say.T("Quick match"), h.state.Games, h.quickMatch) }}
	if h.queue != "" {
		match = item{label: say.T("Stop looking for a match"), key: match.label, do: func() {
			h.post("unqueue", nil, func(*client.Message) { h.queue = "" })
		}}
	}
	items := append(h.yours.items(), match)
	if daily := h.dailyGames(); len(daily) > 0 {
		items = append(items, item{label: say.T("Daily match"), do: func() { h.chooseGame(say.T("Daily match"), daily, h.askPace) }})
	}
	items = append(items,
		item{label: say.T("Create a room"), do: func() { h.chooseGame(say.T("Create a room"), h.state.Games, h.askSettings) }},
		item{label: say.T("Enter a code or an invite link"), do: func() {
			h.open(say.T("Code or link"), control.NewText(0), func(invite any) { h.arrival.enter("join", doorOf(invite.(string))) })
		}},
	)
	rooms := slices.DeleteFunc(slices.Clone(h.rooms), func(room client.Room) bool {
		return slices.ContainsFunc(h.yours.Games, func(game client.MyGame) bool { return game.RoomID == room.ID })
	})
	rows := make([][]string, len(rooms))
	for i, room := range rooms {
		name := room.Name
		if name == "" && room.Host > 0 {
			name = say.T("{name}'s room", "name", room.Seats[room.Host-1].Name)
		}
		verb, locked := say.T("Watch"), ""
		if hasSeat(room) {
			verb = say.T("Join")
		}
		if room.Locked {
			locked = say.T("password")
		}
		if room.TurnSeconds != 0 {
			locked = draw.Join(", ", pace(room.TurnSeconds), locked)
		}
		if slices.ContainsFunc(room.Seats, client.Seat.IsBotAccount) {
			locked = draw.Join(", ", say.T("With a bot account"), locked)
		}
		rows[i] = []string{verb, draw.Clip(draw.Safe(name), 28), draw.Clip(h.titleOf(room.Game), 20), fmt.Sprintf("%d/%d", len(room.Seats), room.SeatCount), room.State, locked}
	}
	for i, label := range draw.Columns(rows) {
		items = append(items, item{label: label, key: rooms[i].ID, do: h.visit(rooms[i])})
	}
	return items
}

func (h *hallScreen) escItems() (items []item) {
	if h.account.canSignInHere() {
		items = append(items, item{label: say.T("Play as someone else…"), do: func() { h.openMenu(say.T("Play as someone else"), h.account.signInItems()) }})
	}
	if !h.state.User.Guest { // a guest could never come back
		items = append(items, item{label: say.T("Log out"), do: h.account.askToLogOut})
	}
	return items
}

func (*hallScreen) prompt() string                       { return "" }
func (*hallScreen) picture(draw.Scene, int) draw.Picture { return draw.Picture{} }

func hasSeat(room client.Room) bool {
	return room.State == client.Waiting && len(room.Seats) < room.SeatCount
}

func (h *hallScreen) visit(room client.Room) func() {
	return func() {
		door := client.Fields{"room_id": room.ID}
		watch := item{label: say.T("Watch"), do: func() { h.arrival.enter("watch", door) }}
		if hasSeat(room) {
			h.openMenu(h.titleOf(room.Game), []item{{label: say.T("Take a seat"), do: func() { h.arrival.enter("join", door) }}, watch})
		} else {
			watch.do()
		}
	}
}
