package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

// against seats a tab as the host of a game with a new guest, and starts it.
func against(tab *browser.Tab, hall halltest.Hall, game, name string) *halltest.Client {
	newRoom(tab, game)
	tab.Press("Create room")
	rival := hall.Guest(name)
	rival.OK("join", halltest.Object{"room_id": roomOf(tab)})
	rival.OK("ready", nil)
	tab.Press("Start")
	return rival
}

func TestLeaversRatingsAndRematches(t *testing.T) {
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	ada := onPhone(b, hall.URL, "Ada")
	bo := against(ada, hall.Hall, "gomoku", "Bo")
	place(ada, 8, 8)
	bo.Answer(halltest.Object{"x": 1, "y": 1})

	t.Log("leaving is warned of; the one who stays is told that they have won, and by how much")
	ada.Press("Leave")
	ada.Await("p", "Leaving counts as a loss, and can lower your rating.")
	look(ada, "leave-warning")
	ada.Press("Cancel")
	bo.OK("leave", nil)
	ada.Await(".outcome", "You win!Bo left the game.Your rating: +")
	equal(t, "whether a rematch is offered", ada.Has("button", "Rematch"), false)
	look(ada, "won-by-staying")

	t.Log("a finished game has navigation on a phone, and the leaderboard opens on a game with ratings")
	ada.Click("nav a", "Leaderboard")
	ada.Await(".leaders li:first-child", "Ada1 won · 0 lost1516Provisional")
	look(ada, "leaderboard-provisional")
	ada.Press("This month")
	ada.Await(".leaders li:first-child", "Ada1 won · 0 lost+16Provisional")
	look(ada, "leaderboard-month")
	ada.Click(".leaders a", "Ada")
	equal(t, "the graph", ada.Read(".graph", "ariaLabel"), "Rating, from 1500 to 1516")
	look(ada, "rating-graph")
	stranger := onPhone(b, hall.URL, "Eve")
	stranger.Press("Leaderboard")
	stranger.Await(".leaders li", "Ada")

	t.Log("a player whose partner goes is told so, and stays where they are")
	ada.Click("nav a", "Hall")
	cy := against(ada, hall.Hall, "gomoku", "Cy")
	place(ada, 8, 8)
	cy.OK("act", halltest.Object{"name": "resign"})
	ada.Press("Rematch")
	ada.Await(".outcome", "Waiting for Cy…")
	cy.OK("leave", nil)
	ada.Await(".outcome", "Cy has left, so there is no rematch.")
	look(ada, "rematch-partner-gone")
	equal(t, "the public rooms", len(hall.HTTP("GET", "/api/rooms", "", nil).JSON["rooms"].([]any)), 0)
}

func TestAReleasedPlayerIsFreeToGo(t *testing.T) {
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"relay/game.lua": `return { players = 2, play = function(room)
	  room.players[1]:release()
	  room.players[2]:ask({ name = "finish", choices = { "now" } })
	  return { winners = room.players }
	end }`}), patient)
	ada := onPhone(b, hall.URL, "Ada")
	bo := against(ada, hall.Hall, "relay", "Bo")
	ada.Await(".dock", "You are out, and free to go.")
	ada.Reload()
	ada.Await(".dock", "You are out, and free to go.")
	look(ada, "released")
	ada.Press("Leave")
	ada.Await("h1", "Choose a game")
	bo.Answer("now")
	bo.AwaitState("finished")
	halltest.Eventually(t, "the game is recorded", func() bool {
		games, _ := hall.HTTP("GET", "/api/users/"+bo.ID+"/history", bo.Token, nil).JSON["games"].([]any)
		return len(games) == 1
	})
	ada.Press("Profile")
	ada.Await(".rows li", "Won")
}
