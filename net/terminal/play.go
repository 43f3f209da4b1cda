package terminal

import (
	"reflect"
	"slices"
	"time"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// playScreen is a room whose game is running.
type playScreen struct {
	*ui
	asks  *asks
	yours *yourGames
}

func (p *playScreen) items() []item { return append(p.changes(), p.waysOut()...) }

// changes offers to revise each answer that may be. The dialog begins from that answer.
func (p *playScreen) changes() (items []item) {
	for _, ask := range p.state.Revisable {
		label := say.T("Change: {ask}", "ask", draw.Label(ask.Prompt, ask.Name))
		items = append(items, item{label: label, key: ask.ID, do: func() {
			p.dialogs = append(p.dialogs, p.asks.newPanel(ask))
		}})
	}
	return items
}

func (p *playScreen) sentAnswers() (lines []string) {
	for _, ask := range p.state.Revisable {
		draw.Scene{State: &p.state, Me: ask.Seat}.Caption(ask.Name, ask.Shape)
		line := say.T("Sent")
		if answer := control.Answered(ask); answer != "" {
			line = say.T("Sent: {answer}", "answer", answer)
		}
		lines = append(lines, draw.Bold.Render(line))
	}
	return lines
}

func (p *playScreen) waysOut() []item {
	switch {
	case p.state.Released:
		return slices.Concat([]item{{label: say.T("Stay")}, p.leave()}, p.yours.nextGame())
	case p.inDailySeat() && p.state.View != nil:
		return append(p.yours.nextGame(), p.stepOut())
	}
	return nil
}

func (p *playScreen) prompt() string {
	if sent := p.sentAnswers(); len(sent) > 0 {
		return draw.Stack(append(sent, draw.Muted.Render(say.T("You may change it until all have answered.")))...)
	}
	if device := p.state.Device; device != nil && device.PassTo != 0 {
		return draw.Bold.Render(say.T("Pass to {name}", "name", p.seatName(device.PassTo))) + " " + draw.Muted.Render(say.T("esc menu"))
	}
	if p.state.Released {
		return draw.Bold.Render(say.T("You are out, and free to go. Stay to watch, or leave: your result is the same."))
	}
	return draw.Muted.Render(say.T("Waiting for the others."))
}

func (*playScreen) picture(scene draw.Scene, width int) draw.Picture { return drawTable(scene, width) }

func (p *playScreen) escItems() (items []item) {
	if len(p.state.You) == 0 {
		return []item{p.leave()}
	}
	if p.state.CanUndo(time.Now()) {
		items = append(items, p.request(say.T("Undo"), "undo", nil))
	}
	for _, action := range p.state.Actions {
		label := draw.Label(action.Label, action.Name)
		if !action.Empty() {
			label += "…"
		}
		items = append(items, item{label: label, do: func() { p.act(action) }})
	}
	items = append(items, p.otherSeats()...)
	if p.state.Released {
		return append(items, p.leave())
	}
	return append(items, item{label: say.T("Leave…"), do: func() { p.openMenu(p.costOfLeaving(), []item{{label: say.T("Stay")}, p.leave(), p.stepOut()}) }})
}

func (p *playScreen) otherSeats() (items []item) {
	you := p.state.You
	if device := p.state.Device; device != nil {
		you = device.You
		for _, seat := range device.Seats {
			if seat != p.asks.me() {
				items = append(items, p.request(say.T("I am {name}", "name", p.seatName(seat)), "pass_to", client.Fields{"seat": seat}))
			}
		}
	}
	for _, seat := range you {
		if seat != p.asks.me() {
			items = append(items, item{label: say.T("Look as {name}", "name", p.seatName(seat)), do: func() { p.asks.seat = seat }})
		}
	}
	return items
}

func (p *playScreen) costOfLeaving() string {
	room := p.state.Room
	switch {
	case !slices.ContainsFunc(room.Seats, func(seat client.Seat) bool { return !seat.ServerPlays() && seat.Seat != p.state.You[0] }):
		return say.T("If you leave, this game ends, and you cannot come back to it.")
	case room.Rated:
		return say.T("Leaving counts as a loss, and can lower your rating. You cannot come back to your seat.")
	}
	return say.T("Leaving counts as a loss. You cannot come back to your seat.")
}

func (p *playScreen) act(action client.Action) {
	request := client.Fields{"name": action.Name}
	if action.Empty() {
		send := func() { p.post("act", request, nil) }
		if action.Confirm == "" {
			send()
		} else {
			p.openMenu(draw.Safe(action.Confirm), []item{{label: say.T("Cancel")}, {label: say.T("Confirm"), do: send}})
		}
		return
	}
	draw.Scene{State: &p.state, Me: p.asks.me()}.Caption(action.Name, action.Shape)
	var dialog *panel
	dialog = p.open(draw.Label(action.Label, action.Name), control.ForAnswer(client.Ask{Shape: action.Shape}, nil), func(value any) {
		// A choice that is a table goes by its position, which may have moved.
		if !slices.ContainsFunc(p.state.Actions, func(now client.Action) bool { return reflect.DeepEqual(now, action) }) {
			p.close(dialog)
			p.complain(say.T("that action has changed meanwhile, so it was not sent"))
			return
		}
		request["value"] = value
		dialog.sent = p.post("act", request, func(reply *client.Message) {
			if reply.Err == nil {
				p.close(dialog)
			}
		})
	})
	dialog.stays, dialog.ask.Name = true, action.Name
}
