package workbench

import (
	"errors"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

// busyFor is how long the bench plays on by itself before it shows the game and takes commands.
const busyFor = 200 * time.Millisecond

// stepsPerTick also holds where steps take no time at all.
const stepsPerTick = 5000

func (s *session) paused() bool { return s.Paused || s.Halted }

func (s *session) clockMayRun() bool {
	return s.table != nil && s.table.Game.State() == game.Playing && !s.inPast() && !s.paused() && (!s.WaitForPeople || !s.table.AwaitsPerson())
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
	if s.hurrying {
		s.after(time.Millisecond, s.skipAhead)
	} else if s.clockMayRun() {
		s.since = time.Now()
		if due := s.table.Next().At; due != game.Never {
			s.after(time.Duration(due-s.NowMillis)*time.Millisecond, s.playDue)
		}
	}
}

func (s *session) after(wait time.Duration, work func()) {
	var timer *time.Timer
	timer = time.AfterFunc(wait, func() {
		s.bench.mutex.Lock()
		defer s.bench.mutex.Unlock()
		if s.timer == timer {
			s.change(work)
		}
	})
	s.timer = timer
}

// skipWhile skips for a while, and says whether there is more to skip.
func (s *session) skipWhile(wanted func() bool) (more bool) {
	for began, steps := time.Now(), 0; steps < stepsPerTick && time.Since(began) < busyFor; steps++ {
		if !wanted() || s.skip() != nil {
			return false
		}
	}
	return true
}

func (s *session) playDue() {
	s.skipWhile(func() bool { return s.clockMayRun() && s.table.Next().At <= s.NowMillis })
}

// skip makes the next thing that is due happen now.
func (s *session) skip() error {
	next := s.table.Next()
	if next.At == game.Never {
		return errors.New("no timer is running")
	}
	return s.play(next)
}

// skipAhead skips until it is a person's turn, or the game is over, or another command comes.
func (s *session) skipAhead() {
	s.hurrying = s.skipWhile(func() bool { return !s.table.AwaitsPerson() })
}
