package workbench

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/moonhall/moonhall/scripts/game"
)

// Command is what a tab asks for. The cases of Do name the fields that each type uses.
type Command struct {
	Type  string          `json:"type"`
	Seat  int             `json:"seat"`
	Ask   string          `json:"ask"`
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
	Step  int             `json:"step"`
	Line  int             `json:"line"`
	On    bool            `json:"on"`
	Bots  []bool          `json:"bots"`
	Level int             `json:"level"`
	Paths []string        `json:"paths"`

	Seats   int             `json:"seats"`
	Options json.RawMessage `json:"options"`
	// SeatOptions gives what each seat in order chooses.
	SeatOptions []json.RawMessage `json:"seat_options"`
	// Saved gives the p.saved that each seat in order begins with.
	Saved []json.RawMessage `json:"saved"`
	Seed  *int64            `json:"seed"` // nil for a new one
}

var replies = map[string]game.Kind{"answer": game.Answer, "pass": game.Pass, "timeout": game.Timeout, "bot": game.BotTurn}

// Do carries out a command. Only save_test has a result. Each error is meant for the designer.
func (t *Tab) Do(c Command) (saved *SavedTest, err error) {
	t.bench.mutex.Lock()
	defer t.bench.mutex.Unlock()
	s := t.session
	switch {
	case c.Type == "expand":
		t.expanded = map[string]bool{}
		for _, path := range c.Paths {
			t.expanded[path] = true
		}
		t.notify()
		return nil, nil
	case s.table == nil:
		return nil, errors.New("there is no game until its rules load")
	case c.Type == "save_test":
		return s.saveTest()
	}
	s.change(func() { err = s.do(c) })
	return nil, err
}

func (s *session) do(c Command) error {
	s.hurrying = false
	switch c.Type {
	case "answer", "pass", "timeout", "bot":
		ask, open := s.table.Game.FindAsk(c.Seat, c.Ask)
		if !open {
			return game.ErrStale
		}
		return s.play(game.Input{Kind: replies[c.Type], Seat: ask.Seat, ID: ask.ID, Value: c.Value})
	case "act":
		return s.play(game.Input{Kind: game.Act, Seat: c.Seat, Name: c.Name, Value: c.Value})
	case "undo":
		return s.play(game.Input{Kind: game.Undo, Seat: c.Seat})
	case "seek":
		return s.seek(c.Step)
	case "resume":
		return s.resume()
	case "return":
		return s.returnTo(c.Line)
	case "pause":
		s.Paused = true
	case "wait_for_people":
		s.WaitForPeople = c.On
	case "skip":
		return s.skip()
	case "skip_ahead":
		s.skipAhead()
	case "set_bots":
		return s.setBots(c.Bots)
	case "set_level":
		return s.setLevel(c.Level)
	case "restart":
		return s.restart(c)
	case "go_to_error":
		return s.goToError()
	default:
		return fmt.Errorf("unknown command %.40q", c.Type)
	}
	return nil
}
