package workbench_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/moonhall/moonhall/engine/workbench"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

// picture is all that a designer sees of the game, but for the ids of its asks.
func (d *desk) picture() string {
	play := d.play()
	text, _ := json.MarshalIndent(play, "", " ")
	lines := slices.DeleteFunc(strings.Split(string(text), "\n"), func(line string) bool { return strings.Contains(line, `"id":`) })
	return strings.Join(lines, "\n")
}

func (d *desk) wantLines(lastSteps ...int) {
	d.t.Helper()
	var got []int
	for _, line := range d.play().Lines {
		got = append(got, line.Last.Number)
	}
	if !slices.Equal(got, lastSteps) {
		d.t.Fatalf("the other lines end at %v, want %v", got, lastSteps)
	}
}

func (d *desk) returnToNewestLine() {
	d.t.Helper()
	d.must(command{Type: "return", Line: d.play().Lines[0].Number})
}

// rounds has options, delays, a race with a timer, timeouts, an action and a bot.
const rounds = `return { players = { min = 2, max = 3 },
  options = { { key = "goal", number = { min = 1, max = 999 }, default = 100 } },
  seat_options = { { key = "team", choices = { "red", "blue" } } },
  play = function(room)
    local total = 0
    room.public.goal = room.options.goal
    room:on("poke", function() room.public.pokes = (room.public.pokes or 0) + 1 end)
    while true do
      room:delay(5)
      room.public.luck = math.random(99)
      room:first(function() room:delay(20) end, function()
        for _, p in ipairs(room.players) do
          local n = p:ask({ name = "n", number = { min = 1, max = 9 }, timeout = 15, default = 2,
            validate = function(n) return n ~= 7, "not seven" end, bot = function() return 8 end })
          total = total + n
          room.public.total = total
        end
      end)
    end
  end }`

var edits = [][2]string{
	{"max = 999", "max = 500"}, {`key = "goal"`, `key = "aim"`}, {"max = 9 }", "max = 4 }"}, {"n ~= 7", "n ~= 3"},
	{"delay(5)", "delay(30)"}, {"delay(5)", "delay(1)"}, {"delay(20)", "delay(2)"}, {"delay(20)", "delay(90)"},
	{"room:delay(5)", ""}, {"room:delay(5)", "room:delay(5) room:delay(40)"}, {`name = "n"`, `name = "m"`}, {`"poke"`, `"prod"`},
	{"total + n", "total + 2 * n"}, {"total + n", "total + (total > 12 and {} or n)"}, {"total + n", "total + + n"},
	{"while true", "while total < 9"}, {"min = 2, max = 3", "min = 3, max = 3"}, {"default = 2", "default = 1"},
	{`"blue"`, `"green"`}, {`key = "team"`, `key = "side"`}, {"return 8", "return 1"}, {"timeout = 15", "timeout = 3"}, {"local total = 0", "error('at once')"},
}

// wander does something that a designer might, which the rules may refuse.
func (d *desk) wander(random *rand.Rand) {
	c := command{Type: "skip"}
	asked := slices.ContainsFunc(d.play().Viewers, func(v workbench.Viewer) bool { return len(snapshotOf(v).Asks) > 0 })
	switch roll := random.IntN(10); {
	case roll == 0:
		c = command{Type: "act", Seat: 1, Name: "poke"}
	case roll == 1 && asked:
		c = d.reply("bot", "")
	case roll < 7 && asked:
		c = d.reply("answer", fmt.Sprint(1+random.IntN(9)))
	}
	_, _ = d.Do(c)
}

func TestAnyEditsAndTheirUndosGiveBackTheSameGame(t *testing.T) {
	for seed := range uint64(60) {
		synctest.Test(t, func(t *testing.T) {
			random, d := rand.New(rand.NewPCG(seed, 0)), open(t, rounds)
			d.must(command{Type: "pause"})
			d.must(command{Type: "restart", Seed: new(int64(seed)), Options: json.RawMessage(`{"goal":700}`)})
			for range 5 + random.IntN(25) {
				d.wander(random)
			}
			if seed%3 == 0 {
				d.must(command{Type: "seek", Step: random.IntN(d.play().Last + 1)})
			}
			var sources, pictures []string
			for range 1 + random.IntN(4) {
				sources, pictures = append(sources, d.source), append(pictures, d.picture())
				edit := edits[random.IntN(len(edits))]
				d.save(strings.Replace(d.source, edit[0], edit[1], 1))
				switch random.IntN(4) {
				case 0:
					_, _ = d.Do(command{Type: "go_to_error"})
				case 1:
					d.restartProcess(d.source)
				}
			}
			for _, source := range slices.Backward(sources) {
				d.save(source)
			}
			if got := d.picture(); got != pictures[0] {
				t.Fatalf("seed %d: after the undos\n%s\nbefore the edits\n%s", seed, got, pictures[0])
			}
		})
	}
}

func TestPlayBetweenAnEditAndItsUndoLosesNoLine(t *testing.T) {
	for seed := range uint64(2 * len(edits)) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random, d := rand.New(rand.NewPCG(seed, 1)), open(t, rounds)
			d.must(command{Type: "pause"})
			d.must(command{Type: "restart", Seed: new(int64(seed)), Options: json.RawMessage(`{"goal":700}`)})
			for range 20 {
				d.wander(random)
			}
			before, edit := d.play(), edits[int(seed)%len(edits)]
			d.edit(edit[0], edit[1])
			for range random.IntN(6) {
				d.wander(random)
			}
			d.save(rounds)
			begins := func() bool {
				play := d.play()
				return string(play.Options) == string(before.Options) && play.Last >= before.Last && slices.Equal(play.Steps[:before.Last+1], before.Steps)
			}
			for _, line := range d.play().Lines {
				if !begins() {
					d.must(command{Type: "return", Line: line.Number})
				}
			}
			if !begins() {
				t.Fatalf("seed %d, with %q for %q: no line begins with\n%+v\n%s", seed, edit[1], edit[0], before.Steps, d.picture())
			}
		})
	}
}

func TestALongerDelayAndItsUndoKeepABotGame(t *testing.T) {
	d, b := openExample(t, "werewolf")
	d.playOut()
	before, files := d.picture(), maps.Clone(b.Files)
	last := d.play().Last
	for _, delay := range []string{"room:delay(30)", "room:delay(5) "} {
		files[game.MainFile] = []byte(strings.Replace(string(b.Files[game.MainFile]), "room:delay(5)", delay, 1))
		d.load(bundle.New(b.ID, maps.Clone(files)))
		equal(t, "the steps with "+delay, d.play().Last, last)
	}
	d.load(b)
	equal(t, "the game", d.picture(), before)
}

func TestAShorterDelayPullsTheLaterStepsForward(t *testing.T) {
	d := open(t, strings.Replace(rounds, "delay(5)", "delay(300)", 1))
	d.must(command{Type: "pause"})
	d.must(command{Type: "skip"})
	d.answer("1", "2")
	d.save(rounds)
	d.want(3, 3, 3)
}

func TestEveryLineThatIsLeftIsKept(t *testing.T) {
	d := open(t, adding)
	d.answer("1", "2", "3")
	seed := d.play().Seed
	d.must(command{Type: "seek", Step: 1})
	d.answer("5")
	d.wantLines(3)
	d.must(command{Type: "restart", Seed: &seed})
	d.wantLines(2, 3)
	d.answer("9")
	d.must(command{Type: "restart", Seats: 3})
	d.wantLines(1, 2, 3)
	d.restartProcess(strings.Replace(adding, "total + n", "total + 10 * n", 1))
	d.must(command{Type: "return", Line: d.play().Lines[2].Number})
	d.want(3, 3, 60)
	equal(t, "the seed", d.play().Seed, seed)
	d.wantLines(0, 1, 2)
	d.refused(command{Type: "return", Line: 99}, "no longer kept")

	for range 60 {
		d.must(command{Type: "restart"})
	}
	lines := d.play().Lines
	files, _ := os.ReadDir(filepath.Join(d.config.Folder, "g.lines"))
	equal(t, "the lines and their files", [2]int{len(lines), len(files)}, [2]int{50, 50})
	equal(t, "the steps of the oldest", lines[49].Last.Number, 2)
}

func TestPlayAfterGoingToAnErrorDropsNothing(t *testing.T) {
	d := open(t, adding)
	d.answer("1", "2", "3", "4")
	d.edit("total + n", "total + (n == 2 and {} or n)")
	d.must(command{Type: "go_to_error"})
	d.must(command{Type: "resume"})
	d.edit("and {}", "and 20")
	d.want(4, 4, 28)
	d.wantLines()

	d.edit("and 20", "and {}")
	d.must(command{Type: "go_to_error"})
	d.must(command{Type: "seek", Step: 1})
	d.answer("5")
	d.save(adding)
	d.returnToNewestLine()
	d.want(4, 4, 10)
}

func TestALineThatTheFirstReleaseHeldComesBack(t *testing.T) {
	d := open(t, adding)
	d.answer("1", "8", "3")
	d.edit("max = 9 }", "max = 5 }")
	d.Close()
	path := filepath.Join(d.config.Folder, "g.jsonl")
	content, _ := os.ReadFile(path)
	own, exported, _ := strings.Cut(string(content), "\n")
	var stored struct {
		History []struct{ Before game.Record }
	}
	_ = json.Unmarshal([]byte(own), &stored)
	uncut, _ := json.Marshal(stored.History[0].Before.Entries)
	first := fmt.Sprintf(`{"seed":1,"paused":false,"wait_for_people":true,"now_ms":0,"uncut":%s,"cursor":1}`, uncut)
	if err := os.WriteFile(path, []byte(first+"\n"+exported), 0o600); err != nil {
		t.Fatal(err)
	}
	d.Tab = d.bench.Open("g")
	d.save(adding)
	d.want(3, 3, 12)
}

func TestABotsMistakesKeepTheirPlace(t *testing.T) {
	d := open(t, strings.Replace(adding, "timeout = 30", `bot = function() print("hm") return 7 end`, 1))
	d.must(d.reply("bot", ""))
	d.restartProcess(d.source)
	if warning := d.problem(workbench.ProblemPlayWarning, 9, "return 7"); !strings.Contains(warning.Message, `the number 7, but validate refuses it with "not seven"`) {
		t.Error(warning.Message)
	}
	d.edit("return 7", "return nothing()")
	d.edit("local total", "nothing = nil local total")
	d.must(d.reply("bot", ""))
	d.must(command{Type: "seek", Step: 0})
	d.must(command{Type: "seek", Step: 2})
	if failure := d.problem(workbench.ProblemFailure, 9, "nothing()"); !strings.Contains(failure.Traceback, "game.lua:9") {
		t.Errorf("%+v", failure)
	}
	equal(t, "what it printed", d.play().Printed[1].Text, "hm")
}

func TestWhatALayoutNamesInVainIsShownUntilItIsMended(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d, folder := newDesk(t, "g"), t.TempDir()
		d.config.Games = bundle.FS(os.DirFS(folder))
		d.bench = workbench.New(d.config)
		d.save(strings.Replace(adding, "options =", `layout = { cover = "box.svg", widgets = { { type = "text", text = "{public.totl}" } } }, options =`, 1))
		d.Tab = d.bench.Open(d.id)
		pass(time.Second)
		equal(t, "the problems", len(d.State().Problems), 2)
		if err := os.CopyFS(folder, fstest.MapFS{"g/assets/box.svg": {}}); err != nil {
			t.Fatal(err)
		}
		pass(time.Second)
		equal(t, "the problem", d.problem(workbench.ProblemPlayWarning, 2, "totl").Message, `the layout's path "public.totl" never led anywhere; did you mean "public.total"?`)
		d.edit("totl", "total")
		pass(time.Second)
		equal(t, "the problems", len(d.State().Problems), 0)
	})
}
