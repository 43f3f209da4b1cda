package control

import (
	"cmp"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
	"github.com/moonhall/moonhall/net/terminal/say"
)

// Answered is the answer that an ask holds, for a person to read, or "".
func Answered(ask client.Ask) string {
	switch {
	case ask.Passed:
		return passLabel(ask)
	case ask.Answer == nil:
		return ""
	}
	return inWords(ask.Shape, ask.Answer)
}

func inWords(shape client.Shape, answer any) string {
	var words []string
	members, _ := answer.(map[string]any)
	switch {
	case shape.Staged:
		answers, _ := answer.([]any)
		for _, own := range answers {
			alone := shape
			alone.Staged = false
			entered := New(alone, own, "")
			words = append(words, inWords(alone, own))
			if next := shape.StageAfter(entered.Value()); next != nil {
				shape = next.Shape
			}
		}
		return draw.Join(" → ", words...)
	case shape.Fields != nil:
		for _, part := range shape.Fields {
			words = append(words, draw.Label(part.Label, part.Key)+": "+cmp.Or(inWords(part.Shape, members[part.Key]), say.T("none")))
		}
		return draw.Join(" · ", words...)
	case shape.OneOf != nil:
		for _, part := range shape.OneOf {
			if part.Key == members["key"] {
				return draw.Join(" ", draw.Label(part.Label, part.Key), inWords(part.Shape, members["value"]))
			}
		}
	case !shape.Empty():
		return New(shape, answer, "").Summary()
	}
	return ""
}
