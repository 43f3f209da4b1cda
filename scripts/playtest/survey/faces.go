package survey

import (
	"cmp"
	"slices"

	"github.com/moonhall/moonhall/scripts/layout"
)

// button is a choice that the layout's controls give a face.
type button struct {
	seat   int
	face   string
	choice layout.Table
}

// findButtons goes through a shape, to which some keys of an ask have led, and its parts and stages.
func (s *Survey) findButtons(seat int, ask string, keys []string, shape layout.Table) {
	if shape == nil || !s.layout.Has("controls") {
		return
	}
	if key := shape.String("key"); key != "" {
		keys = append(slices.Clip(keys), key)
	}
	face := layout.ControlFor(s.layout, ask, keys).String("face")
	for _, choice := range shape.Tables("choices") {
		if face != "" && !shape.Flag("hidden") {
			s.buttons = append(s.buttons, button{seat, face, choice})
		}
		s.findButtons(seat, ask, keys, choice.Table("next"))
	}
	for _, cell := range shape.Table("cell").Tables("only") {
		s.findButtons(seat, ask, keys, cell.Table("next"))
	}
	for _, part := range slices.Concat(shape.Tables("fields"), shape.Tables("one_of")) {
		s.findButtons(seat, ask, keys, part)
	}
}

// drawFaces returns the scopes in which each part of the named faces is now drawn, for any seat.
func (s *Survey) drawFaces(view *layout.View) map[layout.Site][]layout.Scope {
	if !s.layout.Has("faces") {
		return nil
	}
	var drawings []layout.Drawing
	for _, nested := range s.widgets {
		for _, scope := range (name{groups: nested.Groups}).repeats(view, nested.Widget.Strings("path")) {
			drawings = append(drawings, scope.Drawings(s.layout, nested.Widget)...)
		}
	}
	for _, b := range s.buttons {
		thing := b.choice["value"]
		if thing == nil {
			thing = b.choice["key"]
		}
		scope := layout.Scope{View: view, Me: b.seat, Seat: b.seat}.With("label", cmp.Or(b.choice.String("label"), layout.Read(thing)))
		drawings = append(drawings, scope.Draw(s.layout, b.face, thing))
	}
	scopes := map[layout.Site][]layout.Scope{}
	for _, drawing := range drawings {
		s.noteFlaws(drawing.Flaws)
		for _, part := range drawing.Parts {
			scopes[part.Site] = append(scopes[part.Site], part.Scope)
		}
	}
	return scopes
}
