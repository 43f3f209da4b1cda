package cluster_test

import (
	"fmt"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/wire"
)

func TestAKnockoutOutlastsTheHoldersDeath(t *testing.T) {
	if !*full {
		t.Skip("it needs -full")
	}
	t.Parallel()
	r := startCluster(t, 2, shortLease, "--round-break=1ms", "--no-show-after=10m")
	holder := r.holder()
	edge := r.nodes[1-holder]
	organiser := edge.SignUp("/api/register", object{"name": "Olga", "password": "a long password"})
	var users []halltest.User
	clients := map[string]*halltest.Client{}
	for i := range 5 {
		c := edge.Guest(fmt.Sprint("Player ", i))
		users, clients[c.ID] = append(users, c.User), c
	}
	path := edge.Organise(organiser, object{"game": "tally", "name": "Cup", "format": "knockout", "options": object{"moves": 1}}, users...)
	same(t, "a stranger's start", edge.HTTP("POST", path+"/start", users[0].Token, nil).Status, 403)
	same(t, "the ban", edge.HTTP("POST", "/api/admin/users/"+users[4].ID+"/ban", r.admin, nil).Status, 200)
	same(t, "the entrants", edge.Tournament(organiser, path).Entrants, 4)
	// In tally the first seat wins.
	play := func(table wire.TournamentTable) (winner string) {
		c := clients[table.Seats[0].User.ID]
		c.Until("the table", func() bool { return c.Room.ID == table.RoomID && c.View != nil })
		say(t, c, "won")
		return c.ID
	}
	semiFinals := edge.Direct(organiser, path+"/start", nil).Tables
	finalists := map[string]bool{play(semiFinals[0]): true}
	r.nodes[holder].Kill()
	halltest.Eventually(t, "the other node has the hall", func() bool { return !r.isMember(holder) && health(edge).Status == 200 })
	finalists[play(semiFinals[1])] = true

	var shown wire.Tournament
	halltest.Eventually(t, "the final is seated", func() bool {
		shown = edge.Tournament(organiser, path)
		return shown.Round == 2 && shown.Tables[0].RoomID != ""
	})
	final := shown.Tables[0]
	same(t, "the winners meet", finalists[final.Seats[0].User.ID] && finalists[final.Seats[1].User.ID], true)
	winner := play(final)
	halltest.Eventually(t, "it has finished", func() bool {
		shown = edge.Tournament(organiser, path)
		return shown.State == wire.Finished
	})
	same(t, "the winner", shown.Standings[0].User.ID, winner)
	same(t, "the number of games", scalar[int](r, `SELECT count(*) FROM games`), 3)
	same(t, "a player's list", len(edge.HTTP("GET", "/api/tournaments?state=finished&game=tally&user="+winner, "", nil).JSON["tournaments"].([]any)), 1)
}
