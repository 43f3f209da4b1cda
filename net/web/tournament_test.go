package web_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/wire"
)

// In highest each says a number, and the higher wins.
const highest = `return { title = "Highest", players = 2, daily = true, play = function(room)
	local a, b = unpack(room.players)
	local ask = { name = "number", prompt = "Say a number", choices = { 1, 2, 3, 4, 5 }, timeout = false }
	local said = room:ask_all(room.players, ask)
	return { winners = { said[a] > said[b] and a or b } }
end }`

func TestLongFivePhonesPlayALiveSwissThroughARestart(t *testing.T) {
	needFull(t)
	b := browser.Start(t)
	server := halltest.Start(t, "serve", halltest.Games(t, map[string]string{"highest/game.lua": highest}), "--round-break", "3s", "--no-show-after", "10m")
	olga := b.Stranger(server.URL + "/")
	olga.Show(tallPhone, false)
	olga.Press("New account")
	olga.Type("[name=name]", "Olga")
	olga.Type("[name=password]", "a long password\r")
	olga.Await(".tile", "Highest")
	olga.Photograph("tournament-hall")
	olga.Click("a", "Tournaments")
	olga.Press("New tournament")
	olga.Type("dialog [name=name]", "Spring <b>cup</b>")
	olga.Type("[name=rounds]", "3")
	look(olga, "tournament-new")
	olga.Press("Create tournament")
	olga.Await("h1", "Spring <b>cup</b>")
	link := inviteLink(olga)
	path := "/api/tournaments/" + link[strings.LastIndex(link, "/")+1:]

	names := []string{"Ann", "Bo", "Cy", "Di", "Ed"}
	phones := map[string]*browser.Tab{}
	for _, name := range names {
		phones[name] = onPhone(b, link, name)
		phones[name].Press("Enter the tournament")
		phones[name].Await(".overview", "You have entered")
	}
	phones["Ann"].Photograph("tournament-entered")
	olga.Await(".entrants", "Ed")
	look(olga, "tournament-open")
	olga.Press("Start now")

	for round := 1; round <= 3; round++ {
		var shown wire.Tournament
		halltest.Eventually(t, "the round is seated", func() bool {
			shown = server.Tournament(halltest.User{}, path)
			return shown.Round == round && shown.Tables[0].RoomID != ""
		})
		olga.Await(".heading", fmt.Sprintf("Round %d of 3", round))
		seats := slices.Concat(shown.Tables[0].Seats, shown.Tables[1].Seats)
		for i, seat := range seats {
			name := seat.User.Name
			phones[name].Await(".dock", "Say a number")
			switch {
			case round == 1 && i == 0:
				phones["Ed"].Await(".overview", "You have a bye")
				look(phones["Ed"], "tournament-bye")
				olga.Press("Watch")
				olga.Await(".table", "")
				olga.Photograph("tournament-watching")
				olga.Click("a", "Back to the tournament")
			case round == 2 && i == 3: // one table has finished, and one player has moved at the other
				server.Kill()
				for _, tab := range append([]*browser.Tab{olga}, slices.Collect(maps.Values(phones))...) {
					tab.Expect("ERR_")
					tab.Expect("WebSocket connection to")
					tab.Await(".connection", "Reconnecting")
				}
				server.Restart()
				for _, tab := range phones {
					tab.AwaitGone(".connection p", "")
				}
			}
			// The later a name, the higher its number, so Ed beats everyone.
			phones[name].Click(".dock button", fmt.Sprint(1+slices.Index(names, name)))
			phones[name].AwaitGone(".dock button", "5")
			if i == 1 {
				phones[name].Await(".outcome", "win")
				equal(t, "a rematch's being offered", phones[name].Has("button", "Rematch"), false)
				phones[name].Photograph("tournament-result")
				phones[name].Click("a", "Back to the tournament")
				phones[name].Await(".overview", "when all tables have finished")
				phones[name].Photograph("tournament-between")
			}
		}
	}

	olga.Await(".champion", "Ed wins the tournament")
	look(olga, "tournament-finished")
	standings := server.Tournament(halltest.User{}, path).Standings
	total := 0.0
	for i, standing := range standings {
		total += standing.Points
		olga.Await(fmt.Sprintf(".entrants li:nth-child(%d)", i+1), standing.User.Name)
	}
	equal(t, "the winner's points", standings[0].Points, 3)
	equal(t, "all points", total, 9)
	phones["Ed"].Go(link)
	phones["Ed"].Await(".overview", "You finished in place 1 of 5")
	phones["Ed"].Click("a", "Replay")
	phones["Ed"].Await(".table", "")
}

func TestLongAKnockoutsBracketFollowsItsGames(t *testing.T) {
	needFull(t)
	server := halltest.Embed(t, halltest.Games(t, map[string]string{"highest/game.lua": highest}), patient)
	organiser := server.SignUp("/api/register", halltest.Object{"name": "Olga", "password": "a long password"})
	var users []halltest.User
	for _, name := range []string{"Ann", "Bo", "Cy", "Bartholomew Montgomery-Smythe", "月光", "Fay"} {
		users = append(users, server.SignUp("/api/guest", halltest.Object{"name": name}))
	}
	path := server.Organise(organiser, halltest.Object{"game": "highest", "name": "Club cup", "format": "knockout", "turn_seconds": 86400}, users...)
	tab := onPhone(browser.Start(t), pageOf(server.Hall, path), "Gus")
	tab.Press("Enter the tournament")
	tab.Await(".overview", "You have entered")
	server.Direct(organiser, path+"/start", nil)
	table := server.Tournament(users[3], path).YourTable
	for i, user := range users[3:5] {
		c := server.Connect(user)
		c.OK("join", halltest.Object{"room_id": table.RoomID})
		c.Answer(2 - i)
	}
	tab.Await(".bracket [data-ending=played] [data-best]", "Bartholomew")
	look(tab, "tournament-bracket")
	tab.Click("a", "Hall")
	tab.Await("[aria-label='Your tournaments']", "Round 1 of 3")
	look(tab, "tournament-yours")
	tab.Click("a", "Tournaments")
	tab.Press("Under way")
	tab.Await(".tournaments", "Club cup")
	look(tab, "tournament-list")
	tab.Click("a", "Club cup")
	tab.Press("Withdraw")
	tab.Click("dialog button", "Withdraw")
	tab.Await(".overview", "You have withdrawn")
	tab.Leave(`localStorage.setItem("moonhall:language", "zh"); location.reload()`)
	tab.Await(".bracket", "半决赛")
	look(tab, "tournament-chinese")
}

func TestLongAKnockoutGoesOnWithoutANoShow(t *testing.T) {
	needFull(t)
	server := halltest.Embed(t, halltest.Games(t, map[string]string{"highest/game.lua": highest}), func(config *engine.Config, _ *server.Settings) {
		config.Tournaments.NoShowAfter = 20 * time.Second
	})
	organiser := server.SignUp("/api/register", halltest.Object{"name": "Olga", "password": "a long password"})
	path := server.Organise(organiser, halltest.Object{"game": "highest", "name": "Club cup", "format": "knockout"}, organiser)
	tab := onPhone(browser.Start(t), pageOf(server.Hall, path), "Ann")
	tab.Press("Enter the tournament")
	tab.Await(".overview", "You have entered")
	server.Direct(organiser, path+"/start", nil)
	tab.Await(".lineup", "Waiting for Olga")
	tab.Photograph("tournament-waiting")
	tab.Await(".champion", "Ann wins the tournament")
	tab.Await(".bracket", "Absent")
	look(tab, "tournament-walkover")
}

// pageOf gives the link of a tournament that has a path in the API.
func pageOf(hall halltest.Hall, path string) string {
	return hall.URL + strings.Replace(path, "/api/tournaments", "/#/tournament", 1)
}
