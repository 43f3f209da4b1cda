package workbench

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

const (
	// stepsPerTick lets others at the bench while rules keep waking themselves.
	stepsPerTick = 100
	// stepsPerSkip ends a skip through a game that never asks a person.
	stepsPerSkip = 5000
)

// next is what will happen if nobody moves. A host call fails at once, as it does
// in a hall that has no such function.
func (s *session) next() game.Input {
	if calls := s.game.Calls(); len(calls) > 0 {
		return calls[0].Reply(nil, fmt.Errorf("there is no host function named %q", calls[0].Name))
	}
	return s.game.Next()
}

// awaitsPerson says whether a person is asked, and no bot is about to move.
func (s *session) awaitsPerson() bool {
	if kind := s.next().Kind; kind != game.Timeout && kind != game.Timer {
		return false
	}
	controllers := s.game.Controllers()
	return slices.ContainsFunc(s.game.Asks(), func(ask game.OpenAsk) bool {
		return !s.record.Header.Seats[controllers[ask.Seat-1]-1].Bot
	})
}

// paused also holds after a cut: if bots played on, there would be nothing to bring back.
func (s *session) paused() bool { return s.Paused || s.Uncut != nil && !s.failed() }

func (s *session) clockMayRun() bool {
	return s.game != nil && s.game.State() == game.Playing && !s.inPast() && !s.paused() && (!s.WaitForPeople || !s.awaitsPerson())
}

func (s *session) stopClock() {
	if !s.since.IsZero() {
		s.NowMillis, s.since = s.now(), time.Time{}
	}
	if s.timer != nil {
		s.timer.Stop()
		s.timer = nil
	}
}

func (s *session) startClock() {
	if !s.clockMayRun() {
		return
	}
	s.since = time.Now()
	due := s.next().At
	if due == game.Never {
		return
	}
	var timer *time.Timer
	timer = time.AfterFunc(time.Duration(due-s.NowMillis)*time.Millisecond, func() {
		s.bench.mutex.Lock()
		defer s.bench.mutex.Unlock()
		if s.timer == timer {
			s.change(s.playDue)
		}
	})
	s.timer = timer
}

func (s *session) playDue() {
	for range stepsPerTick {
		if !s.clockMayRun() || s.next().At > s.NowMillis {
			return
		}
		_ = s.play(s.next()) // the game does not refuse what it said was due
	}
}

// skip makes the next thing that is due happen now.
func (s *session) skip() error {
	next := s.next()
	if next.At == game.Never {
		return errors.New("no timer is running")
	}
	return s.play(next)
}

// skipAhead skips until it is a person's turn, or the game is over.
func (s *session) skipAhead() {
	for range stepsPerSkip {
		if s.awaitsPerson() || s.skip() != nil {
			return
		}
	}
}
