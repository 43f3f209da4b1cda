package cluster_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestAUsersDataComesFromTheNodeThatIsLeft(t *testing.T) {
	if !*full {
		t.Skip("it needs -full")
	}
	t.Parallel()
	r := newRig(t)
	halltest.Write(t, r.games+"/words/game.lua", halltest.WordsGame)
	r.start(2, shortLease)
	halltest.DownloadData(t, func() halltest.Hall {
		holder := r.holder()
		r.nodes[holder].Kill()
		return r.nodes[1-holder].Hall
	}, r.nodes[0].Hall, r.nodes[1].Hall)
}
