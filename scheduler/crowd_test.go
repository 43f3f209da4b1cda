package scheduler

import (
	"testing"
	"time"
)

func TestOnlyMovesOfManyGamesWaitToShareACommit(t *testing.T) {
	for games, wantShared := range map[int]bool{2: false, 100: true} {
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
				f.pass(time.Millisecond)
			}
			f.pass(time.Second)
			after := f.Stats()
			if commits := after.Commits - before.Commits; after.Steps-before.Steps != 100 || wantShared != (commits < 50) || !wantShared && commits != 100 {
				t.Errorf("%d games made %d steps in %d commits", games, after.Steps-before.Steps, commits)
			}
		})
	}
}
