package workbench

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/history"
	"github.com/moonhall/moonhall/scripts/vm"
)

const maxKeptLines = 50

// line is one way that the game was played. Its exported fields are stored.
type line struct {
	Seed int64 `json:"seed"`
	// Chosen holds the options that were not left at their defaults.
	Chosen    json.RawMessage `json:"chosen,omitempty"`
	NowMillis int64           `json:"now_ms"`
	History   history.History `json:"history,omitempty"`
	// Halted keeps bots and timers still, so that the designer sees what has just become of the game.
	Halted bool `json:"halted,omitempty"`
	// Place is where the designer stood before the edits since the last step.
	Place *place `json:"place,omitempty"`
	// Warnings are the mistakes that bots have made under these rules. Stored lines have them under "slips".
	Warnings []vm.Warning `json:"slips,omitempty"`

	record game.Record
}

// keptLine is a line that was left. It has its own rules, as the newest may not run it.
type keptLine struct {
	line
	Number int    `json:"number"`
	Why    string `json:"why"`

	bundle *bundle.Bundle
	stored bool
}

// Line describes a line of play that was left.
type Line struct {
	Number int    `json:"number"`
	Why    string `json:"why"`
	Seed   int64  `json:"seed"`
	// Seats names the players, and Last is the line's last step.
	Seats []game.Seat `json:"seats"`
	Last  Step        `json:"last"`
}

// leave does work that may change the line, and keeps the old one if anything of it is lost.
func (s *session) leave(why string, work func() error) error {
	if s.table == nil {
		return work()
	}
	old := keptLine{line: s.line, Why: why, bundle: s.rules().Bundle}
	if err := work(); err != nil {
		s.line = old.line
		return err
	}
	// What is left of a line after a cut is no line of its own: the whole was kept then.
	whole := old.record
	if old.History.Held(old.record) {
		whole = old.History.Whole()
	}
	if !history.Holds(s.record, whole) && !slices.ContainsFunc(s.kept, func(k keptLine) bool { return history.Holds(k.record, whole) }) {
		old.Number = 1
		if len(s.kept) > 0 {
			old.Number += s.kept[len(s.kept)-1].Number
		}
		s.kept = append(s.kept, old)
	}
	s.kept = slices.DeleteFunc(s.kept, func(k keptLine) bool { return history.Holds(s.record, k.record) })
	if len(s.kept) > maxKeptLines {
		// A seed that was only looked at goes before any line with a move.
		spare := max(0, slices.IndexFunc(s.kept[:maxKeptLines], func(k keptLine) bool { return len(k.record.Entries) == 1 }))
		s.kept = slices.Delete(s.kept, spare, spare+1)
	}
	s.linesChanged = true
	return nil
}

// returnTo takes up a kept line, at its end and on the newest rules.
func (s *session) returnTo(number int) error {
	index := slices.IndexFunc(s.kept, func(k keptLine) bool { return k.Number == number })
	if index < 0 {
		return fmt.Errorf("line %d is no longer kept", number)
	}
	k := s.kept[index]
	if !k.History.Held(k.record) {
		k.History = k.History.SinceCut() // the game before the cut is another of the lines
	}
	err := s.leave("Left for another line", func() error { return s.switchToLine(k.line, k.bundle, len(k.record.Entries)) })
	if err != nil {
		return err
	}
	s.Halted, s.Place, s.notice, s.rejected = s.table.Game.State() == game.Playing && !s.table.AwaitsPerson(), nil, nil, nil
	if newest := s.bench.versions[s.id].rules; newest != nil {
		s.follow(newest)
	}
	return nil
}

// switchToLine makes a line the session's, on the rules that it was played on.
func (s *session) switchToLine(l line, b *bundle.Bundle, step int) error {
	rules, err := game.LoadStored(b, s.bench.config.Limits)
	if err == nil {
		if newest := s.bench.versions[s.id].rules; newest != nil {
			rules.Model = newest.Model
		}
		err = s.install(rules, l.record, step)
	}
	if err == nil {
		s.line = l
	}
	return err
}

// lines lists the newest first.
func (s *session) lines() []Line {
	lines := []Line{}
	for _, k := range slices.Backward(s.kept) {
		last := len(k.record.Entries) - 1
		lines = append(lines, Line{k.Number, k.Why, k.Seed, k.record.Header.Seats, stepOf(last, k.record.Entries[last])})
	}
	return lines
}
