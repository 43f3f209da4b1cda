package terminal

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/wire"
)

// yourGames is the seats and the places in queues that the player holds.
type yourGames struct {
	*ui
	client.MyGames
	fetchedAt time.Time
	// stale says that the list has changed again while it is being fetched.
	fetching, stale bool
}

func (y *yourGames) refresh() {
	y.stale = y.fetching
	if y.fetching {
		return
	}
	y.fetching = true
	y.fetch(func(ctx context.Context, l *link) func() {
		mine, err := l.MyGames(ctx)
		return func() {
			y.fetching = false
			if err == nil { // else the last list stays, until the next welcome or news
				if y.fetchedAt.IsZero() && len(mine.Games) > 0 && y.state.Room == nil {
					y.menu = menu{} // so that the cursor begins on the most pressing
				}
				y.MyGames, y.fetchedAt = mine, time.Now()
			}
			if y.stale {
				y.refresh()
			}
		}
	})
}

// follow takes in a message. No news comes of the room that the player looks at.
func (y *yourGames) follow(message *client.Message) {
	switch message.Type {
	case "welcome", "my_games", "left":
		y.refresh()
	case "step":
		if at := slices.IndexFunc(y.Games, y.isShown); at >= 0 {
			y.Games[at].YourTurn = len(y.state.Asks) > 0
		}
	}
}

func (y *yourGames) isShown(game client.MyGame) bool {
	return y.state.Room != nil && game.RoomID == y.state.Room.ID
}

// waitingElsewhere lists the other games in which it is the player's turn.
func (y *yourGames) waitingElsewhere() []client.MyGame {
	return slices.DeleteFunc(slices.Clone(y.Games), func(game client.MyGame) bool { return !game.YourTurn || y.isShown(game) })
}

func (y *yourGames) returnTo(game client.MyGame) func() {
	room := client.Fields{"room_id": game.RoomID}
	if game.Challenger == 0 {
		return func() { y.post("join", room, nil) }
	}
	challenger := game.Seats[game.Challenger-1]
	title := say.T("{name} challenges you", "name", draw.MarkedName(challenger.Name, challenger.IsBotAccount())) + " · " + draw.Safe(game.Title)
	if game.TurnSeconds != 0 {
		title += " · " + pace(game.TurnSeconds)
	}
	return func() {
		y.openMenu(title, []item{y.request(say.T("Accept"), "join", room), y.request(say.T("Decline"), "decline", room), {label: say.T("Back")}})
	}
}

// nextGame is an item if another game waits for the player.
func (y *yourGames) nextGame() []item {
	waiting := y.waitingElsewhere()
	if len(waiting) == 0 {
		return nil
	}
	return []item{{label: say.T("Next game ({n})", "n", len(waiting)), key: "next game", do: y.returnTo(waiting[0])}}
}

func (y *yourGames) items() (items []item) {
	var rows [][]string
	for _, game := range y.Games {
		var others []string
		for _, seat := range game.Seats {
			if seat.Seat != game.Seat {
				others = append(others, draw.MarkedName(seat.Name, seat.IsBotAccount()))
			}
		}
		company, left := "", ""
		if len(others) > 0 {
			company = draw.Clip(say.T("with {names}", "names", strings.Join(others, ", ")), 24)
		}
		if game.RemainingMS != nil && game.YourTurn {
			left = say.T("{time} left", "time", draw.Clock((time.Duration(*game.RemainingMS)*time.Millisecond - time.Since(y.fetchedAt)).Seconds()))
		}
		offer := draw.Safe(game.Offer)
		if game.RematchOffered {
			offer = say.T("Rematch offered")
		}
		rows = append(rows, []string{standing(game), draw.Clip(draw.Safe(cmp.Or(game.Name, game.Title)), 20), company, strings.TrimSpace(left + " " + offer)})
		items = append(items, item{key: "yours " + game.RoomID, do: y.returnTo(game)})
	}
	for i, label := range draw.Columns(rows) {
		items[i].label = label
	}
	for _, queue := range y.Queues {
		if queue.TurnSeconds != 0 {
			label := say.T("Stop looking for {title}, {pace}", "title", y.titleOf(queue.Game), "pace", pace(queue.TurnSeconds))
			ticket := client.Fields{"game": queue.Game, "players": queue.Players, "turn_seconds": queue.TurnSeconds}
			items = append(items, item{label: label, do: func() { y.post("unqueue", ticket, func(*client.Message) { y.refresh() }) }})
		}
	}
	return items
}

func standing(game client.MyGame) string {
	switch outcome := wire.VerdictOf(game.Result).Outcome(game.Seat); {
	case game.Invited:
		return say.T("Invited")
	case game.State == client.Waiting:
		return say.T("{n}/{all} seats", "n", len(game.Seats), "all", game.SeatCount)
	case game.YourTurn:
		return say.T("Your turn")
	case game.State == client.Playing:
		return say.T("Their turn")
	case game.State == client.Failed:
		return say.T("Stopped")
	case outcome == wire.Draw:
		return say.T("Draw")
	case outcome == wire.Win:
		return say.T("Won")
	}
	return say.T("Lost")
}
