package workbench

import (
	"errors"

	"github.com/moonhall/moonhall/scripts/game"
)

// rejection is a failed replay of the game on newer rules.
type rejection struct {
	rules *game.Rules
	err   error
	// record ends with the step that failed. It is empty if the seats do not fit.
	record game.Record
}

// history is the longest line of play that the rules may still fit.
func (s *session) history() game.Record {
	if s.Uncut != nil {
		return game.Record{Header: s.record.Header, Entries: s.Uncut}
	}
	return s.record
}

// follow moves the game onto the newest rules, unless they cannot replay it.
func (s *session) follow(rules *game.Rules) {
	s.rejected = nil
	if s.game == nil {
		s.begin(rules, newSeed(), make([]game.Seat, rules.Info.Players.Min))
		return
	}
	if rules.Bundle.Hash == s.record.Header.Rules {
		return
	}
	reloaded, err := game.Reload(rules, s.history(), s.gameConfig())
	// A game that had failed loses nothing by failing anew, and shows what the new rules print.
	failedAgain := s.failed() && len(reloaded.Record.Entries) >= len(s.record.Entries)
	if err == nil || failedAgain {
		err = s.adopt(rules, reloaded, "The rules were reloaded.")
	}
	if err != nil {
		s.rejected, s.notice = &rejection{rules, err, reloaded.Record}, nil
	}
}

// failed says whether the history ends in an error, wherever the cursor is.
func (s *session) failed() bool { return s.record.Entries[len(s.record.Entries)-1].Digest == 0 }

// retryRejected is for a history that has lost steps, perhaps the one that failed.
func (s *session) retryRejected() {
	if s.rejected != nil {
		s.follow(s.rejected.rules)
	}
}

// goToError takes the rejected rules, with the game as far as their error.
func (s *session) goToError() error {
	r := s.rejected
	if r == nil || len(r.record.Entries) == 0 {
		return errors.New("the newest rules raise no error in this game")
	}
	uncut := s.history().Entries
	if err := s.install(r.rules, r.record, len(r.record.Entries)); err != nil {
		return err
	}
	s.Uncut, s.rejected, s.notice = uncut, nil, nil
	return nil
}

// adopt makes a reloaded history the session's, and says so.
func (s *session) adopt(rules *game.Rules, reloaded game.Reloaded, news string) error {
	uncut, step := s.history().Entries, len(reloaded.Record.Entries)
	if s.inPast() {
		step = s.cursor()
	}
	if err := s.install(rules, reloaded.Record, step); err != nil {
		return err
	}
	s.Uncut, s.notice = nil, nil
	endedAt := s.record.Entries[len(s.record.Entries)-1].At
	switch {
	case reloaded.Note != "":
		s.Uncut, s.NowMillis = uncut, endedAt
		s.notice = &Notice{Warning: true, Text: reloaded.Note + " Until you play on, undoing the change brings the later steps back."}
		return nil
	case s.failed():
		s.Uncut = uncut
	}
	if news != "" {
		s.notice = &Notice{Text: news}
	}
	if !s.inPast() {
		s.NowMillis = min(s.NowMillis, s.game.Next().At)
	}
	s.NowMillis = max(s.NowMillis, endedAt)
	return nil
}
