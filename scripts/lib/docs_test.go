package lib_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// documented loads the first example under a heading of the library's page.
func documented(t *testing.T, heading string) *game.Rules {
	page, err := os.ReadFile("../../docs/library.md")
	if err != nil {
		t.Fatal(err)
	}
	_, source, _ := strings.Cut(string(page), "\n## "+heading)
	_, source, _ = strings.Cut(source, "```lua")
	source, _, _ = strings.Cut(source, "```")
	rules, err := game.Load(bundle.New("documented", map[string][]byte{game.MainFile: []byte(source)}), game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestTheManualsExampleRuns(t *testing.T) {
	block := playtest.Scenario{Inputs: []playtest.Move{{Seat: 2, Value: json.RawMessage("2")}}}
	if result := string(playtest.Run(documented(t, "Events"), block, game.DefaultLimits(), nil).Result); result != `{"life":9,"winners":[]}` {
		t.Errorf("result %s", result)
	}
}

func TestTheManualsBotWinsAWonGame(t *testing.T) {
	for seed := range int64(10) {
		bots := playtest.Scenario{Seed: seed, Bots: []int{1, 2}}
		if result := string(playtest.Run(documented(t, "Search"), bots, game.DefaultLimits(), nil).Result); result != `{"winners":[1]}` {
			t.Errorf("seed %d: result %s", seed, result)
		}
	}
}
