package workbench_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/moonhall/moonhall/engine/workbench"
	"github.com/moonhall/moonhall/scripts/game"
)

var histories = flag.Int("histories", 25, "how many random uses of the workbench to try")

// everything adds to rounds a pass, an undo, and choices that are tables.
var everything = strings.NewReplacer(
	`room:on("poke",`, `room:on("poke", { choices = { { name = "arm" }, { name = "leg", far = 1 }, { name = "rib" } } },`,
	"ipairs(room.players)", "ipairs({ room.players[1], unpack(room.players) })",
	"default = 2,", "default = 2, optional = true, undo = true,", "total = total + n", "n = n or 0 total = total + n",
).Replace(rounds)

var tableEdits = [][2]string{{`{ name = "arm" }, `, ""}, {`{ name = "arm" }`, `{ name = "toe" }, { name = "arm" }`}, {"far = 1", "far = 2"}}

// anyControl is a use of any control at all, which the bench may refuse.
func (d *desk) anyControl(random *rand.Rand) command {
	play := d.play()
	seat, bots := 1+random.IntN(len(play.Seats)), make([]bool, len(play.Seats))
	bots[seat-1] = random.IntN(2) == 0
	controls := []command{
		{Type: "act", Seat: seat, Name: "poke", Value: json.RawMessage(fmt.Sprint(1 + random.IntN(3)))}, {Type: "undo", Seat: play.Steps[play.Cursor].Seat},
		{Type: "seek", Step: random.IntN(play.Last + 1)}, {Type: "resume"}, {Type: "pause"}, {Type: "skip"}, {Type: "skip_ahead"},
		{Type: "wait_for_people", On: bots[seat-1]}, {Type: "set_bots", Bots: bots}, {Type: "set_level", Level: 1 + random.IntN(3)},
		{Type: "restart", Seed: new(random.Int64N(1000))}, {Type: "restart", Seed: &play.Seed},
		{Type: "restart", Seed: &play.Seed, Seats: 3, Options: json.RawMessage(`{"goal":9}`)},
		{Type: "save_test"}, {Type: "expand", Paths: []string{"room"}},
	}
	if len(play.Lines) > 0 {
		controls = append(controls, slices.Repeat([]command{{Type: "return", Line: play.Lines[random.IntN(len(play.Lines))].Number}}, 3)...)
	}
	if slices.ContainsFunc(play.Viewers, func(v workbench.Viewer) bool { return len(snapshotOf(v).Asks) > 0 }) {
		controls = append(controls, d.reply("answer", fmt.Sprint(1+random.IntN(9))), d.reply("bot", ""), d.reply("pass", ""), d.reply("timeout", ""))
	}
	if play.Steps[play.Cursor].Kind == game.Answer {
		controls = append(controls, controls[1], controls[1])
	}
	if slices.ContainsFunc(d.State().Problems, func(p workbench.Problem) bool { return p.Step != nil }) && random.IntN(2) == 0 {
		return command{Type: "go_to_error"}
	}
	return controls[random.IntN(len(controls))]
}

// sight is a game that the designer has had in front of them.
type sight struct {
	source, setup string
	moves         []string
}

func (d *desk) sight() sight {
	play := d.play()
	seen := sight{source: d.source, setup: fmt.Sprint(play.Seed, len(play.Seats))}
	for _, step := range play.Steps {
		switch {
		case step.Refused || step.Kind == game.Timer || step.Kind == game.Start:
		case step.Kind == game.Undo:
			seen.moves = seen.moves[:len(seen.moves)-1]
		default:
			seen.moves = append(seen.moves, fmt.Sprint(step.Seat, step.Name, step.Value))
		}
	}
	return seen
}

func (s sight) holds(other sight) bool {
	return s.setup == other.setup && len(s.moves) >= len(other.moves) && slices.Equal(s.moves[:len(other.moves)], other.moves)
}

// find goes back to the rules of a sight, and looks for it in every line.
func (d *desk) find(wanted sight) bool {
	found := func() bool {
		_, _ = d.Do(command{Type: "go_to_error"}) // a line that has gone on since may fail on those rules
		return d.sight().holds(wanted)
	}
	d.save(wanted.source)
	for _, line := range d.play().Lines {
		if found() {
			return true
		}
		_, _ = d.Do(command{Type: "return", Line: line.Number}) // it may have turned out to be part of another
	}
	return found()
}

func TestNoUseOfAnyControlLosesAGame(t *testing.T) {
	t.Parallel()
	used, allEdits := map[string]bool{}, slices.Concat(edits, tableEdits, slices.Repeat([][2]string{{"total + n", "total + (total > 4 and {} or n)"}}, 6))
	for seed := range uint64(*histories) {
		synctest.Test(t, func(t *testing.T) {
			random, d := rand.New(rand.NewPCG(seed, 2)), open(t, everything)
			d.must(command{Type: "restart", Seed: new(int64(seed))})
			var sights []sight
			var done []string
			for range 14 {
				for range random.IntN(4) * random.IntN(2) {
					d.wander(random)
				}
				if state := d.State(); state.Play.State != game.Failed && !slices.ContainsFunc(state.Problems, isAnError) {
					sights = append(sights, d.sight())
				}
				switch edit, roll := allEdits[random.IntN(len(allEdits))], random.IntN(12); {
				case roll < 3:
					d.save(strings.Replace(everything, edit[0], edit[1], 1))
					done = append(done, "edit "+edit[1])
				case roll == 3:
					d.restartProcess(d.source)
					done = append(done, "start dev again")
				default:
					c, before := d.anyControl(random), d.sight()
					_, err := d.Do(c)
					used[c.Type], done = used[c.Type] || err == nil, append(done, fmt.Sprint(c.Type, " ", c.Step+c.Line, " ", err))
					if c.Type == "undo" && err == nil { // a move that is taken back is not lost
						sights = slices.DeleteFunc(sights, func(s sight) bool { return s.setup == before.setup && len(s.moves) > len(d.sight().moves) })
					}
				}
			}
			for i, wanted := range sights {
				if !slices.ContainsFunc(sights[i+1:], func(later sight) bool { return later.holds(wanted) }) && !d.find(wanted) {
					t.Fatalf("seed %d: no line has %s %q after\n%s", seed, wanted.setup, wanted.moves, strings.Join(done, "\n"))
				}
			}
		})
	}
	source, _ := os.ReadFile("commands.go")
	controls := regexp.MustCompile(`"(\w+)"[,:]\s`).FindAllSubmatch(source[bytes.Index(source, []byte(") Do(")):], -1)
	for _, control := range controls {
		if !used[string(control[1])] {
			t.Errorf("%s was never used", control[1])
		}
	}
	equal(t, "the controls that were used, of those in commands.go", len(used), len(controls))
}

func isAnError(p workbench.Problem) bool {
	return p.Kind == workbench.ProblemLoad || p.Kind == workbench.ProblemReplay
}
