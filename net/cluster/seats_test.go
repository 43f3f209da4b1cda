package cluster_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/cluster"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

func daily(host, other *halltest.Client, moves int) (roomID any) {
	roomID = host.OK("create", object{"game": "tally", "turn_seconds": 3600, "options": object{"moves": moves, "seconds": 5}})["room_id"]
	other.OK("join", object{"room_id": roomID})
	return roomID
}

func TestSeatsChatAndQueuesCrossNodesAndOutlastTheHolder(t *testing.T) {
	r, nodes := embedCluster(t, 3, nil)
	ann, bo, cy := r.nodes[1].Guest("Ann"), r.nodes[2].Guest("Bo"), r.nodes[0].Guest("Cy")
	rooms := []any{daily(ann, bo, 4), daily(ann, bo, 4), daily(ann, bo, 4)}
	halltest.Seat(object{"game": "tally"}, ann, bo)
	yourTurns := func(c *halltest.Client) (count int) {
		for _, g := range r.nodes[2].MyGames(c.User).Games {
			if g.YourTurn {
				count++
			}
		}
		return count
	}
	halltest.Eventually(t, "all four wait for her", func() bool { return yourTurns(ann) == 4 })
	bo.OK("away", nil)
	for _, id := range rooms {
		ann.OK("join", object{"room_id": id})
		ann.Answer("yours")
		ann.OK("chat", object{"text": fmt.Sprint("kept in ", id)})
	}
	bo.Await("my_games")
	cy.OK("queue", object{"game": "tally", "turn_seconds": 7200})

	same(t, "closing the holder", nodes[r.holder()].Close(), nil)
	bo.Await("games")
	halltest.Eventually(t, "three wait for him", func() bool { return yourTurns(bo) == 3 })
	for _, id := range rooms {
		bo.OK("join", object{"room_id": id})
		same(t, "the chat came back", strings.Contains(bo.Transcript(), fmt.Sprint("kept in ", id)), true)
		say(t, bo, "mine")
	}
	bo.OK("queue", object{"game": "tally", "turn_seconds": 7200})
	same(t, "the seats of one who queued before", len(r.nodes[1].MyGames(cy.User).Games), 1)
}

// Two users' games end on all nodes at once, with the users in both orders.
func TestStandingsCountGamesThatEndTogetherOnEveryNode(t *testing.T) {
	const games = 30
	r, nodes := embedCluster(t, 3, nil)
	halltest.Write(t, r.games+"/bell/game.lua", `return { players = 2, daily = true, play = function(room)
		room:wait("bell")
		return { winners = { room.players[1] } }
	end }`)
	people := []*halltest.Client{r.nodes[1].Guest("Ann"), r.nodes[2].Guest("Bo")}
	halltest.Eventually(t, "the game is loaded", func() bool {
		return !slices.ContainsFunc(nodes, func(n *cluster.Node) bool {
			return !slices.ContainsFunc(n.Front.Games(), func(g game.Info) bool { return g.ID == "bell" })
		})
	})
	var rooms []string
	for n := range games {
		id := people[n%2].OK("create", object{"game": "bell", "turn_seconds": 3600})["room_id"].(string)
		people[1-n%2].OK("join", object{"room_id": id})
		rooms = append(rooms, id)
	}
	rung := make(chan error, games)
	for _, id := range rooms {
		go func() { _, err := nodes[0].Wake(id, "bell", true); rung <- err }()
	}
	for range games {
		same(t, "ringing", <-rung, nil)
	}
	for _, p := range people {
		same(t, "wins", scalar[int](r, `SELECT wins FROM standings WHERE user_id = $1 AND losses = wins`, p.ID), games/2)
	}
	for _, node := range nodes {
		same(t, "failed commits", node.Stats().FailedCommits, 0)
	}
}

func TestTheNextHallActsOnWhatTheLastStoredAndNeverTold(t *testing.T) {
	r, nodes := embedCluster(t, 2, nil)
	holder := r.holder()
	edge := r.nodes[1-holder]
	banned, signedOut, noticed := edge.Guest("Ann"), edge.Guest("Bo"), edge.Guest("Cy")
	pair := edge.Table(2, object{"game": "tally"})
	scalar[bool](r, `UPDATE users SET banned = TRUE WHERE id = $1 RETURNING TRUE`, banned.ID)
	scalar[bool](r, `DELETE FROM tokens WHERE user_id = $1 RETURNING TRUE`, signedOut.ID)
	scalar[bool](r, `INSERT INTO inbox VALUES ($1, 'n', '{"type":"notice","text":"untold news"}', 9e15) RETURNING TRUE`, noticed.ID)
	scalar[bool](r, `INSERT INTO chat VALUES ($1, 'c', $2, $2, FALSE, '{"type":"chat","text":"untold line"}') RETURNING TRUE`, pair[0].Room.ID, pair[0].ID)

	same(t, "closing the holder", nodes[holder].Close(), nil)
	same(t, "the banned user's close", banned.AwaitClose(), wire.CloseBanned)
	same(t, "the signed-out user's close", signedOut.AwaitClose(), wire.CloseBadToken)
	noticed.Until("the notice", func() bool { return strings.Contains(noticed.Transcript(), "untold news") })
	pair[0].Until("the chat", func() bool { return strings.Contains(pair[0].Transcript(), "untold line") })
	pair[1].OK("rooms", nil)
}

func TestOffersRematchesAndBansAreToldOnEveryNode(t *testing.T) {
	skipIfShort(t)
	r := newRig(t)
	halltest.Write(t, r.games+"/truce/game.lua", `return { players = 2, daily = true, play = function(room)
		room:on("offer", function() room:on("accept", { offer = "Truce", players = { room.players[2] } }, function() room:finish({}) end) end)
		room:wait("ever")
	end }`)
	r.start(2, longLease)
	edge := r.nodes[1-r.holder()]
	ann, bo := r.nodes[r.holder()].Guest("Ann"), edge.Guest("Bo")
	room := object{"room_id": ann.OK("create", object{"game": "truce", "turn_seconds": 3600})["room_id"]}
	bo.OK("join", room)
	bo.OK("away", object{"unseen_ms": 60_000})
	ann.Until("the game", func() bool { return ann.Public() != nil })
	ann.OK("act", object{"name": "offer"})
	halltest.Eventually(t, "he has the offer", func() bool { return edge.MyGames(bo.User).Games[0].Offer == "Truce" })
	bo.OK("join", room)
	bo.OK("act", object{"name": "accept"})
	ann.AwaitState("finished")
	ann.OK("rematch", nil)
	same(t, "he is asked for a rematch", edge.MyGames(bo.User).Games[0].RematchOffered, true)
	bo.OK("rematch", nil)
	ann.AwaitState("playing")

	bo.Close()
	for _, deed := range []string{"ban", "unban"} {
		same(t, deed, edge.HTTP("POST", "/api/admin/users/"+bo.ID+"/"+deed, r.admin, nil).Status, 200)
	}
	ann.Until("the reason", func() bool { return strings.Contains(ann.Transcript(), "Bo was removed by an operator") })
	back := edge.Connect(bo.User)
	back.Until("the notice", func() bool { return strings.Contains(back.Transcript(), "forfeited your seat in a game of") })
}
