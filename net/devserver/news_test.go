package devserver_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestTheBenchNamesChoicesAndDropsOldNews(t *testing.T) {
	chromium, game := browser.Start(t), newTally(t)
	game.edit("choices = { 1, 2, 3 } })", `choices = { 1, 2, 3 }, labels = { "Low", "Middle", "High" } }) room:log("Picked " .. number)`)
	game.edit("local scores = {}", `local scores = {} room:log("Welcome")`)
	tab := chromium.Tab(halltest.Start(t, "dev", game.folder).URL + "/workbench/")
	tab.Click(pane(1)+".choices button", "Middle")
	tab.Await(".steps .what", `pick "Middle"`)
	tab.Await(pane(2)+".unread", "1")
	tab.Press("New seed")
	tab.Await(".position", "Step 0 of 0")
	tab.AwaitGone(".unread", "")

	game.edit("return number end", "return number * 10 end")
	tab.Await(".news", "The rules were reloaded.")
	game.edit("number * 10 end", "number * end")
	tab.Await("[data-kind=load]", "")
	if tab.Has(".news", "") {
		t.Error("rules that do not load are said to be reloaded")
	}
}
