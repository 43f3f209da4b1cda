package cluster_test

import (
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/cluster"
)

func TestSleepingRoomsKeepTheirTimeAndOutlastTheHolder(t *testing.T) {
	r, nodes := embedCluster(t, 2, func(_ *rig, c *engine.Config, _ *cluster.Settings) {
		c.Timing.SleepAfter, c.Timing.RecoveryGrace = 20*time.Millisecond, 100*time.Millisecond
	})
	holder := r.holder()
	edge := r.nodes[1-holder]
	ann, bo := edge.Guest("Ann"), edge.Guest("Bo")
	rooms := []any{daily(ann, bo, 4), daily(ann, bo, 4)}
	ann.OK("away", nil)
	bo.OK("away", nil)
	awaitAsleep := func() {
		halltest.Eventually(t, "both rooms sleep, with their games on the clock of a node", func() bool {
			return scalar[int](r, `SELECT count(*) FROM rooms JOIN games ON rooms.id = room_id JOIN nodes ON nodes.id = node WHERE wake_at IS NOT NULL`) == 2
		})
	}
	awaitAsleep()
	same(t, "closing the holder", nodes[holder].Close(), nil)
	bo.Await("games")
	awaitAsleep()
	left := func() time.Duration {
		return time.Duration(*edge.MyGames(ann.User).Games[1].RemainingMS) * time.Millisecond
	}
	before := left()
	same(t, "the time has gone on from where it was", before > 59*time.Minute && before <= time.Hour, true)
	halltest.Eventually(t, "the time runs", func() bool { return left() < before })
	for _, id := range rooms {
		ann.OK("join", object{"room_id": id})
		say(t, ann, "hello")
	}
	ann.OK("away", nil)
	awaitAsleep()
	for _, g := range edge.MyGames(bo.User).Games {
		same(t, "it is the other's turn", g.YourTurn, true)
	}
}
