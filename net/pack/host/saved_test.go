package host_test

import (
	"strings"
	"testing"
	"testing/synctest"
)

func TestProgressOutlastsARematchAVisitAndAnUpdate(t *testing.T) {
	saving := func(reason string) map[string]string {
		files := counting(reason)
		files["game.lua"] = strings.Replace(files["game.lua"], "play = function(room)", `saves = true, play = function(room)
			for _, p in ipairs(room.players) do
				p.saved.games = (p.saved.games or 0) + 1
				room.public[p.bot and "bot" or "person"] = p.saved.games
			end`, 1)
		return files
	}
	synctest.Test(t, func(t *testing.T) {
		b := &browser{values: map[string][]byte{}}
		tab := b.visit(t, saving("Old"))
		defer func() { tab.Close() }()
		tab.startWithABot()
		for games := 1.0; games <= 3; games++ {
			if public := tab.Public(); public["person"] != games || public["bot"] != 1.0 {
				t.Fatalf("game %v shows %v", games, public)
			}
			tab.finish()
			if games == 2 {
				tab.Close()
				tab = b.visit(t, saving("New"))
			}
			tab.send(`{"type":"rematch"}`)
		}
	})
}
