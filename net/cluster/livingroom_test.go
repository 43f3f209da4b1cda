package cluster_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestADisplayAndALatecomerOutlastTheHoldersDeath(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	r := newRig(t)
	halltest.Write(t, r.games+"/party/game.lua", halltest.PartyGame)
	r.start(2, shortLease)
	halltest.PlayInALivingRoom(t, func() halltest.Hall {
		holder := r.holder()
		other := r.nodes[1-holder]
		r.nodes[holder].Kill()
		halltest.Eventually(t, "the other node has the hall", func() bool { return !r.isMember(holder) && health(other).Status == 200 })
		return other.Hall
	}, r.nodes[0].Hall, r.nodes[1].Hall)
}
