package terminal

import (
	"strings"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// longestCode is below the length of any room's id.
const longestCode = 10

// arrival takes the player into rooms: by the invitation that the program was started with, or by their choice.
type arrival struct {
	*ui
	// welcomedTo is the room that the last welcome named.
	welcomedTo string
	// done says that the first welcome has been acted on.
	done bool
	// passing says that the connection is on its way out of a room that the player did not open.
	passing bool
	// unseenMS is for how long the player had not seen the game of the last room that the connection came to.
	unseenMS int64
}

// settle acts on the first welcome, once the room that it named has come.
func (a *arrival) settle() {
	if !a.done && a.state.Online && a.place()[0] == a.welcomedTo {
		a.done = true
		a.arrive()
	}
}

// passThrough steps out of a room, and leaves what the player has missed there to be told.
func (a *arrival) passThrough() { a.post("away", client.Fields{"unseen_ms": a.unseenMS}, nil) }

// arrive follows the invitation that the program was started with. Without one,
// a daily game gives way to the list of the player's games.
func (a *arrival) arrive() {
	room, door := a.state.Room, doorOf(a.config.Room)
	switch {
	case a.config.Room == "":
		a.passing = a.inDailySeat()
		if a.passing {
			a.passThrough()
		}
	case room != nil && (door["room_id"] == room.ID || room.Code != "" && strings.EqualFold(a.config.Room, room.Code)):
	case room != nil && room.State == client.Waiting && room.TurnSeconds == 0 && len(a.state.You) > 0:
		a.openMenu(say.T("If you follow the invitation, you give up your seat in this room."), []item{
			{label: say.T("Stay")}, {label: say.T("Follow it"), do: func() { a.enter("join", door) }},
		})
	default:
		a.passing = room != nil
		if a.inDailySeat() {
			a.passThrough()
		}
		a.enter("join", door)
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
func (a *arrival) enter(kind string, door client.Fields) {
	a.post(kind, door, func(reply *client.Message) {
		a.passing = false
		switch {
		case reply.Code == "wrong_password":
			if door["password"] == nil {
				a.complaint = ""
			} else {
				a.complain(say.T("that is not the password"))
			}
			a.open(say.T("The room's password"), control.NewPassword(), func(password any) {
				door["password"] = password
				a.enter(kind, door)
			})
		case kind == "join" && (reply.Code == "full" || reply.Code == "conflict"):
			a.openMenu(say.T("There is no seat for you"), []item{{label: say.T("Watch"), do: func() { a.enter("watch", door) }}, {label: say.T("Back")}})
		}
	})
}
