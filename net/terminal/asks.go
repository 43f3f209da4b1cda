package terminal

import (
	"reflect"
	"slices"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/control"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// asks holds what the game is asking the player.
type asks struct {
	*session
	// panels has one for each open ask, and shown is the index of the one on the screen.
	panels []*panel
	shown  int
	// seat is the one that the player chose to look as; see me.
	seat     int
	lastCell client.Cell
}

// me is the seat whose private view is shown, or 0 for a watcher.
func (a *asks) me() int {
	you := a.state.You
	if a.state.Device != nil {
		you = a.state.Device.You
	}
	switch {
	case slices.Contains(you, a.seat):
		return a.seat
	case len(you) > 0:
		return you[0]
	}
	return 0
}

// settle gives each open ask a panel, and leaves alone what has been entered
// into those that had one. It reports whether a new ask has taken the screen.
func (a *asks) settle() bool {
	var shown *panel
	if len(a.panels) > 0 {
		shown = a.panels[a.shown]
	}
	old, fresh := a.panels, false
	a.panels = nil
	for _, ask := range a.state.Asks {
		index := slices.IndexFunc(old, func(p *panel) bool { return p.ask.ID == ask.ID })
		if index < 0 || a.reworded(old[index].ask, ask) {
			a.panels, fresh = append(a.panels, a.newPanel(ask)), true
		} else {
			old[index].ask = ask
			a.panels = append(a.panels, old[index])
		}
	}
	a.shown = slices.Index(a.panels, shown)
	if a.shown >= 0 {
		return false
	}
	a.show(0)
	if !fresh && shown != nil {
		a.seat = 0
	}
	return fresh
}

// hasClosed says that a dialog was for changing an answer which can no longer be changed.
func (a *asks) hasClosed(dialog *panel) bool {
	return dialog.ask.ID != "" && !slices.ContainsFunc(a.state.Revisable, func(ask client.Ask) bool { return ask.ID == dialog.ask.ID })
}

// reworded says that a mended translation has changed an ask, which keeps its id.
func (a *asks) reworded(shown, sent client.Ask) bool {
	draw.Scene{State: &a.state, Me: sent.Seat}.Caption(sent.Name, sent.Shape) // as newPanel has done to the other
	return shown.Prompt != sent.Prompt || shown.Pass != sent.Pass || !reflect.DeepEqual(shown.Shape, sent.Shape)
}

func (a *asks) show(index int) {
	a.shown = index
	if index < len(a.panels) {
		a.seat = a.panels[index].ask.Seat
	}
}

func (a *asks) newPanel(ask client.Ask) *panel {
	preset := ask.Answer
	if ask.Cell != nil && preset == nil {
		preset = a.lastCell
	}
	draw.Scene{State: &a.state, Me: ask.Seat}.Caption(ask.Name, ask.Shape)
	p := &panel{Control: control.ForAnswer(ask, preset), title: draw.Label(ask.Prompt, ask.Name), ask: ask}
	p.submit = func(value any) {
		if cell, ok := value.(client.Cell); ok {
			a.lastCell = cell
		}
		p.sent = a.post("answer", client.AnswerFields(ask.ID, value), func(*client.Message) {})
	}
	return p
}

// owner says whose ask it is and how many there are, where there are several seats or asks.
func (a *asks) owner(ask client.Ask) string {
	var parts []string
	if len(a.panels) > 1 {
		parts = append(parts, say.T("{n} of {all}", "n", a.shown+1, "all", len(a.panels)))
	}
	if len(a.state.You) > 1 || a.state.Device != nil {
		parts = append(parts, say.T("for {name}", "name", a.seatName(ask.Seat)))
	}
	return draw.Paint(draw.Accent, draw.Join(", ", parts...))
}
