package control

import (
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
)

// stages walks a move in stages. Esc goes back by one.
type stages struct{ reached []stage }

type stage struct {
	Control
	client.Stage
}

func newStages(shape client.Shape, pass string) *stages {
	s := &stages{}
	s.enter(client.Stage{Shape: shape}, pass)
	return s
}

func (s *stages) enter(next client.Stage, pass string) {
	alone := next.Shape
	alone.Staged = false
	s.reached = append(s.reached, stage{New(alone, next.Default, pass), next})
}

func (s *stages) current() stage { return s.reached[len(s.reached)-1] }

func (s *stages) Update(msg tea.Msg) Outcome {
	current := s.current()
	outcome := current.Update(msg)
	if outcome == Ignored && KeyOf(msg) == "esc" && len(s.reached) > 1 {
		s.reached = s.reached[:len(s.reached)-1]
		return Handled
	}
	if outcome == Done && current.Staged {
		if next := current.StageAfter(current.Value()); next != nil {
			s.enter(*next, "")
			return Handled
		}
	}
	return outcome
}

func (s *stages) Value() any {
	var answers []any
	for _, each := range s.reached {
		answers = append(answers, each.Value())
	}
	if answers[0] == nil {
		return nil
	}
	return answers
}

func summarize(reached []stage) string {
	var summaries []string
	for _, each := range reached {
		summaries = append(summaries, each.Summary())
	}
	return draw.Join(" → ", summaries...)
}

func (s *stages) Summary() string { return summarize(s.reached) }

func (s *stages) View(space Space) string {
	current := s.current()
	if len(s.reached) == 1 {
		return current.View(space)
	}
	return viewUnder(draw.Join(" → ", summarize(s.reached[:len(s.reached)-1]), draw.Safe(current.Prompt)), current.Control, space)
}

func (s *stages) Keys() string {
	if len(s.reached) == 1 {
		return s.current().Keys()
	}
	return strings.TrimSuffix(s.current().Keys(), EscBack()) + EscBack()
}

func (s *stages) Pointer() draw.Pointer {
	pointer := s.current().Pointer()
	var keys []string
	for i, each := range s.reached {
		if each.Key != "" {
			keys = append(keys, each.Key)
		}
		if i < len(s.reached)-1 {
			pointer.Held = append(pointer.Held, each.Value())
		}
	}
	pointer.Keys = append(keys, pointer.Keys...)
	return pointer
}
