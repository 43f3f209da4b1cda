package cluster_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestAGameIsRevivedWhileTheNodesRun(t *testing.T) {
	r := startCluster(t, 2, longLease, "--checkpoint=200ms")
	other := 1 - r.holder()
	ann, bo := r.tableOn(other, 0, 1, object{"seconds": 60})
	say(t, ann, "one")
	awaitWord(bo, "one")
	cy, di := r.tableOn(other, 0, 1, object{"seconds": 60})
	say(t, cy, "one")
	gameID, closedID := ann.Room.GameID, cy.Room.GameID

	// The next owner takes them for games that crash servers.
	scalar[int](r, `UPDATE games SET attempts = 5 WHERE id IN ($1, $2) RETURNING attempts`, gameID, closedID)
	r.nodes[other].Stop()
	r.nodes[other].Restart()
	r.awaitWhole()
	players := []*halltest.Client{r.nodes[0].Connect(ann.User), r.nodes[1].Connect(bo.User)}
	for _, p := range players {
		p.AwaitState("failed")
	}

	if said, err := halltest.Run(t, "admin", "revive", gameID, "--data", r.data); err != nil || !strings.Contains(said, "in room "+ann.Room.ID+". It goes on now") {
		t.Fatal(said, err)
	}
	for _, p := range players {
		p.AwaitState("playing")
		awaitWord(p, "one")
		p.OK("chat", object{"text": "the hall hears of no old ending with this"})
	}
	for i, word := range []string{"two", "three", "four"} {
		say(t, players[(i+1)%2], word)
	}
	players[1].AwaitState("finished")
	same(t, "the outcomes", scalar[string](r, `SELECT string_agg(outcome, ' ' ORDER BY seat) FROM players WHERE game_id = $1`, gameID), "win loss")

	t.Log("a game whose room has closed gets a new one")
	for i, p := range []*halltest.Client{cy, di} {
		players[i] = r.nodes[i].Connect(p.User)
		players[i].AwaitState("failed")
		players[i].OK("leave", nil)
	}
	if said, err := halltest.Run(t, "admin", "revive", closedID, "--data", r.data); err != nil {
		t.Fatal(said, err)
	}
	players[1].Until("word of it", func() bool { return strings.Contains(players[1].Transcript(), `"kind":"revived"`) })
	players[1].OK("join", object{"room_id": scalar[string](r, `SELECT room_id FROM games WHERE id = $1`, closedID)})
	say(t, players[1], "two")
	awaitWord(players[1], "two")
}
