package terminal

import (
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestAWatcherSeesThatTheGameWentBack(t *testing.T) {
	server := halltest.Embed(t, "", nil)
	room := server.Table(2, halltest.Object{"game": "gomoku"})[0].Room
	if err := server.Engine.Apply(hall.WentBack{GameID: room.GameID}); err != nil {
		t.Fatal(err)
	}
	watcher := sit(t, server.URL, Config{Name: "Cy", Room: room.ID})
	watcher.choose("Watch")
	watcher.see("This game went back to an earlier point, and is unrated.")
	watcher.take(tea.WindowSizeMsg{Width: 44, Height: 24})
	watcher.see("This game went back", "unrated.", "Player A")
}
