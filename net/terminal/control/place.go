package control

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// place is a piece that is moved over a sheet, turned and flipped.
type place struct {
	*client.Placer
	at client.Placement
	// axes are as last drawn.
	axes draw.Axes
}

func newPlace(shape client.Place, preset any) *place {
	p := &place{Placer: client.NewPlacer(shape)}
	object, _ := preset.(map[string]any)
	number := func(key string) int { n, _ := object[key].(float64); return int(n) }
	p.at = client.Placement{X: number("x"), Y: number("y"), Turn: number("turn"), Flip: object["flip"] == true}
	if !p.Fits(p.at) {
		p.toNextFit()
	}
	return p
}

func (p *place) toNextFit() {
	if all := slices.Collect(p.Placements()); len(all) > 0 {
		p.at = all[(slices.Index(all, p.at)+1)%len(all)]
	}
}

func (p *place) Update(msg tea.Msg) Outcome {
	key, letter := KeyOf(msg), strings.ToLower(TextOf(msg))
	switch step, isArrow := directions[key]; {
	case isArrow:
		step = p.axes.Turned(step)
		p.at.X, p.at.Y = p.at.X+step.X, p.at.Y+step.Y
	case letter == "r" && p.Turns:
		p.at.Turn = (p.at.Turn + 90) % 360
	case letter == "f" && p.Flips: // mirrors it as it is seen
		p.at.Turn, p.at.Flip = (360-p.at.Turn)%360, !p.at.Flip
	case key == "space":
		p.toNextFit()
	case key == "enter" && p.Fits(p.at):
		return Done
	case key != "enter":
		return Ignored
	}
	p.keepOnSheet()
	return Handled
}

func (p *place) keepOnSheet() {
	over := client.Cell{}
	for _, c := range p.Cells(p.at) {
		over = client.Cell{X: max(over.X, c.X-p.Width), Y: max(over.Y, c.Y-p.Height)}
	}
	p.at.X, p.at.Y = max(1, p.at.X-over.X), max(1, p.at.Y-over.Y)
}

func (p *place) View(space Space) string {
	p.axes = space.Axes
	line := cursorOn("› "+p.Summary()+" ", space)
	if !p.Fits(p.at) {
		line += draw.Bad.Render(" " + say.T("It does not fit here"))
	}
	if space.HasCell {
		return line
	}
	return draw.Stack(draw.EmptyGrid(p.Pointer(), space.Width, space.Height-1), line)
}

func (p *place) Value() any { return p.at }

func (p *place) Summary() string {
	words := []string{p.axes.Name(client.Cell{X: p.at.X, Y: p.at.Y})}
	if p.at.Flip {
		words = append(words, say.T("flipped"))
	}
	if p.at.Turn != 0 {
		words = append(words, say.T("turned {n}°", "n", p.at.Turn))
	}
	return strings.Join(words, ", ")
}

func (p *place) Keys() string {
	keys := []string{say.T("arrows move")}
	if p.Turns {
		keys = append(keys, say.T("r turns"))
	}
	if p.Flips {
		keys = append(keys, say.T("f flips"))
	}
	return strings.Join(append(keys, say.T("space next fit · enter lays")), " · ")
}

func (p *place) Pointer() draw.Pointer {
	return draw.Pointer{Grid: &client.Grid{Width: p.Width, Height: p.Height}, Cell: client.Cell{X: p.at.X, Y: p.at.Y}, Piece: p.Cells(p.at), Barred: p.Blocks}
}
