package cluster_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/wire"
)

func TestThreeNodesAreOneServer(t *testing.T) {
	whole, _ := embedCluster(t, 3, nil)
	for name, test := range map[string]func(*testing.T, *rig){
		"games":          gamesCrossNodes,
		"the hall":       theHallCrossesNodes,
		"matchmaking":    thereIsOnePool,
		"one connection": theNewestConnectionWins,
		"bans":           bansAndLogoutsReachEveryNode,
		"closing rooms":  closedRoomsFreeTheirGames,
		"large frames":   framesMayExceedTheBusLimit,
	} {
		t.Run(name, func(t *testing.T) {
			r := *whole
			r.t, r.nodes = t, nil
			for _, node := range whole.nodes {
				r.nodes = append(r.nodes, &halltest.Process{Hall: halltest.Hall{T: t, URL: node.URL}})
			}
			test(t, &r)
		})
	}
	counts := []int{}
	for range 12 {
		whole.table(0, 1, nil)
	}
	for _, node := range whole.roster(whole.nodes[2]) {
		counts = append(counts, node.RoomCount)
	}
	if slices.Max(counts)-slices.Min(counts) > 1 {
		t.Errorf("the nodes have %v rooms", counts)
	}
}

func gamesCrossNodes(t *testing.T, r *rig) {
	for owner := range r.nodes {
		ann, bo := r.tableOn(owner, 1, 2, object{"moves": 2})
		for _, c := range []*halltest.Client{ann, bo} {
			same(t, "the state at the first step", c.Room.State, "playing")
			same(t, "the first step has its event", strings.Contains(c.Transcript(), `"dealt"`), true)
		}
		watcher := r.nodes[0].Guest("Watcher")
		watcher.OK("watch", object{"room_id": ann.Room.ID})
		ann.OK("chat", object{"text": "good luck"})
		same(t, "the chat", bo.Await("chat").Text, "good luck")
		watcher.Refused("forbidden", "chat", object{"text": "psst", "channel": "all"})
		bo.Refused("stale", "answer", object{"ask": ann.Ask().ID, "value": "mine"})
		ann.Refused("invalid", "answer", object{"ask": ann.Ask().ID, "value": 7})
		ann.Answer("one")
		awaitWord(watcher, "one")
		same(t, "the watcher's asks", len(watcher.Asks), 0)

		// Whoever sees the result may act on it, and whoever sees the state has the result.
		if _, err := bo.Post("answer", object{"ask": bo.Ask().ID, "value": "two"}); err != nil {
			t.Fatal(err)
		}
		bo.Until("the result", func() bool { return bo.Result != nil })
		bo.OK("rematch", nil)
		ann.AwaitState("finished")
		same(t, "the last word", ann.Public()["last"], "two")
		ann.OK("rematch", nil)
		bo.Until("the next game", func() bool { return bo.Public()["n"] == 0.0 })
		bo.Answer("again")
		awaitWord(watcher, "again")

		history := r.nodes[owner].HTTP("GET", "/api/users/"+ann.ID+"/history", ann.Token, nil).JSON["games"].([]any)
		replay := r.nodes[0].HTTP("GET", "/api/replays/"+history[0].(object)["id"].(string), ann.Token, nil)
		same(t, "the replay has the last word", strings.Contains(replay.Body, `"two"`), true)
		bo.OK("leave", nil)
		ann.Until("the rules hear of it", func() bool { return ann.Public()["left"] != nil })
	}
}

func theHallCrossesNodes(t *testing.T, r *rig) {
	ann, bo, cy := r.nodes[0].Guest("Ann"), r.nodes[1].Guest("Bo"), r.nodes[2].Guest("Cy")
	cy.OK("chat", object{"text": "anyone?"})
	same(t, "the hall's chat", bo.Await("chat").Text, "anyone?")
	bo.OK("rooms", object{"live": true})
	roomID := cy.OK("create", object{"game": "tally", "password": "sesame"})["room_id"].(string)
	bo.Until("the news", func() bool { return strings.Contains(bo.Transcript(), roomID) })
	same(t, "the API lists it", strings.Contains(r.nodes[1].HTTP("GET", "/api/rooms", "", nil).Body, roomID), true)
	ann.Refused("wrong_password", "join", object{"room_id": roomID})
	ann.OK("join", object{"room_id": roomID, "password": "sesame"})

	r.nodes[1].HTTP("POST", "/api/rename", ann.Token, object{"name": "Annie"})
	cy.Until("the new name", func() bool { return len(cy.Room.Seats) == 2 && cy.Room.Seats[1].Name == "Annie" })
	same(t, "an admin finds her", strings.Contains(r.nodes[2].HTTP("GET", "/api/admin/users?search="+ann.ID, r.admin, nil).Body, roomID), true)
	ann.Close()
	cy.Until("she is offline", func() bool { return !cy.Room.Seats[1].Online })
	r.nodes[2].HTTP("POST", "/api/admin/announce", r.admin, object{"text": "closing soon"})
	same(t, "the notice", bo.Await("notice").Text, "closing soon")
	r.nodes[1].HTTP("POST", "/api/admin/users/"+cy.ID+"/kick", r.admin, nil)
	cy.Await("left")
	same(t, "kicking again", r.nodes[1].HTTP("POST", "/api/admin/users/"+cy.ID+"/kick", r.admin, nil).Status, http.StatusConflict)
}

func thereIsOnePool(t *testing.T, r *rig) {
	ann, bo := r.nodes[1].Guest("Ann"), r.nodes[2].Guest("Bo")
	ann.OK("queue", object{"game": "tally"})
	bo.OK("queue", object{"game": "tally"})
	ann.AwaitState("playing")
	bo.AwaitState("playing")
	same(t, "the room", ann.Room.ID, bo.Room.ID)
}

func theNewestConnectionWins(t *testing.T, r *rig) {
	ann, bo := r.table(0, 1, nil)
	for _, node := range []int{2, 1, 0} {
		newer := r.nodes[node].Resume(ann.User)
		same(t, "the close code", ann.AwaitClose(), wire.CloseReplaced)
		ann = newer
	}
	same(t, "her seats", len(r.nodes[1].MyGames(ann.User).Games), 1)
	ann.Answer("still here")
	awaitWord(bo, "still here")
	same(t, "her seat is online", bo.Room.Seats[0].Online, true)
}

func bansAndLogoutsReachEveryNode(t *testing.T, r *rig) {
	ann, bo := r.table(1, 2, nil)
	r.nodes[2].HTTP("POST", "/api/admin/users/"+ann.ID+"/ban", r.admin, nil)
	same(t, "the close code", ann.AwaitClose(), wire.CloseBanned)
	bo.Until("a bot has her seat", func() bool { return bo.Room.Seats[0].Bot })
	r.nodes[0].Open().Refused("banned", "hello", object{"token": ann.Token})
	// The other tests' guests share her address, from which the ban keeps new ones out of chat.
	same(t, "the unban", r.nodes[1].HTTP("POST", "/api/admin/users/"+ann.ID+"/unban", r.admin, nil).Status/100, 2)
	r.nodes[1].HTTP("POST", "/api/logout", bo.Token, nil)
	same(t, "the close code", bo.AwaitClose(), wire.CloseBadToken)

	login := object{"name": "Cyril", "password": "the first password"}
	cy, elsewhere := r.nodes[0].SignUp("/api/register", login), r.nodes[1].Connect(r.nodes[1].SignUp("/api/login", login))
	r.nodes[2].HTTP("POST", "/api/password", cy.Token, object{"current": login["password"], "password": "the second password"})
	same(t, "the close code", elsewhere.AwaitClose(), wire.CloseBadToken)
}

func closedRoomsFreeTheirGames(t *testing.T, r *rig) {
	ann, _ := r.table(1, 2, nil)
	room := ann.Room
	r.nodes[2].HTTP("POST", "/api/admin/rooms/"+room.ID+"/close", r.admin, nil)
	ann.Await("left")
	halltest.Eventually(t, "the game is abandoned and released", func() bool {
		return scalar[bool](r, `SELECT state = 'abandoned' AND node IS NULL FROM games WHERE id = $1`, room.GameID)
	})
	for _, node := range r.roster(r.nodes[1]) {
		same(t, "a node lists it", slices.ContainsFunc(node.Rooms, func(listed wire.NodeRoom) bool { return listed.ID == room.ID }), false)
	}
}

func framesMayExceedTheBusLimit(t *testing.T, r *rig) {
	ann, bo := r.tableOn(0, 1, 2, nil)
	ann.OK("act", object{"name": "grow"})
	bo.Until("the large view", func() bool { return bo.Public()["large"] != nil })
	same(t, "it is whole", bo.Public()["large"] == strings.Repeat("0123456789", 150000), true)
}
