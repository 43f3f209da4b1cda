package terminal

import (
	"context"
	"slices"
	"time"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// blink is an absence from a live game that is too short to speak of.
const blink = 15 * time.Second

// lag allows for the time that messages take. A move told twice is better than one never told.
const lag = 2 * time.Second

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

func (m *model) dailyGames() []client.Game {
	return slices.DeleteFunc(slices.Clone(m.state.Games), func(game client.Game) bool { return !game.Daily })
}

func (m *model) askPace(game client.Game) {
	var items []item
	for _, choice := range paces() {
		items = append(items, item{label: choice.Label, do: func() {
			m.askPlayers(game, func(players any) {
				m.post("queue", client.Fields{"game": game.ID, "players": players, "turn_seconds": choice.Key}, func(reply *client.Message) {
					m.refreshYours()
					if reply.Err == nil && m.state.Room == nil {
						m.suggestAccount(game.ID)
					}
				})
			})
		}})
	}
	m.openMenu(say.T("How long may a turn take?"), items)
}

func (m *model) inDailySeat() bool {
	return m.state.Room != nil && m.state.Room.TurnSeconds != 0 && len(m.state.You) > 0
}

// suggestAccount asks a guest once for each room or queue.
func (m *model) suggestAccount(occasion string) {
	if !m.state.User.Guest || m.suggested[occasion] {
		return
	}
	m.suggested[occasion] = true
	m.openMenu(say.T("A daily game can last for weeks, and a guest has only a file on this machine to come back with."), []item{
		{label: say.T("Not now")},
		{label: say.T("Make an account"), do: func() { m.askCredentials(say.T("Make an account"), m.register()) }},
	})
}

// catchUp marks in the log what has happened since the player last looked. That time
// is kept until they see the room, as the server also counts passing by as a look.
func (m *model) catchUp(message *client.Message) {
	room := m.state.Room
	if room == nil {
		return
	}
	lastSeen, missed := m.lastSeen[room.ID]
	if !missed && message.UnseenMS > 0 {
		m.lastSeen[room.ID] = message.Received.Add(-time.Duration(message.UnseenMS)*time.Millisecond - lag)
	}
	if !missed || message.View == nil || m.passing {
		return
	}
	delete(m.lastSeen, room.ID)
	if room.TurnSeconds == 0 && time.Since(lastSeen) < blink {
		return
	}
	since := lastSeen.Sub(m.state.Epoch).Seconds()
	m.fetch(func(ctx context.Context, l *link) func() {
		steps, _ := l.Recap(ctx, room.GameID, since) // the table is whole without it
		return func() {
			if len(steps) > 1 && m.state.Room != nil && m.state.Room.GameID == room.GameID {
				m.feed.markMissed(steps[1:])
			}
		}
	})
}
