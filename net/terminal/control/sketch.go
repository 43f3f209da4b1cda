package control

import (
	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// blankSketch stands in for a canvas: it sends a blank page, or passes.
type blankSketch struct{ List }

func newBlankSketch(pass string) *blankSketch {
	labels := []string{say.T("Send")}
	if pass != "" {
		labels = []string{pass, say.T("Send")}
	}
	return &blankSketch{List{Labels: labels}}
}

func (b *blankSketch) Value() any {
	if b.Cursor < len(b.Labels)-1 {
		return nil
	}
	return []client.Stroke{}
}

func (b *blankSketch) Summary() string { return say.T("a blank page") }

func (b *blankSketch) View(space Space) string {
	return viewUnder(say.T("A terminal cannot draw, so the page stays blank."), &b.List, space)
}

func (b *blankSketch) Pointer() draw.Pointer { return draw.Pointer{} }
