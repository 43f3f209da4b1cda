package cluster_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/cluster"
)

func TestAGameOfANewerRuntimeWaitsForANodeThatCanRunIt(t *testing.T) {
	t.Parallel()
	r, nodes := embedCluster(t, 2, func(r *rig, _ *engine.Config, settings *cluster.Settings) {
		if len(r.nodes) == 0 {
			settings.PoseAsOlderRelease()
		}
	})
	var ann, bo *halltest.Client
	for range 2 { // by load alone, each node would get one
		ann, bo = r.table(0, 0, object{"seconds": 600})
		same(t, "the owner", r.ownerOf(ann), 1)
	}
	ann.Answer("before")
	ask := bo.Ask().ID

	same(t, "closing the newer node", nodes[1].Close(), nil)
	r.nodes = r.nodes[:1]
	const paused = "this game is paused until the server is upgraded; nothing of it is lost"
	same(t, "what a player is told", bo.Await("notice").Text, paused)
	watcher := r.nodes[0].Guest("Cy")
	watcher.OK("watch", object{"room_id": bo.Room.ID})
	watcher.Until("a late watcher is told", func() bool { return strings.Contains(watcher.Transcript(), paused) })
	const stored = `SELECT concat_ws(' ', state, node, epoch, steps, attempts) FROM games WHERE id = $1`
	before := scalar[string](r, stored, bo.Room.GameID)
	_, err := nodes[0].Wake(bo.Room.ID, "bell", true)
	same(t, "a wake is refused", err != nil, true)
	same(t, "games that the holder gives to no node", nodes[0].RetryUnplaced(), 2)
	same(t, "the stored game", scalar[string](r, stored, bo.Room.GameID), before)
	same(t, "games with an owner", scalar[int](r, `SELECT count(node) FROM games`), 0)

	r.embed(1, func(_ *rig, _ *engine.Config, settings *cluster.Settings) { settings.NodeName = nodeName(1) })
	same(t, "the next owner", r.ownerOf(bo), 1)
	same(t, "the ask", bo.Ask().ID, ask)
	say(t, bo, "after")
	awaitWord(ann, "after")
}
