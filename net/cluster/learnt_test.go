package cluster_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestALearntBotPlaysOnEveryNode(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	r := newRig(t)
	halltest.Write(t, r.games+"/dig/game.lua", halltest.Digging)
	r.start(2, shortLease)
	halltest.MeetALearntBot(t, r.games, r.nodes[0].Hall, r.nodes[1].Hall)
}
