package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
)

const (
	maxListedRooms = 200
	// longestCode is below the length of any room's id.
	longestCode = 10
)

func (m *model) onWelcome(welcome *client.Message) {
	if m.queue != "" && welcome.Queue == "" && welcome.RoomID == "" {
		m.complain("the connection was lost, and with it your place in the queue")
	}
	if m.queue = welcome.Queue; welcome.RoomID == "" {
		m.followRooms()
	}
	if invite := m.config.Room; invite != "" {
		m.config.Room = ""
		m.enter("join", doorOf(invite))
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
	match := item{label: "Quick match", do: func() { m.chooseGame("Quick match", m.askPlayers) }}
	if m.queue != "" {
		match = item{label: "Stop looking for a match", key: match.label, do: func() {
			m.post("unqueue", nil, func(*client.Message) { m.queue = "" })
		}}
	}
	items := []item{
		match,
		{label: "Create a room", do: func() { m.chooseGame("Create a room", m.askSettings) }},
		{label: "Enter a code or an invite link", do: func() {
			m.open("Code or link", control.NewText(0), func(invite any) { m.enter("join", doorOf(invite.(string))) })
		}},
	}
	rows := make([][]string, len(m.rooms))
	for i, room := range m.rooms {
		name := room.Name
		if name == "" && room.Host > 0 {
			name = room.Seats[room.Host-1].Name + "'s room"
		}
		verb, locked := "Watch", ""
		if hasSeat(room) {
			verb = "Join"
		}
		if room.Locked {
			locked = "password"
		}
		rows[i] = []string{verb, draw.Clip(draw.Safe(name), 28), draw.Clip(m.titleOf(room.Game), 20), fmt.Sprintf("%d/%d", len(room.Seats), room.SeatCount), room.State, locked}
	}
	for i, label := range draw.Columns(rows) {
		items = append(items, item{label: label, key: m.rooms[i].ID, do: m.visit(m.rooms[i])})
	}
	return items
}

func hasSeat(room client.Room) bool {
	return room.State == client.Waiting && len(room.Seats) < room.SeatCount
}

func (m *model) visit(room client.Room) func() {
	return func() {
		door := client.Fields{"room_id": room.ID}
		watch := item{label: "Watch", do: func() { m.enter("watch", door) }}
		if hasSeat(room) {
			m.openMenu(m.titleOf(room.Game), []item{{label: "Take a seat", do: func() { m.enter("join", door) }}, watch})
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
		switch {
		case reply.Code == "wrong_password":
			if door["password"] == nil {
				m.complaint = ""
			} else {
				m.complain("that is not the password")
			}
			m.open("The room's password", control.NewPassword(), func(password any) {
				door["password"] = password
				m.enter(kind, door)
			})
		case kind == "join" && m.state.Room == nil && (reply.Code == "full" || reply.Code == "conflict"):
			m.openMenu("There is no seat for you", []item{{label: "Watch", do: func() { m.enter("watch", door) }}, {label: "Back"}})
		}
	})
}
