package pack_test

import (
	"archive/zip"
	"bytes"
	"flag"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
	"github.com/moonhall/moonhall/net/pack"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

var full = flag.Bool("full", false, "also run the tests that compile to WebAssembly")

func packOf(t *testing.T, files map[string]string) (pack.Site, error) {
	t.Helper()
	folder := fstest.MapFS{}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	b, err := bundle.Load("toy", folder)
	if err != nil {
		t.Fatal(err)
	}
	rules, err := game.Load(b, game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	return pack.Make(rules, folder, func() (pack.Engine, error) { return pack.Engine{Wasm: []byte("wasm")}, nil })
}

func mustPack(t *testing.T, files map[string]string) pack.Site {
	t.Helper()
	site, err := packOf(t, files)
	if err != nil {
		t.Fatal(err)
	}
	return site
}

const toy = `return { title = "</title><script>x</script>", players = 2, play = function(room) return {} end }`

func TestRulesThatCallTheHostAreRefusedWithTheLine(t *testing.T) {
	for body, refused := range map[string]bool{
		`room:call("x")`: true, `self.room:call("x")`: true, `pcall(room.call, room, "x")`: true,
		`pot:call(5)`: false, `print("room:call") -- room:call`: false,
	} {
		_, err := packOf(t, map[string]string{"game.lua": toy, "lib/shop.lua": "\uFEFFreturn function(room, self, pot)\r\n" + body + "\r\nend"})
		if refused != (err != nil) || refused && !strings.HasPrefix(err.Error(), "lib/shop.lua:2: room:call needs a server") {
			t.Errorf("%s: %v", body, err)
		}
	}
}

func TestAPackHasTheGameAndNothingElseOfItsFolder(t *testing.T) {
	files := map[string]string{
		"game.lua": toy, "data/cards.csv": "a\n1", "help.md": "Play.", "lang/zh.json": "{}", "assets/a b#.svg": "<svg/>",
		"game_test.lua": "KEPT BACK", "notes.txt": "KEPT BACK", ".env": "KEPT BACK", "assets/.secret": "KEPT BACK", "moonhall.db": "KEPT BACK",
	}
	site := mustPack(t, files)
	inner, err := zip.NewReader(bytes.NewReader(site["game.zip"]), int64(len(site["game.zip"])))
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, file := range inner.File {
		names = append(names, file.Name)
	}
	if got := strings.Join(names, " "); got != "data/cards.csv game.lua help-nodes.json help.md lang/zh.json" {
		t.Errorf("game.zip has %s", got)
	}
	for name, content := range site {
		if bytes.Contains(content, []byte("KEPT BACK")) || name != "offline.js" && !bytes.Contains(site["offline.js"], []byte(`"`+name+`"`)) {
			t.Errorf("%s should not be there, or is not kept for use offline", name)
		}
	}
	if site["games/toy/assets/a b#.svg"] == nil || bytes.Contains(site["index.html"], []byte("<script>x")) {
		t.Error("the picture is missing, or the title is not text")
	}

	var once, again bytes.Buffer
	if site.Zip(&once) != nil || mustPack(t, files).Zip(&again) != nil || !bytes.Equal(once.Bytes(), again.Bytes()) {
		t.Error("the same game gives another zip")
	}
	files["assets/a b#.svg"] = "<svg></svg>"
	if bytes.Equal(mustPack(t, files)["offline.js"], site["offline.js"]) {
		t.Error("browsers would not notice a new picture")
	}
	files["lang/zh.json"] = "{"
	if _, err := packOf(t, files); err == nil || !strings.HasPrefix(err.Error(), "lang/zh.json:1:") {
		t.Errorf("a broken translation gives %v", err)
	}
}

func TestAPackReplacesOnlyAPack(t *testing.T) {
	site, folder := mustPack(t, map[string]string{"game.lua": toy}), t.TempDir()
	halltest.Write(t, folder+"/.git/HEAD", "")
	for _, what := range []string{"an empty folder", "an earlier pack"} {
		if err := site.Write(folder); err != nil {
			t.Error(what, " was refused: ", err)
		}
	}
	other := t.TempDir()
	halltest.Write(t, other+"/index.html", "mine")
	err := site.Write(other)
	if kept, _ := os.ReadFile(other + "/index.html"); err == nil || string(kept) != "mine" {
		t.Errorf("another site was overwritten: %v", err)
	}
}

func TestEveryExamplePlaysAlikeAsWebAssembly(t *testing.T) {
	if !*full {
		t.Skip("it needs -full")
	}
	need.Program(t, "node")
	goTool := func(env []string, args ...string) string {
		command := exec.Command("go", args...)
		command.Dir, command.Env, command.Stderr = halltest.Root(), append(os.Environ(), env...), os.Stderr
		output, err := command.Output()
		if err != nil {
			t.Fatal(err)
		}
		return strings.TrimSpace(string(output))
	}
	native := goTool(nil, "run", "./internal/digests")
	runner := filepath.Join(goTool(nil, "env", "GOROOT"), "lib", "wasm", "go_js_wasm_exec")
	if wasm := goTool([]string{"GOOS=js", "GOARCH=wasm"}, "run", "-trimpath", "-exec", runner, "./internal/digests"); wasm != native {
		t.Errorf("natively:\n%s\nas WebAssembly:\n%s", native, wasm)
	}
	if games, _ := fs.Glob(examples.Games, "*/game.lua"); strings.Count(native, " finished after ") != 2*len(games) {
		t.Errorf("not every game was played to its end:\n%s", native)
	}
}
