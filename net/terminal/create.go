package terminal

import (
	"strconv"
	"strings"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

const maxRoomNameLength = 60

func (m *model) chooseGame(title string, games []client.Game, then func(client.Game)) {
	if len(games) == 0 {
		m.complain(say.T("this server has no games"))
		return
	}
	var rows [][]string
	for _, game := range games {
		players := strconv.Itoa(game.Players.Min)
		if game.Players.Max > game.Players.Min {
			players += "–" + strconv.Itoa(game.Players.Max)
		}
		rows = append(rows, []string{draw.Safe(game.Title), say.T("for {players}", "players", players), draw.Safe(game.Description)})
	}
	var items []item
	for i, label := range draw.Columns(rows) {
		game := games[i]
		items = append(items, item{label: label, do: func() { then(game) }})
	}
	m.openMenu(title, items).Tall = true
}

func seatCount(game client.Game) client.Shape {
	return client.Shape{Number: &client.Number{Min: float64(game.Players.Min), Max: float64(game.Players.Max), Step: 1}}
}

func (m *model) quickMatch(game client.Game) {
	m.askPlayers(game, func(players any) {
		m.post("queue", client.Fields{"game": game.ID, "players": players}, func(reply *client.Message) {
			if reply.Err == nil && m.state.Room == nil {
				m.queue = game.ID
			}
		})
	})
}

func (m *model) askPlayers(game client.Game, queue func(players any)) {
	if game.Players.Min == game.Players.Max {
		queue(game.Players.Min)
	} else {
		m.open(say.T("How many players?"), control.New(seatCount(game), nil, false), queue)
	}
}

// askSettings puts a room's own settings and the game's options on one form.
func (m *model) askSettings(game client.Game) {
	const optionPrefix = "option "
	text := client.Shape{Text: &client.Text{Max: maxRoomNameLength}}
	fields := []client.Part{{Key: "name", Label: say.T("Room name"), Shape: text, Default: ""}}
	if game.Players.Min < game.Players.Max {
		fields = append(fields, client.Part{Key: "seat_count", Label: say.T("Seats"), Shape: seatCount(game), Default: float64(game.Players.Max)})
	}
	if game.Daily {
		choices := append([]client.Choice{{Key: 0.0, Label: say.T("Live")}}, paces()...)
		fields = append(fields, client.Part{Key: "turn_seconds", Label: say.T("Pace"), Shape: client.Shape{Choices: choices}, Default: 0.0})
	}
	for _, option := range game.Options {
		option.Label, option.Key = draw.Label(option.Label, option.Key), optionPrefix+option.Key
		fields = append(fields, option)
	}
	fields = append(fields,
		client.Part{Key: "private", Label: say.T("Unlisted, with a code"), Default: false, Shape: client.Shape{Choices: []client.Choice{{Key: false}, {Key: true}}}},
		client.Part{Key: "password", Label: say.T("Password"), Shape: text, Default: ""})
	var dialog *panel
	dialog = m.open(say.T("A room for {title}", "title", draw.Safe(game.Title)), control.NewForm(fields, nil, say.T("Create the room")).Conceal("password"), func(values any) {
		options := client.Fields{}
		request := client.Fields{"game": game.ID, "options": options}
		for key, value := range values.(map[string]any) {
			if option, ok := strings.CutPrefix(key, optionPrefix); ok {
				options[option] = value
			} else {
				request[key] = value
			}
		}
		dialog.sent = m.post("create", request, func(*client.Message) {})
	})
	dialog.stays = true
}
