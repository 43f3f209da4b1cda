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

func TestTheManualsExampleRuns(t *testing.T) {
	page, err := os.ReadFile("../../docs/library.md")
	if err != nil {
		t.Fatal(err)
	}
	_, source, _ := strings.Cut(string(page), "```lua")
	source, _, _ = strings.Cut(source, "```")
	rules, err := game.Load(bundle.New("shield", map[string][]byte{game.MainFile: []byte(source)}), game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	block := playtest.Scenario{Inputs: []playtest.Move{{Seat: 2, Value: json.RawMessage("2")}}}
	if result := string(playtest.Run(rules, block, game.DefaultLimits(), nil).Result); result != `{"life":9,"winners":[]}` {
		t.Errorf("result %s", result)
	}
}
