package workbench

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/survey"
	"github.com/moonhall/moonhall/scripts/vm"
)

// session is the game of one set of rules. The bench's mutex guards it.
type session struct {
	bench *Bench
	id    string
	pace
	line
	// kept holds the lines that were left, oldest first.
	kept         []keptLine
	linesChanged bool

	// table has run the line as far as the cursor. It is nil until some rules load.
	table *playtest.Table
	shown
	// labels is nil until the whole line has been run.
	labels labels
	notice *Notice
	// rejected is why the game is not on the newest rules.
	rejected *rejection
	unsaved  error
	// probed holds the warnings that bots found in the newest rules, in games of their own.
	probed    []survey.Finding
	stopProbe func()
	files     otherFiles
	stopWatch func()

	// timer and since are set while the clock runs.
	timer *time.Timer
	since time.Time
	// hurrying says that a fast-forward goes on.
	hurrying bool
}

// pace is how the designer lets time pass, on whichever line.
type pace struct {
	Paused        bool `json:"paused"`
	WaitForPeople bool `json:"wait_for_people"`
}

// shown is what the steps as far as the cursor put out.
type shown struct {
	printed [][]string
	events  recentEvents
	failure *vm.Error
}

func newSession(b *Bench, id string) *session {
	return &session{bench: b, id: id, pace: pace{WaitForPeople: true}, stopProbe: func() {}, stopWatch: func() {}}
}

// change stops the clock while work runs, then stores the game, then tells its tabs.
func (s *session) change(work func()) {
	s.stopClock()
	work()
	s.store()
	s.startClock()
	s.tell()
}

func (s *session) tell() {
	for tab := range s.bench.tabs {
		if tab.session == s {
			tab.notify()
		}
	}
}

func (s *session) close() {
	s.stopProbe()
	s.stopWatch()
	s.stopClock()
	if _, known := s.bench.versions[s.id]; known { // else its folder is gone
		s.store()
	}
	if s.table != nil {
		s.table.Close()
	}
}

func (s *session) gameConfig() game.Config {
	return game.Config{Limits: s.bench.config.Limits, BotPauseMillis: s.bench.config.BotPause.Milliseconds()}
}

func (s *session) rules() *game.Rules { return s.table.Game.Rules() }

// cursor is the step that is shown, from 0.
func (s *session) cursor() int { return len(s.table.Record.Entries) - 1 }

func (s *session) inPast() bool { return s.cursor() < len(s.record.Entries)-1 }

// install replays a record as far as a step, and makes it the session's. If that
// fails, nothing changes.
func (s *session) install(rules *game.Rules, record game.Record, step int) error {
	played := game.Record{Header: record.Header, Entries: record.Entries[:min(step+1, len(record.Entries))]}
	var seen shown
	var named labels
	label := func(*game.Game, game.Output) {}
	if len(played.Entries) == len(record.Entries) {
		named = labels{}
		label = named.follow(record.Entries)
	}
	table, err := playtest.Resume(rules, played, s.gameConfig(), func(g *game.Game, out game.Output) {
		seen.printed = append(seen.printed, out.Printed)
		if len(played.Entries)-len(seen.printed) < eventSteps {
			seen.events = seen.events.after(g)
		}
		label(g, out)
	})
	if err != nil {
		return err
	}
	seen.failure = table.Game.Failure()
	if failure, printed := playtest.FailAgain(rules, played, s.gameConfig()); failure != nil {
		seen.failure, seen.printed[len(seen.printed)-1] = failure, printed
	}
	if s.table != nil {
		s.table.Close()
	}
	table.Observe = s.observe
	s.table, s.record, s.shown, s.labels = table, record, seen, named
	return nil
}

// observe sees each step that is played, as against replayed.
func (s *session) observe(g *game.Game, out game.Output) {
	s.printed, s.events, s.failure = append(s.printed, out.Printed), s.events.after(g), g.Failure()
	s.noteWarnings(out)
}

func (s *session) seek(step int) error {
	if step < 0 || step >= len(s.record.Entries) {
		return fmt.Errorf("there is no step %d; the last is %d", step, len(s.record.Entries)-1)
	}
	s.Place = nil
	known := s.labelsOfLine()
	err := s.install(s.rules(), s.record, step)
	s.labels = known
	return err
}

// resume plays on from the cursor.
func (s *session) resume() error {
	s.Paused, s.Halted, s.Place, s.notice = false, false, nil, nil
	if !s.inPast() {
		return nil
	}
	return s.branch(s.cursor())
}

// branch begins a line of the table's steps, which parts from the old after a step.
func (s *session) branch(step int) error {
	defer s.retryRejected()
	return s.leave(fmt.Sprint("Played on differently from step ", step), func() error {
		record := s.table.Record
		record.Header.Timeline++ // old ask ids die
		s.History = s.History.Branch(step + 1)
		err := s.install(s.rules(), record, len(record.Entries))
		s.NowMillis = s.table.Now()
		return err
	})
}

// now is the game time that is shown.
func (s *session) now() int64 {
	switch g := s.table.Game; {
	case s.inPast() || g.State() != game.Playing:
		return g.Now()
	case s.since.IsZero():
		return s.NowMillis
	default:
		return min(s.NowMillis+time.Since(s.since).Milliseconds(), max(s.NowMillis, g.Next().At))
	}
}

// play applies an input at the cursor. In the past, one that is taken begins a new line.
func (s *session) play(in game.Input) (err error) {
	in.At = max(in.At, s.now())
	past, cursor, label := s.inPast(), s.cursor(), s.table.Game.LabellerFor(in)
	if refusal := s.table.Step(in); refusal != nil {
		err = refusal
	}
	switch {
	case s.cursor() == cursor:
		return err
	case past && err != nil:
		return errors.Join(err, s.seek(cursor))
	case past:
		s.notice = nil
		err = s.branch(cursor)
	default:
		s.record.Entries, s.NowMillis, s.notice = slices.Clip(s.table.Record.Entries), s.table.Now(), nil
		s.labels.note(s.cursor(), s.record.Entries[s.cursor()], label)
	}
	s.Halted, s.Place = s.Halted && past && s.History.Held(s.record), nil
	return err
}
