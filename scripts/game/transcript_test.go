package game_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

var rewrite = flag.Bool("rewrite", false, "write what the games do now into testdata/*.txt")

// A transcript holds any number of games. Each is a "=== title" line, the body of
// play (or a whole game.lua), a "start SCENARIO" line and "> MOVE" lines. Lines
// that begin with "|" are what came of the line above: the frames of seats and of
// the watcher (w), refusals, prints and failures.
func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txt")
	if len(paths) == 0 {
		t.Fatal("there are no transcripts")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		var all strings.Builder
		for _, want := range strings.Split(string(text), "=== ")[1:] {
			title, script, _ := strings.Cut(want, "\n")
			got := want // so that -rewrite keeps a game that -run leaves out
			t.Run(filepath.Base(path)+"/"+title, func(t *testing.T) {
				got = title + "\n" + transcribe(t, script)
				if got != want && !*rewrite {
					t.Errorf("if this is right, run the test with -rewrite\n--- got\n%s--- want\n%s", got, want)
				}
			})
			all.WriteString("=== " + got)
		}
		if *rewrite && !t.Failed() {
			if err := os.WriteFile(path, []byte(all.String()), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func transcribe(t *testing.T, script string) string {
	var out strings.Builder
	var tb *table
	source := ""
	for line := range strings.Lines(script) {
		if strings.HasPrefix(line, "|") {
			continue
		}
		out.WriteString(line)
		switch verb, rest, _ := strings.Cut(strings.TrimSpace(line), " "); {
		case verb == "start":
			scenario, err := playtest.ParseScenario([]byte(rest))
			if err != nil {
				t.Fatal(err)
			}
			whole := source
			if !strings.Contains(source, "play =") {
				whole = playing(source)
			}
			tb = lay(t, load(t, whole), scenario, game.DefaultLimits())
			tb.onStep = func(g *game.Game, step game.Output) { out.WriteString(describeStep(g, step)) }
			defer tb.checkReplay()
			tb.Start()
		case tb == nil:
			source += line
		case verb == ">":
			if refusal := tb.play(rest); refusal != nil {
				fmt.Fprintf(&out, "| refused, %s: %s\n", refusal.Code, refusal.Message)
			}
		case verb == "returns":
			viewer, _ := strconv.Atoi(rest)
			fmt.Fprintf(&out, "| %s\n", tb.Game.Snapshot(viewer, tb.Now()))
		}
	}
	return out.String()
}

// usual matches the parts of frames that would only bury what a transcript is about.
var usual = regexp.MustCompile(`"type":"step",("now":0,)?|"id":"[\w-]{16}",|,"remaining_ms":60000|` +
	`"view":\{"public":\{\},"private":\{("\d":\{\})?\}\},|,"actions":\[\]|` +
	`,"channels":\[\{"name":"all","write":true\}\]|,"channels":\[\{"name":"all","write":false\},\{"name":"watchers","write":true\}\]`)

func describeStep(g *game.Game, out game.Output) string {
	var text strings.Builder
	for _, line := range out.Printed {
		fmt.Fprintf(&text, "| print %s\n", strings.ReplaceAll(line, "\t", " "))
	}
	for _, call := range out.Calls {
		fmt.Fprintf(&text, "| call %s %s, key %s\n", call.Name, call.Args, call.Key)
	}
	if failure := g.Failure(); failure != nil {
		fmt.Fprintf(&text, "| failed: %v\n", failure)
	}
	var frames []string
	viewers := map[string]string{}
	for i, name := range append(strings.Split("123456789"[:len(g.Header().Seats)], ""), "w") {
		frame := usual.ReplaceAllString(string(g.Frame((i+1)%(len(g.Header().Seats)+1))), "")
		if frame == "" || out.Entry.Kind == game.Start && frame == `{"asks":[]}` {
			continue
		}
		viewers[frame] += name
		if !slices.Contains(frames, frame) {
			frames = append(frames, frame)
		}
	}
	for _, frame := range frames {
		fmt.Fprintf(&text, "| %s: %s\n", viewers[frame], frame)
	}
	return text.String()
}
