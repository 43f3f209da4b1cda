package sim

import (
	"encoding/json"
	"fmt"
	"io/fs"

	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/survey"
)

// Report is what a run found. Rates and lengths are of the games that had no problem.
type Report struct {
	Game    string          `json:"game"`
	Title   string          `json:"title"`
	Version string          `json:"version"`
	Seed    int64           `json:"seed"`
	Options json.RawMessage `json:"options,omitempty"`
	// Games is less than Wanted if the run was cut short.
	Wanted   int `json:"wanted"`
	Games    int `json:"games"`
	Finished int `json:"finished"`
	// Replayed counts those that were also replayed, and Undos the answers in them that were taken back and given again.
	Replayed int `json:"replayed,omitempty"`
	Undos    int `json:"undos,omitempty"`
	// Answers is nil for people's games.
	Answers *Answers `json:"answers,omitempty"`

	Problems []*Problem `json:"problems"`
	Warnings []Warning  `json:"slips"`
	Tables   []Table    `json:"tables"`
	Labels   []Rate     `json:"labels"`
	Levels   []Rate     `json:"levels"`
	Moves    Spread     `json:"moves"`
	Seconds  Spread     `json:"seconds"`
	Choices  []Choice   `json:"choices"`
	// RareChoices counts those that were not offered often enough to be in Choices.
	RareChoices int `json:"rare_choices"`
	// Hottest is nil without a profile.
	Hottest *Hottest `json:"profile,omitempty"`

	// Playtests is nil for bots' games.
	*Playtests
}

// Warning is a mistake that ended no game.
type Warning struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

func warningsOf(found []survey.Finding, folder fs.FS, games int) []Warning {
	if folder != nil {
		found = survey.Missing(found, folder)
	}
	warnings := []Warning{}
	for _, f := range found {
		if f.Unsure {
			f.Message += fmt.Sprintf(" in %s; perhaps only people come to it", count(games, "bot game"))
		}
		if f.Asset == "" || folder != nil {
			warnings = append(warnings, Warning{f.File, f.Line, f.Message})
		}
	}
	return warnings
}

// Kind is a kind of problem.
type Kind string

// The kinds of problem.
const (
	ScriptError   Kind = "error"
	NeverEnds     Kind = "never_ends"
	ReplayDiffers Kind = "replay_differs"
	UndoDiffers   Kind = "undo_differs"
)

// Problem is one fault, shown by the shortest of the games that met it.
type Problem struct {
	Kind     Kind              `json:"kind"`
	Games    int               `json:"games"`
	Message  string            `json:"message"`
	Steps    int               `json:"steps"`
	Scenario playtest.Scenario `json:"scenario,omitzero"`
	// Game is the id of a game that people played, which has no Scenario.
	Game string `json:"game,omitempty"`
	// File and Command are for whoever saves the scenario to fill in.
	File    string `json:"file,omitempty"`
	Command string `json:"command,omitempty"`

	// cause is the same in the games that met one fault.
	cause string
}

// Table is the games with one number of players.
type Table struct {
	Players int `json:"players"`
	Games   int `json:"games"`
	Draws   int `json:"draws"`
	// Losses counts the games that had losers and no winner.
	Losses int `json:"losses"`
	// Shared counts the games that several seats won.
	Shared int `json:"shared"`
	// Even is each seat's rate if the wins were shared out evenly.
	Even  float64 `json:"even"`
	Seats []Rate  `json:"seats"`
}

// Rate is how often a seat, a label or a level of bot won, with its 95% confidence interval.
type Rate struct {
	Seat  int     `json:"seat,omitempty"`
	Label string  `json:"label,omitempty"`
	Games int     `json:"games"`
	Rate  float64 `json:"rate"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// Bias is Advantage or Disadvantage for a seat too far from even for chance.
	Bias string `json:"bias,omitempty"`
}

// The values of Rate.Bias.
const (
	Advantage    = "advantage"
	Disadvantage = "disadvantage"
)

// Spread sums up the lengths of games.
type Spread struct {
	Min       float64 `json:"min"`
	Median    float64 `json:"median"`
	Mean      float64 `json:"mean"`
	P95       float64 `json:"p95"`
	Max       float64 `json:"max"`
	Histogram []Bin   `json:"histogram"`
}

// Bin counts the games from a length up to, but not with, another.
type Bin struct {
	From  int `json:"from"`
	To    int `json:"to"`
	Games int `json:"games"`
}
