package workbench_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/moonhall/moonhall/engine/workbench"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/suite"
)

var exampleSeats = map[string]int{"gomoku": 2, "holdem": 6, "werewolf": 12, "duel": 2}

// playOut makes a few moves as people, and leaves the rest to bots.
func (d *desk) playOut() {
	seats := exampleSeats[d.id]
	d.must(command{Type: "pause"})
	d.must(command{Type: "set_level", Level: 1})
	d.must(command{Type: "restart", Seats: seats, Seed: new(int64(5))})
	for range 3 {
		d.fastForward()
		d.must(d.reply("bot", ""))
	}
	d.must(command{Type: "set_bots", Bots: slices.Repeat([]bool{true}, seats)})
	d.fastForward()
	equal(d.t, "the state", d.play().State, game.Finished)
}

func (d *desk) touch(b *bundle.Bundle, version int) {
	files := maps.Clone(b.Files)
	files[game.MainFile] = fmt.Appendf(nil, "%s\n-- %d", b.Files[game.MainFile], version)
	d.load(bundle.New(b.ID, files))
}

func TestSavedTestsOfTheExamplesPass(t *testing.T) {
	for id := range exampleSeats {
		t.Run(id, func(t *testing.T) {
			d, b := openExample(t, id)
			d.playOut()
			folder, last := fstest.MapFS{}, d.play().Last
			for name, content := range b.Files {
				folder[name] = &fstest.MapFile{Data: content}
			}
			save := func(step int) {
				d.must(command{Type: "seek", Step: step})
				folder[fmt.Sprint(len(folder), bundle.TestSuffix)] = &fstest.MapFile{Data: []byte(d.must(command{Type: "save_test"}).Download)}
			}
			save(0)
			save(last / 2)
			save(last)
			d.touch(b, 1)
			equal(t, "the steps after a reload", d.play().Last, last)
			save(last - 1)
			report, err := suite.Run(id, folder, d.config.Limits, "")
			if err != nil || len(report.Cases) != 4 {
				t.Fatalf("%d tests ran: %v", len(report.Cases), err)
			}
			for _, failed := range report.Failed() {
				t.Error(failed.Name, ": ", failed.Failure.Report())
			}
		})
	}
}

// story is the log of the stored game.
func (d *desk) story() (lines []string) {
	content, _ := os.ReadFile(filepath.Join(d.config.Folder, d.id+".jsonl"))
	_, exported, _ := strings.Cut(string(content), "\n")
	recording, err := playtest.ReadRecording(strings.NewReader(exported))
	if err != nil {
		d.t.Fatal(err)
	}
	rules, _ := game.Load(recording.Bundle, d.config.Limits)
	table, err := playtest.Resume(rules, recording.Record, game.Config{Limits: d.config.Limits}, func(g *game.Game, _ game.Output) {
		var step struct{ Log []string }
		_ = json.Unmarshal(g.Frame(game.Watcher), &step)
		lines = append(lines, step.Log...)
	})
	if err != nil {
		d.t.Fatal(err)
	}
	table.Close()
	return lines
}

func TestAnEditRewritesNoMoveOfAnExample(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ id, file, old, changed string }{
		{"duel", "packs/spells/init.lua", `"Fireball", kind = "spell", cost = 4`, `"Fireball", kind = "spell", cost = 0`},
		{"isles", "game.lua", "towns[#towns + 1], roads[town] = town,", "table.insert(towns, 1, town) roads[town] ="},
	} {
		d, b := openExample(t, c.id)
		d.Close()
		d.config.Limits = game.DefaultLimits() // the bots of isles think long
		d.bench = workbench.New(d.config)
		d.load(b)
		d.Tab = d.bench.Open(c.id)
		d.must(command{Type: "pause"})
		d.must(command{Type: "set_level", Level: 1})
		d.must(command{Type: "restart", Seed: new(int64(5))})
		d.must(command{Type: "set_bots", Bots: slices.Repeat([]bool{true}, len(d.play().Seats))})
		for range 20 {
			_, _ = d.Do(command{Type: "skip"}) // the game may be over
		}
		told := func() string { return fmt.Sprintln(d.story(), d.public("towns"), d.public("roads")) }
		positions := func() (all string) {
			for _, step := range d.play().Steps {
				all += step.Value
			}
			return all
		}
		story, before, files := told(), positions(), maps.Clone(b.Files)
		files[c.file] = []byte(strings.Replace(string(files[c.file]), c.old, c.changed, 1))
		d.load(bundle.New(b.ID, files))
		equal(t, "the story of "+c.id, told(), story)
		equal(t, "whether the edit moved any choice in "+c.id, positions() != before, true)
	}
}

func TestSavingATestOverwritesNothing(t *testing.T) {
	d, folder := open(t, adding), t.TempDir()
	for _, name := range []string{game.MainFile, "recorded_1_test.lua"} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("mine"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	d.config.Games = bundle.Dir(folder)
	d.restartProcess(adding)
	equal(t, "what was saved", *d.must(command{Type: "save_test"}), workbench.SavedTest{Path: filepath.Join(folder, "recorded_2_test.lua")})
	equal(t, "the same test again", d.must(command{Type: "save_test"}).Path, filepath.Join(folder, "recorded_2_test.lua"))
	kept, _ := os.ReadFile(filepath.Join(folder, "recorded_1_test.lua"))
	equal(t, "the first test", string(kept), "mine")
}

// BenchmarkReload times the way from changed files to the bytes for a tab, one
// step before the end of a whole game.
func BenchmarkReload(b *testing.B) {
	for _, id := range slices.Sorted(maps.Keys(exampleSeats)) {
		b.Run(id, func(b *testing.B) {
			d, files := openExample(b, id)
			d.playOut()
			d.must(command{Type: "seek", Step: d.play().Last - 1})
			for version := 0; b.Loop(); version++ {
				d.touch(files, version)
				if _, err := json.Marshal(d.State()); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(d.play().Last), "steps")
		})
	}
}

// BenchmarkReloadByLength shows how that grows with the game.
func BenchmarkReloadByLength(b *testing.B) {
	for _, moves := range []int{200, 2000} {
		b.Run(fmt.Sprint(moves), func(b *testing.B) {
			source := `return { players = 1, play = function(room)
			  for n = 1, 1e9 do room.public.total = n + room.players[1]:ask({ name = "n", choices = { 1 }, timeout = false }) end
			end }`
			d := open(b, source)
			for range moves {
				d.answer("1")
			}
			for version := 0; b.Loop(); version++ {
				d.save(fmt.Sprintf("%s\n-- %d", source, version))
				if _, err := json.Marshal(d.State()); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(d.play().Last), "steps")
		})
	}
}
