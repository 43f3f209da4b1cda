package game

import (
	"bytes"
	"encoding/json"

	"github.com/moonhall/moonhall/scripts/shape"
)

// Labeller returns a value with each choice's label in place of its position.
type Labeller func(value json.RawMessage) json.RawMessage

// LabellerFor is for an input that is yet to be given, whose value a bot may still have to find.
func (g *Game) LabellerFor(in Input) Labeller {
	s := g.ShapeFor(in)
	return func(value json.RawMessage) json.RawMessage { return labelled(s, value) }
}

// Labelled returns the labelled value of an input that is yet to be given.
func (g *Game) Labelled(in Input) json.RawMessage { return labelled(g.ShapeFor(in), in.Value) }

func labelled(s shape.Shape, value json.RawMessage) json.RawMessage {
	var answer any
	if s == nil || json.Unmarshal(value, &answer) != nil {
		return value
	}
	var written bytes.Buffer
	encoder := json.NewEncoder(&written)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(shape.Labelled(s, answer)) // plain data
	return bytes.TrimSpace(written.Bytes())
}
