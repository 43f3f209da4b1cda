package workbench_test

import (
	"encoding/json"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/workbench"
	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

type command = workbench.Command

// adding has two seats add to a total in turn.
const adding = `return { players = { min = 2, max = 3 },
  options = { { key = "goal", number = { min = 1, max = 999 }, default = 100 } },
  play = function(room)
    local total = 0
    room.public.luck, room.public.goal = math.random(1e9), room.options.goal
    while total < room.options.goal do
      for _, p in ipairs(room.players) do
        room.public.total = total
        local n = p:ask({ name = "n", number = { min = 1, max = 9 }, timeout = 30, validate = function(n) return n ~= 7, "not seven" end })
        print("got", n)
        total = total + n
      end
    end
  end }`

// desk is a tab on a bench, with the rules that the designer is editing.
type desk struct {
	*workbench.Tab
	t      testing.TB
	config workbench.Config
	bench  *workbench.Bench
	id     string
	source string
}

func newDesk(t testing.TB, id string) *desk {
	config := workbench.Config{
		Games: bundle.FS(examples.Games), Folder: filepath.Join(t.TempDir(), "bench"),
		Limits: game.DefaultLimits(), BotPause: time.Second, Logger: slog.New(slog.DiscardHandler),
	}
	config.Limits.BotInstructions = 100_000
	d := &desk{t: t, config: config, bench: workbench.New(config), id: id}
	t.Cleanup(func() { d.Close() })
	return d
}

func open(t testing.TB, source string) *desk {
	d := newDesk(t, "g")
	d.save(source)
	d.Tab = d.bench.Open(d.id)
	return d
}

func openExample(t testing.TB, id string) (*desk, *bundle.Bundle) {
	d := newDesk(t, id)
	b, err := bundle.From(d.config.Games, id)
	if err != nil {
		t.Fatal(err)
	}
	d.load(b)
	d.Tab = d.bench.Open(id)
	return d, b
}

func (d *desk) load(b *bundle.Bundle) {
	rules, err := game.Load(b, d.config.Limits)
	d.bench.SetRules(d.id, rules, err)
}

func (d *desk) save(source string) {
	d.source = source
	d.load(bundle.New(d.id, map[string][]byte{game.MainFile: []byte(source)}))
}

func (d *desk) edit(old, replacement string) {
	d.t.Helper()
	if !strings.Contains(d.source, old) {
		d.t.Fatalf("the rules have no %q", old)
	}
	d.save(strings.Replace(d.source, old, replacement, 1))
}

// restartProcess keeps nothing but the bench's folder, and then finds these rules.
func (d *desk) restartProcess(source string) {
	d.Close()
	d.bench = workbench.New(d.config)
	d.save(source)
	d.Tab = d.bench.Open(d.id)
}

func (d *desk) must(c command) *workbench.SavedTest {
	d.t.Helper()
	saved, err := d.Do(c)
	if err != nil {
		d.t.Fatalf("%s: %v", c.Type, err)
	}
	return saved
}

func (d *desk) refused(c command, reason string) {
	d.t.Helper()
	if _, err := d.Do(c); err == nil || !strings.Contains(err.Error(), reason) {
		d.t.Fatalf("%s should be refused with %q, but got %v", c.Type, reason, err)
	}
}

func (d *desk) fastForward() {
	for d.must(command{Type: "skip_ahead"}); d.play().Clock.Hurrying; {
		<-d.Changed()
	}
}

func (d *desk) play() *workbench.Play { return d.State().Play }

type snapshot struct {
	View struct{ Public map[string]any }
	Asks []struct{ ID string }
}

func snapshotOf(viewer workbench.Viewer) (s snapshot) {
	_ = json.Unmarshal(viewer.Snapshot, &s)
	return s
}

func (d *desk) public(key string) any { return snapshotOf(d.play().Viewers[0]).View.Public[key] }

// reply is for the first seat that is asked.
func (d *desk) reply(kind, value string) command {
	d.t.Helper()
	for seat, viewer := range d.play().Viewers {
		if asks := snapshotOf(viewer).Asks; len(asks) > 0 {
			return command{Type: kind, Seat: seat, Ask: asks[0].ID, Value: json.RawMessage(value)}
		}
	}
	d.t.Fatal("nobody is asked")
	return command{}
}

func (d *desk) answer(values ...string) {
	d.t.Helper()
	for _, value := range values {
		d.must(d.reply("answer", value))
	}
}

func (d *desk) want(cursor, last int, total float64) {
	d.t.Helper()
	if play := d.play(); play.Cursor != cursor || play.Last != last || d.public("total") != total {
		d.t.Fatalf("at step %d of %d with a total of %v, want %d of %d with %v", play.Cursor, play.Last, d.public("total"), cursor, last, total)
	}
}

// problem returns the only problem, which must be of a kind and at a line with a text.
func (d *desk) problem(kind string, line int, source string) workbench.Problem {
	d.t.Helper()
	problems := d.State().Problems
	if len(problems) != 1 || problems[0].Kind != kind || problems[0].Place == nil {
		d.t.Fatalf("want one problem of the kind %s, got %+v", kind, problems)
	}
	if at := problems[0].Place; at.File != game.MainFile || at.Line != line || !strings.Contains(at.Source[line-at.FirstLine], source) {
		d.t.Fatalf("the problem is at %+v, want line %d with %q", at, line, source)
	}
	return problems[0]
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}
