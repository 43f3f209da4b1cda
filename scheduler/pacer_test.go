package scheduler

import (
	"fmt"
	"testing"
	"time"
)

// openWithCommitWindow starts anew with the default window, and returns the player of each of some idle games.
func (f *fixture) openWithCommitWindow(t *testing.T, games int) (players []*screen) {
	f.Close()
	f.config.Timing.CommitWindow = DefaultTiming().CommitWindow
	f.Scheduler = New(f.config)
	rules := rulesOf(t, counting)
	for range games {
		players = append(players, f.open(rules, 1, 0).seats[0])
	}
	f.pass(time.Second)
	return players
}

func TestOnlyMovesOfManyGamesWaitToShareACommit(t *testing.T) {
	for _, c := range []struct {
		games      int
		pace       time.Duration
		wantShared bool
	}{{2, time.Millisecond, false}, {100, time.Millisecond, true}, {100, 3 * time.Millisecond, true}, {100, 20 * time.Millisecond, false}} {
		inBubble(t, func(f *fixture) {
			players := f.openWithCommitWindow(t, c.games)
			before := f.Stats()
			for move := range 100 {
				player := players[move%c.games]
				player.post(player.ask().ID, "1")
				f.pass(c.pace)
			}
			f.pass(time.Second)
			after := f.Stats()
			if commits := after.Commits - before.Commits; after.Steps-before.Steps != 100 || c.wantShared != (commits < 50) || !c.wantShared && commits != 100 {
				t.Errorf("%+v made %d steps in %d commits", c, after.Steps-before.Steps, commits)
			}
		})
	}
}

func TestOneClientThatPlaysManyGamesInTurnSeldomWaits(t *testing.T) {
	inBubble(t, func(f *fixture) {
		players := f.openWithCommitWindow(t, 100)
		waited := 0
		for _, player := range players {
			before := f.Stats().Commits
			player.post(player.ask().ID, "1")
			f.pass(time.Microsecond)
			if f.Stats().Commits == before {
				waited++
			}
			for f.Stats().Commits == before {
				f.pass(100 * time.Microsecond)
			}
		}
		if waited == 0 || waited > maxEmptyWaits {
			t.Errorf("%d moves of 100 waited", waited)
		}
	})
}

func TestLongTimersOfManyGamesShareCommitsAndKeepTheirGameTime(t *testing.T) {
	for _, c := range []struct {
		games      int
		seconds    float64
		wantShared bool
	}{{4, 2, false}, {200, 0.9, false}, {200, 2, true}} {
		inBubble(t, func(f *fixture) {
			f.config.Threads = 1
			f.openWithCommitWindow(t, 0)
			rules := rulesOf(t, fmt.Sprintf(`room:delay(%v) room.public.at = room:now() room:wait("never")`, c.seconds))
			var players []*screen
			for range c.games {
				players = append(players, f.open(rules, 1, 0).seats[0])
				f.pass(4 * time.Millisecond)
			}
			before := f.Stats()
			f.pass(time.Duration(c.seconds*1000+40) * time.Millisecond)
			after := f.Stats()
			if commits := int(after.Commits - before.Commits); int(after.Steps-before.Steps) != c.games || c.wantShared != (commits < c.games/2) {
				t.Errorf("%+v made %d steps in %d commits", c, after.Steps-before.Steps, commits)
			}
			f.pass(10 * time.Millisecond)
			for _, player := range players {
				player.expect("at", c.seconds)
			}
		})
	}
}
