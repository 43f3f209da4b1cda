package lib_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// prelude is one line, so that a script's first line is line 1 of game.lua.
const prelude = `local events, lists, turns = require("moonhall.events"), require("moonhall.lists"), require("moonhall.turns") ` +
	`local decks, votes, clocks = require("moonhall.decks"), require("moonhall.votes"), require("moonhall.clocks") ` +
	`return { players = 4, play = function(room) local a, b, c, d = unpack(room.players) ` +
	`local function note(...) for i = 1, select("#", ...) do print((select(i, ...))) end end ` +
	`local function noting(word) return function() note(word) end end ` +
	`local function pause(p) return p:ask({ name = "pause", choices = { "go" } }) end `

// script is the body of a four-player game, and what it should do.
type script struct {
	name, lua string
	// inputs are those of a scenario, without the brackets.
	inputs string
	// notes is what it passes to note, joined by spaces.
	notes string
	// failure is part of the error that ends it, if one should.
	failure string
}

func runScripts(t *testing.T, scripts []script) {
	for _, s := range scripts {
		t.Run(s.name, func(t *testing.T) {
			notes, g := s.play(t)
			if notes != s.notes {
				t.Errorf("noted %q\n want %q", notes, s.notes)
			}
			switch failure := g.Failure(); {
			case s.failure == "" && g.State() != game.Finished:
				t.Errorf("the game is %s, with asks %v and failure %v", g.State(), g.Asks(), failure)
			case s.failure != "" && (failure == nil || !strings.Contains(failure.Report(), s.failure)):
				t.Errorf("failure %v, want one with %q", failure, s.failure)
			}
		})
	}
}

func (s script) play(t *testing.T) (string, *game.Game) {
	t.Helper()
	source := prelude + strings.TrimLeft(s.lua, "\n") + "\nend }"
	rules, err := game.Load(bundle.New("test", map[string][]byte{game.MainFile: []byte(source)}), game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	var moves []playtest.Move
	if err := json.Unmarshal(fmt.Appendf(nil, "[%s]", s.inputs), &moves); err != nil {
		t.Fatal(err)
	}
	var notes []string
	table, err := playtest.NewTable(rules, playtest.Scenario{}, game.DefaultLimits(), func(_ *game.Game, out game.Output) {
		notes = append(notes, out.Printed...)
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(table.Close)
	for i, move := range moves {
		if refusal := table.Play(move); refusal != nil {
			t.Fatalf("input %d: %v (failure: %v)", i, refusal, table.Game.Failure())
		}
	}
	replayed, err := game.Replay(rules, table.Record, game.Config{Limits: game.DefaultLimits()})
	if err != nil {
		t.Fatal(err)
	}
	replayed.Close()
	return strings.Join(notes, " "), table.Game
}
