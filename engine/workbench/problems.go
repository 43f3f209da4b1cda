package workbench

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
)

// linesAround is how much source is shown on each side of a line.
const linesAround = 3

// Place is a line of the rules, among its neighbours.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line"`
	// Source begins at FirstLine.
	Source    []string `json:"source"`
	FirstLine int      `json:"first_line"`
}

func placeIn(rules *game.Rules, at vm.Position) Place {
	return placeInFile(rules.Bundle.Files[at.File], at)
}

func placeInFile(content []byte, at vm.Position) Place {
	text := strings.TrimPrefix(string(content), "\uFEFF")
	lines := strings.Split(strings.TrimSuffix(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n"), "\n")
	place := Place{File: at.File, Line: at.Line, Source: []string{}, FirstLine: max(1, at.Line-linesAround)}
	for line := place.FirstLine; line <= min(len(lines), at.Line+linesAround); line++ {
		place.Source = append(place.Source, fmt.Sprintf("%.500s", lines[line-1]))
	}
	return place
}

// The kinds of Problem.
const (
	ProblemLoad        = "load"         // the folder's rules do not load
	ProblemReplay      = "replay"       // they load, but cannot replay this game
	ProblemFailure     = "failure"      // the game ended in an error
	ProblemPlayWarning = "play_warning" // games go on, but not as the rules meant
	ProblemWords       = "words"        // a language or help file does not load
	ProblemWarning     = "warning"
	ProblemStorage     = "storage"
)

// Problem is something for the designer to mend.
type Problem struct {
	Kind      string `json:"kind"`
	Message   string `json:"message"`
	Place     *Place `json:"place"`
	Traceback string `json:"traceback"`
	// Step is the one at which a replay failed, if it began.
	Step *int `json:"step"`
}

// problemOf describes an error. Without the rules, it has only the error's own line.
func problemOf(kind string, err error, rules *game.Rules) Problem {
	mistake, inRules := errors.AsType[*vm.Error](err)
	if !inRules {
		return Problem{Kind: kind, Message: err.Error()}
	}
	problem := Problem{Kind: kind, Message: mistake.Message, Traceback: mistake.Traceback}
	switch {
	case mistake.File == "":
	case rules == nil:
		problem.Place = &Place{File: mistake.File, Line: mistake.Line, Source: []string{mistake.Source}, FirstLine: mistake.Line}
	default:
		problem.Place = new(placeIn(rules, mistake.Position))
	}
	return problem
}

func (s *session) problems() []Problem {
	problems := []Problem{}
	v, known := s.bench.versions[s.id]
	switch r := s.rejected; {
	case !known:
		problems = append(problems, Problem{Kind: ProblemLoad, Message: "the game's folder is gone, or has no " + game.MainFile})
	case v.broken != nil:
		problems = append(problems, problemOf(ProblemLoad, v.broken, nil))
	case r != nil:
		problem := problemOf(ProblemReplay, r.err, r.rules)
		if steps := len(r.Record.Entries); steps > 0 {
			problem.Step = new(steps - 1)
		}
		problems = append(problems, problem)
	}
	if s.failure != nil {
		problems = append(problems, problemOf(ProblemFailure, s.failure, s.rules()))
	}
	if s.unsaved != nil {
		problems = append(problems, problemOf(ProblemStorage, s.unsaved, nil))
	}
	for _, warning := range s.Warnings {
		problems = append(problems, Problem{Kind: ProblemPlayWarning, Message: warning.Message, Place: new(placeIn(s.rules(), warning.Position))})
	}
	if v.rules != nil && v.broken == nil {
		met := problems // the designer's own game has shown these
		for _, f := range s.probed {
			place := placeIn(v.rules, f.Position)
			if !slices.ContainsFunc(met, func(p Problem) bool { return p.Place != nil && p.Place.File == f.File && p.Place.Line == f.Line }) {
				problems = append(problems, Problem{Kind: ProblemPlayWarning, Message: f.Message, Place: &place})
			}
		}
		for _, warning := range v.rules.Warnings {
			problems = append(problems, Problem{Kind: ProblemWarning, Message: warning.Message, Place: new(placeIn(v.rules, warning.Position))})
		}
	}
	return append(problems, s.files.problems...)
}
