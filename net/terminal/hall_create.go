package terminal

import (
	"slices"
	"strings"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

const maxRoomNameLength = 60

func seatCount(game client.Game) client.Shape {
	return client.Shape{Number: &client.Number{Min: float64(game.Players.Min), Max: float64(game.Players.Max), Step: 1}}
}

func (h *hallScreen) quickMatch(game client.Game) {
	h.askPlayers(game, func(players any) {
		h.post("queue", client.Fields{"game": game.ID, "players": players}, func(reply *client.Message) {
			if reply.Err == nil && h.state.Room == nil {
				h.queue = game.ID
			}
		})
	})
}

func (h *hallScreen) askPlayers(game client.Game, queue func(players any)) {
	if game.Players.Min == game.Players.Max {
		queue(game.Players.Min)
	} else {
		h.open(say.T("How many players?"), control.New(seatCount(game), nil, ""), queue)
	}
}

// askSettings puts a room's own settings and the game's options on one form.
func (h *hallScreen) askSettings(game client.Game) {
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
	dialog = h.open(say.T("A room for {title}", "title", draw.Safe(game.Title)), control.NewForm(fields, nil, say.T("Create the room")).Conceal("password"), func(values any) {
		options := client.Fields{}
		request := client.Fields{"game": game.ID, "options": options}
		for key, value := range values.(map[string]any) {
			if option, ok := strings.CutPrefix(key, optionPrefix); ok {
				options[option] = value
			} else {
				request[key] = value
			}
		}
		dialog.sent = h.post("create", request, func(*client.Message) {})
	})
	dialog.stays = true
}

var turnHours = []int{1, 4, 12, 24, 48, 72, 5 * 24, 7 * 24, 14 * 24}

func pace(turnSeconds int) string {
	return say.T("{time} a turn", "time", draw.Duration(float64(turnSeconds)))
}

func paces() (choices []client.Choice) {
	for _, hours := range turnHours {
		choices = append(choices, client.Choice{Key: float64(hours * 3600), Label: pace(hours * 3600)})
	}
	return choices
}

func (h *hallScreen) dailyGames() []client.Game {
	return slices.DeleteFunc(slices.Clone(h.state.Games), func(game client.Game) bool { return !game.Daily })
}

func (h *hallScreen) askPace(game client.Game) {
	var items []item
	for _, choice := range paces() {
		items = append(items, item{label: choice.Label, do: func() {
			h.askPlayers(game, func(players any) {
				h.post("queue", client.Fields{"game": game.ID, "players": players, "turn_seconds": choice.Key}, func(reply *client.Message) {
					h.yours.refresh()
					if reply.Err == nil && h.state.Room == nil {
						h.account.suggestAccount(game.ID)
					}
				})
			})
		}})
	}
	h.openMenu(say.T("How long may a turn take?"), items)
}
