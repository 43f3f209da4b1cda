package lib_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// The release whose library was all Lua wrote these journals; never rewrite them. Each work was played
// with the least step-instructions that it then needed, and with one less.
func TestGamesThatWereStoredWithOtherInstructionCountsReplay(t *testing.T) {
	files, err := bundle.FromFolder("testdata/released")
	if err != nil {
		t.Fatal(err)
	}
	rules, err := game.Load(files, game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	lines, err := os.ReadFile("testdata/released.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(lines) {
		var stored struct {
			Work, State string
			Limit       int
			Entries     []byte
		}
		if err := json.Unmarshal(line, &stored); err != nil {
			t.Fatal(err)
		}
		t.Run(stored.Work+"/"+stored.State, func(t *testing.T) {
			limits := game.DefaultLimits()
			limits.StepInstructions = stored.Limit
			scenario := playtest.Scenario{Seed: 7, Bots: []int{1}, Options: fmt.Appendf(nil, `{"work":%q}`, stored.Work)}
			afresh, err := playtest.NewTable(rules, scenario, limits, nil)
			if err != nil {
				t.Fatal(err)
			}
			defer afresh.Close()
			if stored.State == fmt.Sprint(game.Finished) && afresh.Game.State() != game.Finished {
				t.Errorf("what then kept within the limit no longer does: %v", afresh.Game.Failure())
			}
			entries, err := journal.ParseEntries(stored.Entries)
			if err != nil {
				t.Fatal(err)
			}
			replayed, err := game.Replay(rules, game.Record{Header: afresh.Record.Header, Entries: entries}, game.Config{Limits: limits})
			if err != nil {
				t.Fatal(err)
			}
			defer replayed.Close()
			if state := fmt.Sprint(replayed.State()); state != stored.State {
				t.Errorf("it is now %s", state)
			}
		})
	}
}
