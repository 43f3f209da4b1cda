package terminal

import (
	"fmt"
	"math"
	"slices"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// overScreen is a room whose game has ended.
type overScreen struct {
	*ui
	yours *yourGames
}

func (o *overScreen) escItems() []item { return []item{o.leave()} }

func (*overScreen) picture(scene draw.Scene, width int) draw.Picture { return drawTable(scene, width) }

func (o *overScreen) items() []item {
	seat, seated := o.ownSeat()
	// The first does nothing, for an enter that was meant for the game's last ask.
	items := []item{{label: say.T("Stay")}}
	if seated && !seat.Ready && !o.deserted() && o.state.Room.Group == "" {
		items = append(items, o.request(say.T("Rematch"), "rematch", nil))
	}
	return append(append(items, o.leave()), o.yours.nextGame()...)
}

// deserted says that all the others who played have gone.
func (o *overScreen) deserted() bool {
	seats := o.state.Room.Seats
	return len(o.state.You) > 0 && len(seats) > 1 && !slices.ContainsFunc(seats, func(seat client.Seat) bool { return !seat.Left && seat.Seat != o.state.You[0] })
}

// prompt says how the game ended, and who wants another.
func (o *overScreen) prompt() string {
	room, result := o.state.Room, o.state.Result
	winners, _ := result["winners"].([]any)
	losers := o.state.Verdict().Losers
	verdict, style := "", draw.Bold
	switch seat, _ := o.ownSeat(); {
	case room.State == client.Failed:
		verdict, style = say.T("The game has stopped because the server cannot go on with it. It does not count."), draw.Bad
	case len(winners) == 0 && slices.Contains(losers, seat.Seat):
		verdict, style = say.T("You lose."), draw.Bad.Bold(true)
	case len(winners) == 0 && len(losers) > 0:
		verdict = say.T("{names} {n|loses|lose}.", "names", draw.Names(room, result["losers"]), "n", len(losers))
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
		if seat.Ready && !seat.ServerPlays() {
			willing = append(willing, float64(seat.Seat))
		}
	}
	rematch := ""
	if o.deserted() {
		rematch = draw.Muted.Render(say.T("Nobody is left for a rematch."))
	} else if len(willing) > 0 {
		rematch = draw.Accent.Render(say.T("For a rematch: {names}", "names", draw.Names(room, willing)))
	}
	change := ""
	if seat, _ := o.ownSeat(); seat.RatingChange != nil {
		change = say.T("Your rating: {change}", "change", fmt.Sprintf("%+d", int(math.Round(*seat.RatingChange))))
	}
	return draw.Stack(draw.Join(" ", style.Render(verdict), draw.Sentence(draw.Read(result["reason"]))), draw.Join("  ", change, rematch))
}
