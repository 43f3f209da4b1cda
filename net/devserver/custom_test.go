package devserver_test

import (
	"path/filepath"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestACustomWidgetIsReloadedWhenItsPageIsSaved(t *testing.T) {
	chromium, game := browser.Start(t), newTally(t)
	page := filepath.Join(game.folder, "assets", "dial.html")
	halltest.Write(t, page, `<p>Nothing yet</p>`)
	halltest.Write(t, filepath.Join(game.folder, "game.lua"), `return { players = 1, layout = { widgets = {
		{ type = "text", text = "Got {public.got}" }, { type = "custom", page = "dial.html", asks = { "turn" } },
	} }, play = function(room)
		room.public.got = room.players[1]:ask({ name = "turn", timeout = false, choices = { "left", "right" } })
		room.players[1]:ask({ name = "stop", timeout = false, choices = { "stop" } })
	end }`)
	tab := chromium.Tab(halltest.Start(t, "dev", game.folder, "--prefix", "/play").URL + "/workbench/")
	tab.Await(pane(1)+".custom iframe", "")

	halltest.Write(t, page, `<script>moonhall.watch(({ choices }) => choices[1] && moonhall.choose(choices[1]))</script>`)
	tab.Await(pane(0)+".stage", "Got right")
}
