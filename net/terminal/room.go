package terminal

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

func (m *model) leave() item { return m.request(say.T("Leave"), "leave", nil) }

// ownSeat is false for a watcher.
func (m *model) ownSeat() (client.Seat, bool) {
	if len(m.state.You) == 0 {
		return client.Seat{}, false
	}
	return m.state.Room.Seats[m.state.You[0]-1], true
}

// missing is how many more players the game needs.
func (m *model) missing() int {
	for _, game := range m.state.Games {
		if game.ID == m.state.Room.Game {
			return max(0, game.Players.Min-len(m.state.Room.Seats))
		}
	}
	return 0
}

func (m *model) waitingMenu() (items []item) {
	room := m.state.Room
	switch seat, seated := m.ownSeat(); {
	case !seated && hasSeat(*room):
		items = append(items, m.request(say.T("Take a seat"), "join", client.Fields{"room_id": room.ID}))
	case !seated:
	case seat.Seat == room.Host:
		items = m.hostMenu()
	case room.TurnSeconds != 0:
	case seat.Ready:
		items = append(items, m.request(say.T("Not ready"), "ready", client.Fields{"ready": false}))
	default:
		items = append(items, m.request(say.T("Ready"), "ready", nil))
	}
	if seat, seated := m.ownSeat(); seated {
		items = append(items, m.chooseItems(seat)...)
	}
	if m.inDailySeat() {
		items = slices.Insert(items, 0, m.stepOut())
	}
	return append(items, m.leave())
}

func (m *model) hostMenu() []item {
	room, missing := m.state.Room, m.missing()
	level := cmp.Or(m.botLevel, defaultLevel)
	bot := client.Fields{"level": level}
	items := []item{m.request(say.T("Start"), "start", nil)}
	if missing > 0 {
		items[0] = item{label: say.T("Start with bots"), key: say.T("Start"), do: func() {
			for range missing {
				m.post("add_bot", bot, nil)
			}
			m.post("start", nil, nil)
		}}
	}
	if hasSeat(*room) {
		items = append(items, m.request(say.T("Add a bot"), "add_bot", bot), item{label: say.T("Bots: {level}…", "level", levelNames()[level]), key: "bots", do: m.chooseLevel})
	}
	var others, people []item
	for _, seat := range room.Seats {
		if seat.Seat == room.Host {
			continue
		}
		others = append(others, m.seatRequest(seat, "kick"))
		if !seat.Bot {
			people = append(people, m.seatRequest(seat, "hand_over"))
		}
	}
	if len(others) > 0 {
		items = append(items, item{label: say.T("Kick…"), do: func() { m.openMenu(say.T("Kick whom?"), others) }})
	}
	if len(people) > 0 {
		items = append(items, item{label: say.T("Make host…"), do: func() { m.openMenu(say.T("Who shall be the host?"), people) }})
	}
	return append(items, m.lineupItems()...)
}

const defaultLevel = 2

func levelNames() []string { return []string{1: say.T("easy"), 2: say.T("normal"), 3: say.T("hard")} }

func (m *model) chooseLevel() {
	var levels []item
	for level := 1; level < len(levelNames()); level++ {
		levels = append(levels, item{label: say.T("Play {level} bots", "level", levelNames()[level]), do: func() { m.botLevel = level }})
	}
	m.openMenu(say.T("How well shall the bots that you add play?"), levels)
}

// seatRequest looks for the seat again when it is chosen: the seats move up when
// someone leaves.
func (m *model) seatRequest(seat client.Seat, kind string) item {
	return item{label: seat.Name, do: func() {
		if index := m.seatNow(seat) - 1; index >= 0 {
			m.post(kind, client.Fields{"seat": index + 1, "name": m.state.Room.Seats[index].Name}, nil)
		}
	}}
}

func (m *model) overMenu() []item {
	seat, seated := m.ownSeat()
	// The first does nothing, for an enter that was meant for the game's last ask.
	items := []item{{label: say.T("Stay")}}
	if seated && !seat.Ready && !m.deserted() {
		items = append(items, m.request(say.T("Rematch"), "rematch", nil))
	}
	return append(append(items, m.leave()), m.nextGame()...)
}

// deserted says that all the others who played have gone.
func (m *model) deserted() bool {
	seats := m.state.Room.Seats
	return len(m.state.You) > 0 && len(seats) > 1 && !slices.ContainsFunc(seats, func(seat client.Seat) bool { return !seat.Left && seat.Seat != m.state.You[0] })
}

func (m *model) waitingView(width int) string {
	room := m.state.Room
	var rows [][]string
	for _, seat := range room.Seats {
		status := draw.Muted.Render(say.T("not ready"))
		if seat.Seat == room.Host {
			status = draw.Accent.Render(say.T("host"))
		} else if seat.Level > 0 && seat.Level < len(levelNames()) {
			status = draw.Good.Render(levelNames()[seat.Level])
		} else if seat.Ready || room.TurnSeconds != 0 {
			status = draw.Good.Render(say.T("ready"))
		}
		rows = append(rows, []string{draw.Muted.Render(strconv.Itoa(seat.Seat)), draw.Bold.Render(draw.Clip(draw.Safe(seat.Name), 32)), status, draw.Presence(seat, m.state.You)})
		rows[len(rows)-1] = slices.Insert(rows[len(rows)-1], 2, m.seatOptionTexts(seat)...)
	}
	free := ""
	if count := room.SeatCount - len(room.Seats); count > 0 {
		free = say.T("{n} of {all} seats free", "n", count, "all", room.SeatCount)
	}
	if missing := m.missing(); missing > 0 {
		free += say.T("; the game needs {n} more", "n", missing)
	}
	daily := ""
	if room.TurnSeconds != 0 {
		daily = say.T("A daily game at {pace}. It begins by itself once every seat is taken, and you need not stay.", "pace", pace(room.TurnSeconds))
	}
	return draw.Wrap(draw.Join("\n\n", draw.Stack(draw.Stack(draw.Columns(rows)...), draw.Paint(draw.Muted, free), draw.Paint(draw.Bad, draw.Safe(room.Problem))), daily, m.invite(), m.optionsView()), width)
}

func (m *model) invite() string {
	room, code := m.state.Room, ""
	if room.Code != "" {
		code = draw.Muted.Render(say.T("Code")+"   ") + draw.Bold.Render(draw.Safe(room.Code))
	}
	return draw.Stack(draw.Muted.Render(say.T("Invite")+" ")+draw.Safe(m.config.Server.URL+"/#/room/"+room.ID), code)
}

func (m *model) optionsView() string {
	var rows [][]string
	for _, game := range m.state.Games {
		for _, option := range game.Options {
			if value := m.state.Room.Options[option.Key]; game.ID == m.state.Room.Game && value != nil {
				rows = append(rows, []string{draw.Muted.Render(draw.Label(option.Label, option.Key)), control.New(option.Shape, value, false).Summary()})
			}
		}
	}
	return draw.Stack(draw.Columns(rows)...)
}

// resultView says how the game ended, and who wants another.
func (m *model) resultView() string {
	room, result := m.state.Room, m.state.Result
	winners, _ := result["winners"].([]any)
	verdict, style := "", draw.Bold
	switch seat, _ := m.ownSeat(); {
	case room.State == client.Failed:
		verdict, style = say.T("The game has stopped because of an error in its rules. It does not count."), draw.Bad
	case len(winners) == 0:
		verdict = say.T("A draw.")
	case len(winners) == 1 && winners[0] == float64(seat.Seat):
		verdict, style = say.T("You win!"), draw.Good.Bold(true)
	case slices.Contains(winners, any(float64(seat.Seat))):
		verdict, style = say.T("You win! The winners are {names}.", "names", draw.Names(room, winners)), draw.Good.Bold(true)
	case len(winners) == 1:
		verdict = say.T("{name} wins.", "name", draw.Names(room, winners))
	default:
		verdict = say.T("The winners are {names}.", "names", draw.Names(room, winners))
	}
	var willing []any
	for _, seat := range room.Seats {
		if seat.Ready && !seat.Bot {
			willing = append(willing, float64(seat.Seat))
		}
	}
	rematch := ""
	if m.deserted() {
		rematch = draw.Muted.Render(say.T("Nobody is left for a rematch."))
	} else if len(willing) > 0 {
		rematch = draw.Accent.Render(say.T("For a rematch: {names}", "names", draw.Names(room, willing)))
	}
	change := ""
	if seat, _ := m.ownSeat(); seat.RatingChange != nil {
		change = say.T("Your rating: {change}", "change", fmt.Sprintf("%+d", int(math.Round(*seat.RatingChange))))
	}
	return draw.Stack(draw.Join(" ", style.Render(verdict), draw.Sentence(draw.Read(result["reason"]))), draw.Join("  ", change, rematch))
}
