package tests

import (
	"database/sql"
	"maps"
	"os/exec"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

// studioFixture is what a back end has stored: its key, its users, a finished match and a running one.
type studioFixture struct {
	Key                       string
	Player, Bot               halltest.User
	FinishedRoom, RunningRoom string
	// SleepingRoom is a daily match that only the store keeps.
	SleepingRoom string
}

const campaign = `return { title = "Campaign", players = 2, daily = true, saves = true, play = function(room)
  local p = room.players[1]
  p.private.wins = p.saved.wins or 0
  p:ask({ name = "go", choices = { "on" }, timeout = false })
  p.saved.wins = p.private.wins + 1
  return { winners = { p } }
end }`

func (f *studioFixture) call(server *halltest.Process, path string, body object) object {
	server.T.Helper()
	response := server.HTTP("POST", "/api/service/"+path, f.Key, body)
	if response.Status != 200 {
		server.T.Fatal(response.Body)
	}
	return response.JSON
}

func (f *studioFixture) signIn(server *halltest.Process, body object) halltest.User {
	grant := f.call(server, "users", body)
	user := grant["user"].(object)
	return halltest.User{ID: user["id"].(string), Name: user["name"].(string), Token: grant["token"].(string)}
}

func (f *studioFixture) match(server *halltest.Process, key string, more object) string {
	plan := object{"key": key, "game": "campaign", "users": []string{f.Player.ID, f.Bot.ID}, "wait_seconds": 0}
	maps.Copy(plan, more)
	return f.call(server, "matches", plan)["room_id"].(string)
}

// enter returns the player at a room's table, who must have won so often before.
func (f *studioFixture) enter(server *halltest.Process, roomID string, wins float64) *halltest.Client {
	c := server.Connect(f.Player)
	c.OK("join", object{"room_id": roomID})
	c.Until("the table", func() bool { return c.Room.ID == roomID && len(c.Asks) > 0 })
	if got := c.View["private"].(object)["1"].(object)["wins"]; got != wins {
		server.T.Errorf("the player has %v wins, not %v", got, wins)
	}
	return c
}

// serveCampaign has a webhook that is down, so that its events stay in the store.
func serveCampaign(t *testing.T, data string) *halltest.Process {
	return halltest.Start(t, "serve", halltest.Games(t, map[string]string{"campaign/game.lua": campaign}), "--data", data, "--token-lifetime", "2000000h",
		"--sleep-after", "20ms", "--recovery-grace", "100ms",
		"--webhook", "http://"+halltest.FreeAddr(t), "--webhook-secret", "whsec_"+strings.Repeat("A", 32))
}

func sleepingSeats(t *testing.T, data string) (count int) {
	db, err := sql.Open("sqlite", "file:"+data+"?mode=ro")
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	_ = db.QueryRow(`SELECT count(*) FROM sleeping_seats`).Scan(&count) // it is asked again if the file is busy
	return count
}

func writeStudioFixture(t *testing.T, data string) *studioFixture {
	key, err := exec.Command(halltest.Binary(t), "admin", "key", "backend", "--data", data).Output()
	if err != nil {
		t.Fatal(err)
	}
	server, f := serveCampaign(t, data), &studioFixture{Key: strings.TrimSpace(string(key))}
	defer server.Stop()
	f.Player = f.signIn(server, object{"subject": "player", "name": "campaigner"})
	f.Bot = f.signIn(server, object{"subject": "program", "name": "program", "bot": true})
	f.FinishedRoom = f.match(server, "first", nil)
	player := f.enter(server, f.FinishedRoom, 0)
	player.Answer("on")
	player.AwaitState("finished")
	server.HTTP("GET", "/api/service/results", f.Key, nil) // which numbers the feed
	f.SleepingRoom = f.match(server, "daily", object{"turn_seconds": 1209600, "private": true})
	halltest.Eventually(t, "the daily room sleeps", func() bool { return sleepingSeats(t, data) == 2 })
	f.RunningRoom = f.match(server, "second", nil)
	f.enter(server, f.RunningRoom, 1)
	return f
}

func (f *studioFixture) check(t *testing.T, data string) {
	server := serveCampaign(t, data)
	defer server.Stop()
	if f.signIn(server, object{"subject": "player"}).ID != f.Player.ID || f.match(server, "first", nil) != f.FinishedRoom {
		t.Error("a subject or a match's key has lost its meaning")
	}
	if feed := server.HTTP("GET", "/api/service/results", f.Key, nil).Body; !strings.Contains(feed, `"key":"first"`) || !strings.Contains(feed, `"bot":true`) {
		t.Error(feed)
	}
	f.enter(server, f.SleepingRoom, 1)
	player := f.enter(server, f.RunningRoom, 1)
	player.Answer("on")
	player.AwaitState("finished")
	f.enter(server, f.match(server, "third", nil), 2)
}
