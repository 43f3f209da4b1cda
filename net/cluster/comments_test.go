package cluster_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestCommentsAreTakenByAnyNode(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	r := newRig(t)
	halltest.Write(t, r.games+"/coin/game.lua", halltest.CommentedGame)
	r.start(2, shortLease)
	halltest.LeaveComments(t, r.data, func() halltest.Hall {
		other := 1 - r.holder()
		r.nodes[other].Kill()
		return r.nodes[1-other].Hall
	}, r.nodes[0].Hall, r.nodes[1].Hall)
}
