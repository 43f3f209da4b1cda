package terminal

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// yours is the seats and the places in queues that the player holds.
type yours struct {
	client.MyGames
	fetchedAt time.Time
	// due says that the list has changed again while it is being fetched.
	fetching, due bool
}

// fetched is what a request over HTTP does to the model, if its link is still there.
type fetched struct {
	link  *link
	apply func()
}

// fetch runs work in the background, and then what it returns in the model's loop.
func (m *model) fetch(work func(context.Context, *link) (apply func())) {
	l := m.link
	m.run(func() tea.Msg {
		ctx, cancel := context.WithTimeout(l.life, patience)
		defer cancel()
		return fetched{l, work(ctx, l)}
	})
}

func (m *model) refreshYours() {
	m.yours.due = m.yours.fetching
	if m.yours.due {
		return
	}
	m.yours.fetching = true
	m.fetch(func(ctx context.Context, l *link) func() {
		mine, err := l.MyGames(ctx)
		return func() {
			m.yours.fetching = false
			if err == nil { // else the last list stays, until the next welcome or news
				if m.yours.fetchedAt.IsZero() && len(mine.Games) > 0 && m.state.Room == nil {
					m.menu = menu{} // so that the cursor begins on the most pressing
				}
				m.yours.MyGames, m.yours.fetchedAt = mine, time.Now()
			}
			if m.yours.due {
				m.refreshYours()
			}
		}
	})
}

// followYours takes in a message. No news comes of the room that the player looks at.
func (m *model) followYours(message *client.Message) {
	switch message.Type {
	case "welcome", "my_games", "left":
		m.refreshYours()
	case "step":
		if at := slices.IndexFunc(m.yours.Games, m.isShown); at >= 0 {
			m.yours.Games[at].YourTurn = len(m.state.Asks) > 0
		}
	}
}

func (m *model) isShown(game client.MyGame) bool {
	return m.state.Room != nil && game.RoomID == m.state.Room.ID
}

// waitingElsewhere lists the other games in which it is the player's turn.
func (m *model) waitingElsewhere() []client.MyGame {
	return slices.DeleteFunc(slices.Clone(m.yours.Games), func(game client.MyGame) bool { return !game.YourTurn || m.isShown(game) })
}

func (m *model) returnTo(game client.MyGame) func() {
	return func() { m.post("join", client.Fields{"room_id": game.RoomID}, nil) }
}

// nextGame is an item if another game waits for the player.
func (m *model) nextGame() []item {
	waiting := m.waitingElsewhere()
	if len(waiting) == 0 {
		return nil
	}
	return []item{{label: say.T("Next game ({n})", "n", len(waiting)), key: "next game", do: m.returnTo(waiting[0])}}
}

func (m *model) stepOut() item { return m.request(say.T("Your games (keeps your seat)"), "away", nil) }

func (m *model) yourItems() (items []item) {
	var rows [][]string
	for _, game := range m.yours.Games {
		var others []string
		for _, seat := range game.Seats {
			if seat.Seat != game.Seat {
				others = append(others, draw.Safe(seat.Name))
			}
		}
		company, left := "", ""
		if len(others) > 0 {
			company = draw.Clip(say.T("with {names}", "names", strings.Join(others, ", ")), 24)
		}
		if game.RemainingMS != nil && game.YourTurn {
			left = say.T("{time} left", "time", draw.Clock((time.Duration(*game.RemainingMS)*time.Millisecond - time.Since(m.yours.fetchedAt)).Seconds()))
		}
		rows = append(rows, []string{standing(game), draw.Clip(draw.Safe(cmp.Or(game.Name, game.Title)), 20), company, left})
		items = append(items, item{key: "yours " + game.RoomID, do: m.returnTo(game)})
	}
	for i, label := range draw.Columns(rows) {
		items[i].label = label
	}
	for _, queue := range m.yours.Queues {
		if queue.TurnSeconds != 0 {
			label := say.T("Stop looking for {title}, {pace}", "title", m.titleOf(queue.Game), "pace", pace(queue.TurnSeconds))
			ticket := client.Fields{"game": queue.Game, "players": queue.Players, "turn_seconds": queue.TurnSeconds}
			items = append(items, item{label: label, do: func() { m.post("unqueue", ticket, func(*client.Message) { m.refreshYours() }) }})
		}
	}
	return items
}

func standing(game client.MyGame) string {
	winners, _ := game.Result["winners"].([]any)
	switch {
	case game.State == client.Waiting:
		return say.T("{n}/{all} seats", "n", len(game.Seats), "all", game.SeatCount)
	case game.YourTurn:
		return say.T("Your turn")
	case game.State == client.Playing:
		return say.T("Their turn")
	case game.State == client.Failed:
		return say.T("Stopped")
	case len(winners) == 0:
		return say.T("Draw")
	case slices.Contains(winners, any(float64(game.Seat))):
		return say.T("Won")
	}
	return say.T("Lost")
}
