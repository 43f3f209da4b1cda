package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestLongATableSaysThatItsGameWentBack(t *testing.T) {
	needFull(t)
	t.Parallel()
	const said = "This game went back to an earlier point, and is unrated."
	b := browser.Start(t)
	server := halltest.Embed(t, "", patient)
	bo := server.Guest("Bo")
	address := server.URL + "/#/room/" + bo.OK("create", halltest.Object{"game": "gomoku"})["room_id"].(string)
	ann := onPhone(b, address, "Ann")
	ann.Press("I am ready")
	bo.Until("Ann to be ready", func() bool { return len(bo.Room.Seats) == 2 && bo.Room.Seats[1].Ready })
	bo.OK("start", nil)
	bo.AwaitState("playing")
	if err := server.Engine.Apply(hall.WentBack{GameID: bo.Room.GameID}); err != nil {
		t.Fatal(err)
	}
	ann.Await(".toast", "has gone back to an earlier point")
	look(ann, "went-back-notice")
	ann.Press("Dismiss")
	ann.AwaitGone(".toast", "")
	ann.Reload()
	ann.Await(".went-back", said)

	watcher := onPhone(b, address, "Cy")
	watcher.Press("Watch")
	watcher.Await(".went-back", said)
	watcher.Await(".board", "")
	watcher.InspectTable("went-back-watcher", false)
}
