package game

import (
	"bytes"
	"encoding/json"

	"github.com/moonhall/moonhall/scripts/shape"
)

// Labelled returns the value of an input that is yet to be given, with each choice's label in place of its position.
func (g *Game) Labelled(in Input) json.RawMessage {
	var answer any
	s := g.ShapeFor(in)
	if s == nil || json.Unmarshal(in.Value, &answer) != nil {
		return in.Value
	}
	var labelled bytes.Buffer
	encoder := json.NewEncoder(&labelled)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(shape.Labelled(s, answer)) // plain data
	return bytes.TrimSpace(labelled.Bytes())
}
