// Package control lets a player give an answer of any shape from the keyboard.
package control

import (
	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// Outcome is what came of a key.
type Outcome int

// The outcomes of a key.
const (
	Ignored Outcome = iota
	Handled
	// Done says that Value is the player's answer.
	Done
)

// Space is what a control may draw in.
type Space struct {
	Width, Height int
	// Focused says that keys go to the control.
	Focused bool
	// HasCell says that the table already shows the cell that is being chosen.
	HasCell bool
	// Axes are those of the grid that does.
	Axes draw.Axes
}

// Control edits one value.
type Control interface {
	// Update takes a key, or pasted text.
	Update(msg tea.Msg) Outcome
	// Value is the answer as it goes on the wire; nil is a pass.
	Value() any
	// Summary is the value for a person to read.
	Summary() string
	View(Space) string
	// Keys says how it is used.
	Keys() string
	// Pointer is what the table should mark.
	Pointer() draw.Pointer
}

// New makes the control for a shape that is not empty, showing preset if that is
// not nil. Unless pass is "", a list ends with a pass of that name.
func New(shape client.Shape, preset any, pass string) Control {
	switch {
	case shape.Staged:
		return newStages(shape, pass)
	case shape.Number != nil:
		return newNumber(*shape.Number, preset)
	case shape.Text != nil:
		text := NewText(shape.Text.Max)
		initial, _ := preset.(string)
		text.SetValue(initial)
		return text
	case shape.Cell != nil:
		return newCell(*shape.Cell, preset)
	case shape.Place != nil:
		return newPlace(*shape.Place, preset)
	case shape.Sketch != nil:
		return newBlankSketch(pass)
	case shape.Fields != nil:
		return NewForm(shape.Fields, preset, say.T("Send"))
	case shape.OneOf != nil:
		return newOneOf(shape.OneOf, preset, pass)
	}
	return newChoices(shape, preset, pass)
}

// KeyOf names the key in a message, or is "" for pasted text.
func KeyOf(msg tea.Msg) string {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		return key.String()
	}
	return ""
}

// TextOf is what a message would type.
func TextOf(msg tea.Msg) string {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return msg.Text
	case tea.PasteMsg:
		return msg.Content
	}
	return ""
}

func cursorOn(text string, space Space) string {
	if space.Focused {
		return draw.Pointed.Render(text)
	}
	return text
}
