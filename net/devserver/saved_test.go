package devserver_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestSetUpGivesASeatItsProgressAndTheNextGameGoesOn(t *testing.T) {
	chromium := browser.Start(t)
	games := halltest.Games(t, map[string]string{"climb/game.lua": `return { players = 1, saves = true, play = function(room)
		local p = room.players[1]
		p.saved.level = (p.saved.level or 0) + 1
		p:ask({ name = "go", choices = { "up" } })
	end }`})
	tab := chromium.Tab(halltest.Start(t, "dev", games).URL + "/workbench/")
	tab.Await(".scope.saved", "level = 1")
	tab.Press("Set up")
	tab.Type("[name=saved0]", "level 5")
	tab.Press("Start the game")
	tab.Await(".problem", "is not JSON")
	tab.Inspect("set-up-saved")
	tab.Type("[name=saved0]", `{"level": 5}`)
	tab.Press("Start the game")
	tab.Await(".scope.saved", "level = 6")
	tab.Press("Next game")
	tab.Await(".scope.saved", "level = 7")
	tab.Inspect("saved")
}
