package playtest

import (
	"errors"
	"fmt"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
)

// input is what a move comes to at this table.
func (t *Table) input(move Move) (game.Input, error) {
	in := game.Input{Kind: game.Answer, Seat: move.Seat, Value: move.Value}
	switch {
	case move.Timer:
		in = t.Game.NextTimer()
		if in.At == game.Never {
			return in, errors.New("no delay, wait or hold is running")
		}
	case move.Call != Which{}:
		return t.callReply(move)
	case move.Wake != "":
		in.Kind, in.Name, in.Seat = game.Wake, move.Wake, 0
	case move.Act != "":
		in.Kind, in.Name = game.Act, move.Act
	case move.Undo:
		in.Kind = game.Undo
	case move.Removed:
		in.Kind, in.ID = game.Leave, game.LeaveRemoved
	case move.Leave:
		in.Kind = game.Leave
	case move.Join != "":
		return t.joining(move)
	case move.Offline:
		in.Kind = game.Offline
	case move.Online:
		in.Kind = game.Online
	case move.Away:
		in.Kind, in.ID = game.Away, int(millis(move.After))
	case move.Back:
		in.Kind = game.Back
	case move.Forfeit:
		in.Kind = game.Forfeit
	case move.Desert:
		in.Kind = game.Desert
	default:
		return t.askReply(move)
	}
	return in, nil
}

func (t *Table) joining(move Move) (game.Input, error) {
	switch {
	case !t.Game.Rules().Info.LateJoin:
		return game.Input{}, errors.New("nobody can join a running game unless it has late_join = true")
	case move.Seat > len(t.Record.Header.Seats) || !t.Game.IsBotSeat(move.Seat):
		return game.Input{}, fmt.Errorf("seat %d is no bot's own", move.Seat)
	}
	return game.Joining(move.Seat, move.Join), nil
}

func (t *Table) askReply(move Move) (game.Input, error) {
	// A wait is left open for an action to end. An answer shows that none is coming.
	for !t.manual && len(t.Game.Asks()) == 0 && t.Game.Next().At != game.Never {
		_ = t.Step(t.Game.Next())
		t.Settle()
	}
	ids, names := asksOf(t.Game, move.Seat)
	index := move.Ask.find(names)
	switch seats := len(t.Record.Header.Seats); {
	case move.Seat > seats:
		return game.Input{}, fmt.Errorf("there is no seat %d; the last is %d", move.Seat, seats)
	case len(names) == 0:
		return game.Input{}, fmt.Errorf("seat %d has no open ask", move.Seat)
	case index < 0:
		return game.Input{}, fmt.Errorf("seat %d has no such ask open, only: %s", move.Seat, strings.Join(names, ", "))
	}
	in := game.Input{Kind: game.Answer, Seat: move.Seat, ID: ids[index], Value: move.Value}
	switch {
	case move.Pass:
		in.Kind = game.Pass
	case move.Timeout:
		in.Kind = game.Timeout
	case move.Bot:
		in.Kind = game.BotTurn
	}
	return in, nil
}

func (t *Table) callReply(move Move) (game.Input, error) {
	index := move.Call.find(callNames(t.Game))
	if index < 0 {
		return game.Input{}, errors.New("no such host call is open")
	}
	var err error
	if move.Error != nil {
		err = errors.New(*move.Error)
	}
	return t.Game.Calls()[index].Reply(move.Value, err), nil
}

func asksOf(g *game.Game, seat int) (ids []int, names []string) {
	for _, ask := range g.AsksToReplyTo() {
		if ask.Seat == seat {
			ids, names = append(ids, ask.ID), append(names, ask.Name)
		}
	}
	return ids, names
}

func callNames(g *game.Game) (names []string) {
	for _, call := range g.Calls() {
		names = append(names, call.Name)
	}
	return names
}
