package cluster_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestAnUndoCrossesNodesAndOutlivesItsOwner(t *testing.T) {
	t.Parallel()
	r := startCluster(t, 2, shortLease)
	edge := r.holder()
	ann, bo := r.tableOn(1-edge, edge, edge, object{"solo": true})
	for _, word := range []string{"one", "two", "three"} {
		say(t, ann, word)
	}
	ann.OK("undo", nil)
	awaitWord(ann, "two")

	r.nodes[1-edge].Kill()
	halltest.Eventually(t, "the new owner has taken a word back", func() bool { return ann.Request("undo", nil).Type == "ok" })
	awaitWord(bo, "one")
	bo.Refused("stale", "undo", nil)
}
