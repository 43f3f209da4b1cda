package halltest

import (
	"context"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/train"
)

// Digging is a game that asks only its bots, once. Its reason counts the gems of seat 2: a model
// finds all 8, and random play does so once in 390,625 games.
const Digging = `return { players = 2, play = function(room)
  local holes, gems = {}, {}
  for i = 1, 8 do holes[i] = { key = "hole" .. i, choices = { "sand", "clay", "gem", "rock", "mud" } } end
  for seat, p in ipairs(room.players) do
    gems[seat] = 0
    for _, found in pairs(p.bot and p:ask({ name = "dig", fields = holes }) or {}) do
      if found == "gem" then gems[seat] = gems[seat] + 1 end
    end
  end
  return {
    winners = { room.players[gems[1] > gems[2] and 1 or 2] }, reason = gems[2] .. " gems",
    score_sheet = { { label = "Gems", points = gems } },
  }
end }`

var diggingModel = sync.OnceValues(func() (string, error) {
	rules, err := game.Load(bundle.New("dig", map[string][]byte{game.MainFile: []byte(Digging)}), game.DefaultLimits())
	if err != nil {
		return "", err
	}
	model, _, err := train.Run(context.Background(), rules, train.Config{Games: 400, Limits: game.DefaultLimits()})
	if err != nil {
		return "", err
	}
	return string(model.Encode()), nil
})

// DiggingModel is the bot.model of Digging.
func DiggingModel(t testing.TB) string {
	t.Helper()
	file, err := diggingModel()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

// MeetALearntBot puts a model into the games' folder of running halls that serve Digging as dig, and plays it on each.
func MeetALearntBot(t *testing.T, folder string, halls ...Hall) {
	for i, hall := range halls {
		if hall.offersLevels() {
			t.Errorf("hall %d offers levels with no model", i)
		}
	}
	watcher := halls[0].Guest("Watcher")
	Write(t, filepath.Join(folder, "dig", bundle.ModelFile), DiggingModel(t))
	watcher.Await("games")
	for _, hall := range halls {
		Eventually(t, "the hall offers levels", hall.offersLevels)
	}
	for i, hall := range halls {
		host := hall.Guest("Host" + string(rune('A'+i)))
		host.OK("create", Object{"game": "dig"})
		host.OK("add_bot", Object{"level": 3})
		host.OK("start", nil)
		host.AwaitState("finished")
		if !strings.Contains(host.Transcript(), "8 gems") {
			t.Errorf("the bot did not find every gem:\n%s", host.Transcript())
		}
	}
}

func (h Hall) offersLevels() bool {
	return strings.Contains(h.HTTP("GET", "/api/games", "", nil).Body, `"bot_levels":true`)
}
