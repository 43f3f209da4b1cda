package game_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

func TestRulesReadTheirOwnFiles(t *testing.T) {
	for call, want := range map[string]string{
		`moonhall.read("data/words.txt")`:                         `"moon\nhall\n"`,
		`moonhall.list("data")`:                                   `["words.txt"]`,
		`moonhall.list("packs")`:                                  `[]`,
		`moonhall.read("data/gone.txt")`:                          `game.lua:2: there is no file "data/gone.txt"`,
		`(function() while true do moonhall.list(".") end end)()`: "step-instructions",
	} {
		rules, err := game.Load(bundle.New("words", map[string][]byte{
			"data/words.txt": []byte("moon\nhall\n"),
			game.MainFile:    []byte("local moonhall = require('moonhall')\nreturn { players = 1, play = function() return { got = " + call + " } end }"),
		}), game.DefaultLimits())
		if err != nil {
			t.Fatal(err)
		}
		outcome := playtest.Run(rules, playtest.Scenario{}, game.DefaultLimits(), nil)
		got := string(outcome.Result)
		if outcome.Error != nil {
			got = *outcome.Error
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gave %s, want %s", call, got, want)
		}
	}
}
