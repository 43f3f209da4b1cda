package terminal

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// waitingScreen is a room whose game has not begun.
type waitingScreen struct {
	*ui
	// botLevel is that of the bots which the host adds; 0 until they choose.
	botLevel int
}

func (*waitingScreen) prompt() string     { return "" }
func (w *waitingScreen) escItems() []item { return []item{w.leave()} }

func (w *waitingScreen) picture(_ draw.Scene, width int) draw.Picture {
	return draw.Picture{Table: w.view(width), Phase: say.T("Waiting to start"), Cramped: widthOf(w.invite()) > width}
}

// missing is how many more players the game needs.
func (w *waitingScreen) missing() int {
	for _, game := range w.state.Games {
		if game.ID == w.state.Room.Game {
			return max(0, game.Players.Min-len(w.state.Room.Seats))
		}
	}
	return 0
}

func (w *waitingScreen) items() (items []item) {
	room := w.state.Room
	switch seat, seated := w.ownSeat(); {
	case !seated && hasSeat(*room):
		items = append(items, w.request(say.T("Take a seat"), "join", client.Fields{"room_id": room.ID}))
	case !seated, room.KeptUntil != 0:
	case seat.Seat == room.Host:
		items = w.hostMenu()
	case room.TurnSeconds != 0:
	case seat.Ready:
		items = append(items, w.request(say.T("Not ready"), "ready", client.Fields{"ready": false}))
	default:
		items = append(items, w.request(say.T("Ready"), "ready", nil))
	}
	if seat, seated := w.ownSeat(); seated {
		items = append(items, w.chooseItems(seat)...)
	}
	if w.inDailySeat() || room.KeptUntil != 0 && len(w.state.You) > 0 {
		items = slices.Insert(items, 0, w.stepOut())
	}
	return append(items, w.leave())
}

func (w *waitingScreen) hostMenu() []item {
	room, missing := w.state.Room, w.missing()
	level := cmp.Or(w.botLevel, defaultLevel)
	bot := client.Fields{"level": level}
	items := []item{w.request(say.T("Start"), "start", nil)}
	if missing > 0 {
		items[0] = item{label: say.T("Start with bots"), key: say.T("Start"), do: func() {
			for range missing {
				w.post("add_bot", bot, nil)
			}
			w.post("start", nil, nil)
		}}
	}
	if hasSeat(*room) {
		items = append(items, w.request(say.T("Add a bot"), "add_bot", bot))
	}
	if hasSeat(*room) && w.hasLevels() {
		items = append(items, item{label: say.T("Bots: {level}…", "level", levelNames()[level]), key: "bots", do: w.chooseLevel})
	}
	var others, people []item
	for _, seat := range room.Seats {
		if seat.Seat == room.Host {
			continue
		}
		others = append(others, w.seatRequest(seat, "kick"))
		if !seat.ServerPlays() {
			people = append(people, w.seatRequest(seat, "hand_over"))
		}
	}
	if len(others) > 0 {
		items = append(items, item{label: say.T("Kick…"), do: func() { w.openMenu(say.T("Kick whom?"), others) }})
	}
	if len(people) > 0 {
		items = append(items, item{label: say.T("Make host…"), do: func() { w.openMenu(say.T("Who shall be the host?"), people) }})
	}
	return append(items, w.lineupItems()...)
}

const defaultLevel = 2

func levelNames() []string { return []string{1: say.T("easy"), 2: say.T("normal"), 3: say.T("hard")} }

func (w *waitingScreen) hasLevels() bool {
	for _, game := range w.state.Games {
		if game.ID == w.state.Room.Game {
			return game.BotLevels
		}
	}
	return false
}

func (w *waitingScreen) chooseLevel() {
	var levels []item
	for level := 1; level < len(levelNames()); level++ {
		levels = append(levels, item{label: say.T("Play {level} bots", "level", levelNames()[level]), do: func() { w.botLevel = level }})
	}
	w.openMenu(say.T("How well shall the bots that you add play?"), levels)
}

// seatRequest looks for the seat again when it is chosen: the seats move up when
// someone leaves.
func (w *waitingScreen) seatRequest(seat client.Seat, kind string) item {
	return item{label: seat.Name, do: func() {
		if index := w.seatNow(seat) - 1; index >= 0 {
			w.post(kind, client.Fields{"seat": index + 1, "name": w.state.Room.Seats[index].Name}, nil)
		}
	}}
}

func (w *waitingScreen) view(width int) string {
	room := w.state.Room
	var rows [][]string
	for _, seat := range room.Seats {
		status := draw.Muted.Render(say.T("not ready"))
		if seat.Invited {
			status = draw.Muted.Render(say.T("Invited"))
		} else if seat.Seat == room.Host {
			status = draw.Accent.Render(say.T("host"))
		} else if seat.Level > 0 && seat.Level < len(levelNames()) && w.hasLevels() {
			status = draw.Good.Render(levelNames()[seat.Level])
		} else if seat.Ready || room.TurnSeconds != 0 {
			status = draw.Good.Render(say.T("ready"))
		}
		rows = append(rows, []string{draw.Muted.Render(strconv.Itoa(seat.Seat)), draw.Bold.Render(draw.Clip(draw.Safe(seat.Name), 32)), status, draw.Presence(seat, w.state.You)})
		rows[len(rows)-1] = slices.Insert(rows[len(rows)-1], 2, w.seatOptionTexts(seat)...)
	}
	free := ""
	if count := room.SeatCount - len(room.Seats); count > 0 {
		free = say.T("{n} of {all} seats free", "n", count, "all", room.SeatCount)
	}
	if missing := w.missing(); missing > 0 {
		free += say.T("; the game needs {n} more", "n", missing)
	}
	daily := ""
	if room.TurnSeconds != 0 {
		daily = say.T("A daily game at {pace}. It begins by itself once every seat is taken, and you need not stay.", "pace", pace(room.TurnSeconds))
	}
	return draw.Wrap(draw.Join("\n\n", draw.Stack(draw.Stack(draw.Columns(rows)...), draw.Paint(draw.Muted, free), draw.Paint(draw.Bad, draw.Safe(room.Problem))), daily, w.invite(), w.optionsView()), width)
}

func (w *waitingScreen) invite() string {
	room, code := w.state.Room, ""
	if room.KeptUntil != 0 {
		return ""
	}
	if room.Code != "" {
		code = draw.Muted.Render(say.T("Code")+"   ") + draw.Bold.Render(draw.Safe(room.Code))
	}
	return draw.Stack(draw.Muted.Render(say.T("Invite")+" ")+draw.Safe(w.config.Server.URL+"/#/room/"+room.ID), code)
}

func (w *waitingScreen) optionsView() string {
	var rows [][]string
	for _, game := range w.state.Games {
		for _, option := range game.Options {
			if value := w.state.Room.Options[option.Key]; game.ID == w.state.Room.Game && value != nil {
				rows = append(rows, []string{draw.Muted.Render(draw.Label(option.Label, option.Key)), control.New(option.Shape, value, "").Summary()})
			}
		}
	}
	return draw.Stack(draw.Columns(rows)...)
}
