package cluster_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/services"
)

func TestModerationAndAFailedWriteOnANodeWithoutTheHall(t *testing.T) {
	skipIfShort(t)
	r := newRig(t)
	halltest.Write(t, r.games+"/trio/game.lua", `return { players = 3, check_seats = function() return true end, play = function(room) room:wait("ever") end }`)
	r.start(2, longLease)
	edge := 1 - r.holder()
	node := r.nodes[edge]
	post := func(path string) {
		t.Helper()
		same(t, path, node.HTTP("POST", "/api/admin/"+path, r.admin, nil).Status, 200)
	}
	get := func(path string) string { return node.HTTP("GET", path, r.admin, nil).Body }
	ann, bo := r.table(edge, edge, nil)
	say(t, ann, "one")

	services.Exec(t, r.data, `ALTER TABLE rooms ADD CHECK (document::text NOT LIKE '%poison%')`)
	bo.OK("away", nil)
	bo.Refused("internal", "create", object{"game": "tally", "name": "poison"})
	halltest.Eventually(t, "the hall resumes", func() bool { return bo.Request("join", object{"room_id": ann.Room.ID}).Type == "ok" })
	say(t, bo, "two")

	post("users/" + bo.ID + "/delete")
	ann.AwaitState("finished")
	for _, text := range []string{get("/api/replays/" + ann.Room.GameID), get("/api/admin/games"), node.Resume(ann.User).Transcript()} {
		if strings.Contains(text, `"Bo`) || !strings.Contains(text, "Deleted player left the game") {
			t.Error(text)
		}
	}
	same(t, "the win is rated", strings.Contains(get("/api/users/"+ann.ID), `"rating":1516`), true)
	post("users/" + bo.ID + "/void")
	same(t, "standings", scalar[int](r, `SELECT count(*) FROM standings`), 0)

	players := node.Table(3, object{"game": "trio"})
	players[1].OK("leave", nil)
	post("rooms/" + players[0].Room.ID + "/close")
	halltest.Eventually(t, "the leaver's loss", func() bool { return strings.Contains(get("/api/users/"+players[1].ID), `"losses":1`) })
}
