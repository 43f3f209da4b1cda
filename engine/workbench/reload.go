package workbench

import (
	"errors"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/history"
)

// rejection is a failed replay of the game on newer rules.
type rejection struct {
	rules *game.Rules
	err   error
	// Outcome ends with the step that failed. It is empty if the seats do not fit.
	history.Outcome
}

// place is a moment of a line that edits do not move.
type place struct {
	// Step is the one that was shown, or nil for the last.
	Step *int `json:"step"`
	// IdleMillis is the game time since the last step.
	IdleMillis int64 `json:"idle_ms"`
}

// follow moves the game onto the newest rules, unless they cannot replay it.
func (s *session) follow(rules *game.Rules) {
	s.rejected = nil
	if s.table == nil {
		s.begin(rules, newSeed(), make([]game.Seat, rules.Info.Players.Min))
		return
	}
	if rules.Bundle.Hash == s.record.Header.Rules {
		return
	}
	outcome, err := s.replayOn(rules, s.record.Header.Seats)
	if err == nil {
		err = s.adopt(rules, outcome, "Cut short by an edit")
	}
	switch {
	case err != nil:
		s.rejected, s.notice = &rejection{rules, err, outcome}, nil
	case s.notice == nil:
		s.notice = &Notice{Text: "The rules were reloaded."}
	}
}

// replayOn finds what other rules or seats make of the game.
func (s *session) replayOn(rules *game.Rules, seats []game.Seat) (history.Outcome, error) {
	s.record = game.WithMeanings(s.rules(), s.record, s.gameConfig())
	return s.History.Follow(s.record, rules, seats, s.gameConfig())
}

// retryRejected is for a line that has lost steps, perhaps the one that failed.
func (s *session) retryRejected() {
	if s.rejected != nil {
		s.follow(s.rejected.rules)
	}
}

// goToError takes the rejected rules, with the game as far as their error.
func (s *session) goToError() error {
	r := s.rejected
	if r == nil || len(r.Record.Entries) == 0 {
		return errors.New("the newest rules raise no error in this game")
	}
	// The game may have gone on since the rules were saved.
	outcome, _ := s.replayOn(r.rules, s.record.Header.Seats)
	if err := s.adopt(r.rules, outcome, "Went to an error"); err != nil {
		return err
	}
	s.rejected = nil
	return s.install(r.rules, s.record, len(s.record.Entries))
}

// adopt makes what an edit led to the session's line, and says what was lost.
func (s *session) adopt(rules *game.Rules, outcome history.Outcome, why string) error {
	return s.leave(why, func() error {
		here, step := s.here(), len(outcome.Record.Entries)
		failsAnew := s.failure != nil && history.Failed(outcome.Record)
		if here.Step != nil && !failsAnew {
			step = *here.Step
		}
		if rules.Bundle.Hash != s.record.Header.Rules {
			s.Warnings = nil
		}
		if err := s.install(rules, outcome.Record, step); err != nil {
			return err
		}
		s.History, s.Place, s.Halted, s.notice = outcome.History, &here, outcome.Note != "", nil
		s.NowMillis = s.lastStepAt()
		if outcome.Note != "" {
			s.notice = &Notice{Warning: true, Text: outcome.Note + " Undo the change to have the game back; it is also kept under Other lines."}
		} else if s.inPast() {
			s.NowMillis += here.IdleMillis
		} else {
			s.NowMillis = max(s.NowMillis, min(s.NowMillis+here.IdleMillis, s.table.Game.Next().At))
		}
		return nil
	})
}

func (s *session) lastStepAt() int64 { return s.record.Entries[len(s.record.Entries)-1].At }

func (s *session) here() place {
	here := place{IdleMillis: s.NowMillis - s.lastStepAt()}
	switch {
	case s.Place != nil:
		here = place{s.Place.Step, max(s.Place.IdleMillis, here.IdleMillis)}
	case s.inPast():
		here.Step = new(s.cursor())
	}
	return here
}
