package wire

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"slices"
)

// Stage is what is chosen after a choice or a cell of a Staged shape.
type Stage struct {
	Key     string `json:"key,omitzero"`
	Prompt  string `json:"prompt,omitzero"`
	Default any    `json:"default,omitzero"`
	Shape
}

// UnmarshalJSON keeps the stages apart from the cells, which so stay comparable.
func (g *Grid) UnmarshalJSON(raw []byte) error {
	var sent struct {
		Width, Height int
		Only          []struct {
			Cell
			Next *Stage
		}
	}
	if err := json.Unmarshal(raw, &sent); err != nil {
		return err
	}
	*g = Grid{Width: sent.Width, Height: sent.Height}
	for _, offered := range sent.Only {
		g.Only = append(g.Only, offered.Cell)
		if offered.Next == nil {
			continue
		}
		if g.Next == nil {
			g.Next = map[Cell]*Stage{}
		}
		g.Next[offered.Cell] = offered.Next
	}
	return nil
}

// StageAfter returns the stage that follows the answers so far, each a choice's
// Key or a Cell. It is nil once they are a whole move, or if one is not offered.
func (s Shape) StageAfter(answers ...any) *Stage {
	stage := &Stage{Shape: s}
	for _, answer := range answers {
		stage = stage.next(answer)
		if stage == nil {
			break
		}
	}
	return stage
}

func (s Shape) next(answer any) *Stage {
	if cell, ok := answer.(Cell); ok && s.Cell != nil {
		return s.Cell.Next[cell]
	}
	if whole, ok := answer.(int); ok {
		answer = float64(whole)
	}
	if index := slices.IndexFunc(s.Choices, func(c Choice) bool { return c.Key == answer }); index >= 0 {
		return s.Choices[index].Next
	}
	return nil
}

func (s Shape) randomStages(random *rand.Rand) (answers []any) {
	for stage := s.StageAfter(); stage != nil; stage = stage.next(answers[len(answers)-1]) {
		alone := stage.Shape
		alone.Staged = false
		answers = append(answers, alone.Random(random))
	}
	return answers
}

// Confirmation returns the question to put to a player before an answer is
// sent, or "". The answer has the types that Random gives.
func (s Shape) Confirmation(answer any) string {
	question := s.Confirm
	if number, ok := answer.(float64); ok && s.Number != nil && s.Number.ConfirmFrom != nil && number < *s.Number.ConfirmFrom {
		return ""
	}
	if answers, ok := answer.([]any); ok && s.Staged {
		for i := 1; i < len(answers); i++ {
			if stage := s.StageAfter(answers[:i]...); stage != nil {
				alone := stage.Shape
				alone.Staged = false
				question = cmp.Or(alone.Confirmation(answers[i]), question)
			}
		}
	}
	chosen, _ := answer.(Chosen)
	for _, part := range s.OneOf {
		if part.Key == chosen.Key {
			question = cmp.Or(part.Confirmation(chosen.Value), question)
		}
	}
	values, _ := answer.(map[string]any)
	for _, part := range s.Fields {
		question = cmp.Or(part.Confirmation(values[part.Key]), question)
	}
	return question
}
