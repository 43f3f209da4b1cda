package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

const (
	maxListedRooms = 200
	// longestCode is below the length of any room's id.
	longestCode = 10
)

func (m *model) onWelcome(welcome *client.Message) {
	if m.queue != "" && welcome.Queue == "" && welcome.RoomID == "" {
		m.complain(say.T("the connection was lost, and with it your place in the queue"))
	}
	m.queue, m.welcomedTo = welcome.Queue, welcome.RoomID
	if welcome.RoomID == "" {
		m.followRooms()
	}
}

// openOnArrival follows the invitation that the program was started with. Without one,
// a daily game gives way to the list of the player's games.
func (m *model) openOnArrival() {
	room, door := m.state.Room, doorOf(m.config.Room)
	switch {
	case m.config.Room == "":
		m.passing = m.inDailySeat()
		if m.passing {
			m.post("away", nil, nil)
		}
	case room != nil && (door["room_id"] == room.ID || room.Code != "" && strings.EqualFold(m.config.Room, room.Code)):
	case room != nil && room.State == client.Waiting && room.TurnSeconds == 0 && len(m.state.You) > 0:
		m.openMenu(say.T("If you follow the invitation, you give up your seat in this room."), []item{
			{label: say.T("Stay")}, {label: say.T("Follow it"), do: func() { m.enter("join", door) }},
		})
	default:
		m.passing = room != nil
		m.enter("join", door)
	}
}

func (m *model) followRooms() {
	m.post("rooms", client.Fields{"live": true, "limit": maxListedRooms}, func(reply *client.Message) {
		m.rooms = nil
		m.onRooms(reply.Rooms, nil)
	})
}

func (m *model) onRooms(changed []client.Room, removed []string) {
	for _, room := range changed {
		removed = append(removed, room.ID)
	}
	m.rooms = append(slices.DeleteFunc(m.rooms, func(r client.Room) bool { return slices.Contains(removed, r.ID) }), changed...)
	// Those that wait come first, and the newest of each kind.
	slices.SortFunc(m.rooms, func(a, b client.Room) int { return cmp.Or(cmp.Compare(b.State, a.State), cmp.Compare(b.ID, a.ID)) })
	m.rooms = m.rooms[:min(len(m.rooms), maxListedRooms)]
}

func (m *model) titleOf(gameID string) string {
	for _, game := range m.state.Games {
		if game.ID == gameID {
			return draw.Safe(game.Title)
		}
	}
	return draw.Safe(gameID)
}

func (m *model) hallMenu() []item {
	match := item{label: say.T("Quick match"), do: func() { m.chooseGame(say.T("Quick match"), m.state.Games, m.quickMatch) }}
	if m.queue != "" {
		match = item{label: say.T("Stop looking for a match"), key: match.label, do: func() {
			m.post("unqueue", nil, func(*client.Message) { m.queue = "" })
		}}
	}
	items := append(m.yourItems(), match)
	if daily := m.dailyGames(); len(daily) > 0 {
		items = append(items, item{label: say.T("Daily match"), do: func() { m.chooseGame(say.T("Daily match"), daily, m.askPace) }})
	}
	items = append(items,
		item{label: say.T("Create a room"), do: func() { m.chooseGame(say.T("Create a room"), m.state.Games, m.askSettings) }},
		item{label: say.T("Enter a code or an invite link"), do: func() {
			m.open(say.T("Code or link"), control.NewText(0), func(invite any) { m.enter("join", doorOf(invite.(string))) })
		}},
	)
	rooms := slices.DeleteFunc(slices.Clone(m.rooms), func(room client.Room) bool {
		return slices.ContainsFunc(m.yours.Games, func(game client.MyGame) bool { return game.RoomID == room.ID })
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
		rows[i] = []string{verb, draw.Clip(draw.Safe(name), 28), draw.Clip(m.titleOf(room.Game), 20), fmt.Sprintf("%d/%d", len(room.Seats), room.SeatCount), room.State, locked}
	}
	for i, label := range draw.Columns(rows) {
		items = append(items, item{label: label, key: rooms[i].ID, do: m.visit(rooms[i])})
	}
	return items
}

func hasSeat(room client.Room) bool {
	return room.State == client.Waiting && len(room.Seats) < room.SeatCount
}

func (m *model) visit(room client.Room) func() {
	return func() {
		door := client.Fields{"room_id": room.ID}
		watch := item{label: say.T("Watch"), do: func() { m.enter("watch", door) }}
		if hasSeat(room) {
			m.openMenu(m.titleOf(room.Game), []item{{label: say.T("Take a seat"), do: func() { m.enter("join", door) }}, watch})
		} else {
			watch.do()
		}
	}
}

// doorOf reads an invite link, a room's id or its code.
func doorOf(invite string) client.Fields {
	invite = strings.TrimSpace(invite[strings.LastIndex(invite, "/")+1:])
	if len(invite) <= longestCode {
		return client.Fields{"code": invite}
	}
	return client.Fields{"room_id": invite}
}

// enter asks for the password if the room turns out to have one, and offers to
// watch if it has no seat.
func (m *model) enter(kind string, door client.Fields) {
	m.post(kind, door, func(reply *client.Message) {
		m.passing = false
		switch {
		case reply.Code == "wrong_password":
			if door["password"] == nil {
				m.complaint = ""
			} else {
				m.complain(say.T("that is not the password"))
			}
			m.open(say.T("The room's password"), control.NewPassword(), func(password any) {
				door["password"] = password
				m.enter(kind, door)
			})
		case kind == "join" && (reply.Code == "full" || reply.Code == "conflict"):
			m.openMenu(say.T("There is no seat for you"), []item{{label: say.T("Watch"), do: func() { m.enter("watch", door) }}, {label: say.T("Back")}})
		}
	})
}
