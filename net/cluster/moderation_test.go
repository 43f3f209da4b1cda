package cluster_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestModerationOutlastsTheHoldersDeath(t *testing.T) {
	if !*full {
		t.Skip("run with -full")
	}
	t.Parallel()
	r := startCluster(t, 2, shortLease)
	halltest.Moderate(t, r.data, func() halltest.Hall {
		holder := r.holder()
		other := r.nodes[1-holder]
		r.nodes[holder].Kill()
		halltest.Eventually(t, "the other node has the hall", func() bool { return !r.isMember(holder) && health(other).Status == 200 })
		return other.Hall
	}, r.nodes[0].Hall, r.nodes[1].Hall)
}
