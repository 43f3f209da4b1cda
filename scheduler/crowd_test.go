package scheduler

import (
	"testing"
	"time"
)

func TestOnlyMovesOfManyGamesWaitToShareACommit(t *testing.T) {
	for _, c := range []struct {
		games      int
		pace       time.Duration
		wantShared bool
	}{{2, time.Millisecond, false}, {100, time.Millisecond, true}, {100, 3 * time.Millisecond, true}, {100, 20 * time.Millisecond, false}} {
		games, wantShared := c.games, c.wantShared
		inBubble(t, func(f *fixture) {
			f.Close()
			f.config.Timing.CommitWindow = DefaultTiming().CommitWindow
			f.Scheduler = New(f.config)
			rules := rulesOf(t, counting)
			var players []*screen
			for range games {
				players = append(players, f.open(rules, 1, 0).seats[0])
			}
			f.pass(time.Second)
			before := f.Stats()
			for move := range 100 {
				player := players[move%games]
				player.post(player.ask().ID, "1")
				f.pass(c.pace)
			}
			f.pass(time.Second)
			after := f.Stats()
			if commits := after.Commits - before.Commits; after.Steps-before.Steps != 100 || wantShared != (commits < 50) || !wantShared && commits != 100 {
				t.Errorf("%+v made %d steps in %d commits", c, after.Steps-before.Steps, commits)
			}
		})
	}
}

func TestOneClientThatPlaysManyGamesInTurnSeldomWaits(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.Close()
		f.config.Timing.CommitWindow = DefaultTiming().CommitWindow
		f.Scheduler = New(f.config)
		rules := rulesOf(t, counting)
		var players []*screen
		for range 100 {
			players = append(players, f.open(rules, 1, 0).seats[0])
		}
		f.pass(time.Second)
		waited := 0
		for _, player := range players {
			before := f.Stats().Commits
			player.post(player.ask().ID, "1")
			if f.pass(time.Microsecond); f.Stats().Commits == before {
				waited++
			}
			for f.Stats().Commits == before {
				f.pass(100 * time.Microsecond)
			}
		}
		if waited == 0 || waited > maxFruitless {
			t.Errorf("%d moves of 100 waited", waited)
		}
	})
}
