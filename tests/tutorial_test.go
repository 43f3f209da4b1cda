package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
)

var fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

type block struct{ language, text string }

func blocksOf(t *testing.T, page string) (blocks []block) {
	for _, match := range fencedBlock.FindAllStringSubmatch(read(t, "../docs/"+page), -1) {
		blocks = append(blocks, block{match[1], match[2]})
	}
	return blocks
}

// reader does what the tutorial says: it saves each lua block under the name in
// its first line, applies each diff, and runs each command. A text block is part
// of what the last command printed.
type reader struct {
	t               *testing.T
	folder, printed string
}

func TestTheTutorialWorksAsWritten(t *testing.T) {
	r := &reader{t: t, folder: filepath.Join(t.TempDir(), "我的 games")}
	if err := os.Mkdir(r.folder, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, b := range blocksOf(t, "tutorial.md") {
		heading, body, _ := strings.Cut(b.text, "\n")
		path := filepath.Join(r.folder, strings.TrimLeft(heading, "- "))
		switch b.language {
		case "lua":
			halltest.Write(t, path, b.text)
			command(t, true, "each finished", "sim", r.folder, "--games", "20")
		case "diff":
			r.apply(path, body)
		case "sh":
			for line := range strings.Lines(b.text) {
				r.run(strings.TrimSpace(line))
			}
		default:
			if !strings.Contains(r.printed, b.text) {
				t.Errorf("the tutorial shows\n%s\nbut the command printed\n%s", b.text, r.printed)
			}
		}
	}
	if output, err := exec.Command(need.Program(t, "lua-language-server"), "--check", r.folder, "--logpath", t.TempDir()).CombinedOutput(); err != nil {
		t.Errorf("an editor would underline the tutorial's code:\n%s", output)
	}
}

func (r *reader) run(line string) {
	switch words := strings.Fields(line); {
	case words[0] == "cd":
		r.folder = filepath.Join(r.folder, words[1])
	case words[1] == "dev" || words[1] == "serve":
		server := halltest.Start(r.t, words[1], r.folder, "--data", filepath.Join(r.folder, "moonhall.db")) // where stats looks
		server.Table(2, object{"game": filepath.Base(r.folder)})
		server.Stop()
	default:
		var err error
		if r.printed, err = shell(r.t, r.folder, line); err != nil {
			r.t.Fatalf("%s: %v\n%s", line, err, r.printed)
		}
	}
}

// apply makes a diff's change. One that only adds lines adds them at the end.
func (r *reader) apply(path, diff string) {
	old, changed := "", ""
	for line := range strings.Lines(diff) {
		if line[0] != '+' {
			old += line[1:]
		}
		if line[0] != '-' {
			changed += line[1:]
		}
	}
	if old == "" {
		old = read(r.t, path)
		changed = old + "\n" + changed
	}
	edit(r.t, path, old, changed)
}
