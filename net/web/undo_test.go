package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

const shop = `return { players = 2,
  seat_options = { { key = "side", choices = { "North", "South" } }, { key = "purse", number = { min = 1, max = 9 }, default = 3 } },
  check_seats = function(all) return all[1].options.side ~= all[2].options.side, "Take different sides." end,
  play = function(room)
    local p = room.players[1]
    while true do
      room.public.purse = "Purse " .. p.options.purse
      p.options.purse = p.options.purse - p:ask({ name = "buy", choices = { 1, 2 }, labels = { "Cheap", "Dear" }, undo = true })
    end
  end }`

func TestLongSeatsAreChosenAndAMoveIsTakenBack(t *testing.T) {
	needFull(t)
	t.Parallel()
	server := halltest.Start(t, "serve", halltest.Games(t, map[string]string{"shop/game.lua": shop}))
	tab := enter(browser.Start(t).Tab(server.URL+"/"), "Ada")
	newRoom(tab, "shop")
	tab.Press("Create room")
	tab.Press("Add a bot")
	tab.Type(`[aria-label="Side of Bot 1"]`, "South")
	tab.Await(`[aria-label="Side of Ada"]`, "North (auto)")
	tab.Type(`[aria-label="Side of Ada"]`, "South")
	tab.Await(".lineup footer", "Take different sides.")
	tab.Await(".lineup footer button:disabled", "Start")
	tab.Type(`[aria-label="Side of Bot 1"]`, "North")
	tab.Await(".lineup footer", "Everyone is ready.")
	tab.Press("Purse: 3")
	setOption(tab, "purse", "8\r")
	tab.Await(".lineup", "Purse: 8")
	tab.Press("Start")

	tab.Await(".stage", "Purse 8")
	equal(t, "whether there is anything to undo", tab.Has("button", "Undo"), false)
	tab.Press("Dear")
	tab.Await(".stage", "Purse 6")
	tab.Await("button", "Undo")
	tab.Inspect("undo")
	tab.Press("Undo")
	tab.Await(".stage", "Purse 8")
	tab.AwaitGone("button", "Undo")
}
