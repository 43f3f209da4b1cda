package cluster_test

import (
	"slices"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/wire"
)

func TestLongABackEndAndABotOutlastTheHoldersDeath(t *testing.T) {
	if !*full {
		t.Skip("run with -full")
	}
	t.Parallel()
	r := newRig(t)
	halltest.Write(t, r.games+"/duel/game.lua", halltest.DuelGame)
	r.start(3, shortLease)
	holder := r.holder()
	others := slices.Delete([]int{0, 1, 2}, holder, holder+1)
	killHolder := func() halltest.Hall {
		r.nodes[holder].Kill()
		index := -1
		halltest.Eventually(t, "another node has the hall", func() bool {
			roster := r.roster(r.nodes[others[0]])
			index = slices.IndexFunc(others, func(i int) bool {
				return slices.ContainsFunc(roster, func(node wire.NodeStatus) bool { return node.Hall && node.Name == nodeName(i) })
			})
			return index >= 0 && health(r.nodes[others[0]]).Status == 200
		})
		holder = others[index]
		if len(others) > 1 {
			others = slices.Delete(others, index, index+1)
		}
		return r.nodes[others[0]].Hall
	}
	halltest.RunAStudio(t, r.data, killHolder, r.nodes[others[0]].Hall, r.nodes[others[1]].Hall)
	halltest.PlayManyTables(t, r.data, killHolder, false, r.nodes[others[0]].Hall)
}
