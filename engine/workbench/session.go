package workbench

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

// session is the game of one set of rules. The bench's mutex guards it, and its
// exported fields are stored.
type session struct {
	Seed int64 `json:"seed"`
	// Chosen holds the options that were not left at their defaults.
	Chosen        json.RawMessage `json:"chosen,omitempty"`
	Paused        bool            `json:"paused"`
	WaitForPeople bool            `json:"wait_for_people"`
	NowMillis     int64           `json:"now_ms"`
	// Uncut is the history from before a reload cut it short. Until the next step,
	// each reload begins from it, so that undoing an edit brings it back.
	Uncut []game.Entry `json:"uncut,omitempty"`

	bench  *Bench
	id     string
	record game.Record
	// game has run the record as far as the cursor. It is nil until some rules load.
	game *game.Game
	// printed holds the output of each step as far as the cursor.
	printed [][]string
	events  recentEvents
	notice  *Notice
	// rejected is why the game is not on the newest rules.
	rejected *rejection
	unsaved  error

	// timer and since are set while the clock runs.
	timer *time.Timer
	since time.Time
}

// change stops the clock while work runs, then stores the game, then tells its tabs.
func (s *session) change(work func()) {
	s.stopClock()
	work()
	s.store()
	s.startClock()
	for tab := range s.bench.tabs {
		if tab.session == s {
			tab.notify()
		}
	}
}

func (s *session) close() {
	s.stopClock()
	if s.game != nil {
		s.store()
		s.game.Close()
	}
}

func (s *session) gameConfig() game.Config {
	return game.Config{Limits: s.bench.config.Limits, BotPauseMillis: s.bench.config.BotPause.Milliseconds()}
}

// cursor is the step that is shown, from 0.
func (s *session) cursor() int { return len(s.printed) - 1 }

func (s *session) inPast() bool { return len(s.printed) < len(s.record.Entries) }

// install replays a record as far as a step, and makes it the session's. If that
// fails, nothing changes.
func (s *session) install(rules *game.Rules, record game.Record, step int) error {
	g, entries := game.New(rules, record.Header, s.gameConfig()), record.Entries[:min(step+1, len(record.Entries))]
	printed, events := [][]string{}, recentEvents{}
	for i, entry := range entries {
		out, err := g.Redo(i, entry)
		if err != nil {
			g.Close()
			return err
		}
		if printed = append(printed, out.Printed); len(entries)-i <= eventSteps {
			events = events.after(g)
		}
	}
	if s.game != nil {
		s.game.Close()
	}
	s.game, s.record, s.printed, s.events = g, record, printed, events
	return nil
}

func (s *session) seek(step int) error {
	if step < 0 || step >= len(s.record.Entries) {
		return fmt.Errorf("there is no step %d; the last is %d", step, len(s.record.Entries)-1)
	}
	return s.install(s.game.Rules(), s.record, step)
}

// rewind drops the steps after the cursor.
func (s *session) rewind() error {
	if !s.inPast() {
		return nil
	}
	if err := s.branch(s.record.Entries[:len(s.printed)]); err != nil {
		return err
	}
	s.NowMillis = s.game.Now()
	s.retryRejected()
	return nil
}

// branch gives the game another history, in which old ask ids are dead.
func (s *session) branch(entries []game.Entry) error {
	record := game.Record{Header: s.record.Header, Entries: entries}
	record.Header.Timeline++
	return s.install(s.game.Rules(), record, len(entries))
}

// now is the game time that is shown.
func (s *session) now() int64 {
	switch {
	case s.inPast() || s.game.State() != game.Playing:
		return s.game.Now()
	case s.since.IsZero():
		return s.NowMillis
	}
	return min(s.NowMillis+time.Since(s.since).Milliseconds(), max(s.NowMillis, s.game.Next().At))
}

// play applies an input at the cursor. One that is taken replaces the steps after it.
func (s *session) play(in game.Input) error {
	in.At = max(in.At, s.now())
	past, cursor := s.inPast(), s.cursor()
	out := s.game.Step(in)
	var refusal error
	if out.Refusal != nil {
		refusal = out.Refusal
	}
	switch {
	case !out.Ran:
		return refusal
	case past && refusal != nil:
		return errors.Join(refusal, s.seek(cursor))
	}
	s.record.Entries, s.printed = append(s.record.Entries[:cursor+1], out.Entry), append(s.printed, out.Printed)
	s.events, s.NowMillis, s.Uncut, s.notice = s.events.after(s.game), in.At, nil, nil
	if past {
		defer s.retryRejected()
		return s.branch(s.record.Entries)
	}
	return refusal
}
