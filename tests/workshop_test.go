package tests

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
)

func newGame(t *testing.T) string {
	folder := filepath.Join(t.TempDir(), `我的 "game"`)
	command(t, true, "moonhall dev '", "new", folder)
	return folder
}

func edit(t *testing.T, path, old, changed string) {
	t.Helper()
	text := read(t, path)
	if !strings.Contains(text, old) {
		t.Fatalf("%s does not have %q", path, old)
	}
	halltest.Write(t, path, strings.Replace(text, old, changed, 1))
}

func TestANewGameWorksAndIsNeverOverwritten(t *testing.T) {
	folder := newGame(t)
	command(t, true, "ok", "check", "--strict", folder)
	command(t, true, "3 passed, 0 failed; 28 of 28 lines reached", "test", folder)
	command(t, true, `我的 "game", 50 bot games from seed 1: each finished`, "sim", folder, "--games", "50")

	edit(t, folder+"/.gitignore", "/moonhall.db*", "")
	edit(t, folder+"/game.lua", "Play a card", "mine")
	halltest.Write(t, folder+"/.luarc.json", "{}")
	command(t, false, "exists already", "new", folder)
	command(t, true, "Your .luarc.json is kept", "new", "--stubs", folder)
	edit(t, folder+"/game.lua", "mine", "")
}

func TestANewGameTeachesTheEditorTheAPI(t *testing.T) {
	server, folder := need.Program(t, "lua-language-server"), newGame(t)
	lint := func() (string, error) {
		output, err := exec.Command(server, "--check", folder, "--logpath", t.TempDir()).CombinedOutput()
		return string(output), err
	}
	if output, err := lint(); err != nil {
		t.Fatal(output)
	}
	edit(t, folder+"/game.lua", "room:delay", "room:dealy")
	edit(t, folder+"/game.lua", "lists.remove(p.private.hand, card)", "lists.remove(card)")
	edit(t, folder+"/game_test.lua", "game:asked", "game:aksed")
	output, _ := lint()
	for _, typo := range []string{"`dealy`", "requires 2 argument", "`aksed`"} {
		if !strings.Contains(output, typo) {
			t.Errorf("%s is not found:\n%s", typo, output)
		}
	}
}

func TestAFailingTestShowsItsLineAndWhatWasNotReached(t *testing.T) {
	folder := newGame(t)
	halltest.Write(t, folder+"/game_test.lua", `local test = require("moonhall.test")
test.case("fine", function() end)
test.case("wrong", function()
  print("\27[2J")
  test.equal(test.start():private(1), { hand = { 1, 2, 3, 4 } })
end)`)
	command(t, false, `game_test.lua: wrong
    game_test.lua:5: hand[5] is 5, not nil
        5 | test.equal(test.start():private(1), { hand = { 1, 2, 3, 4 } })
    expected: { hand = { 1, 2, 3, 4 } }
      actual: { hand = { 1, 2, 3, 4, 5 } }
    printed: \x1b[2J
我的 "game": 1 passed, 1 failed; 14 of 28 lines reached
  not reached in game.lua: 7-12, 31-44
`, "test", folder)
	command(t, true, "1 passed, 0 failed", "test", folder, "--only", "fine")
	command(t, false, `no test has "typo"`, "test", folder, "--only", "typo")
	halltest.Write(t, folder+"/game_test.lua", "")
	command(t, false, "there are no tests", "test", folder)
	command(t, false, "is a file; name the game's folder", "test", folder+"/game_test.lua")
	command(t, false, "has no game.lua", "test", t.TempDir())
}

func TestCheckReportsEveryGamesMistakes(t *testing.T) {
	const starts = "return { players = { min = 1, max = 3 }, play = function(room)\n"
	games := halltest.Games(t, map[string]string{
		"syntax/game.lua": "return {", "syntax/cards.lua": "\nx = = 1", "syntax/a_test.lua": "end",
		"crowd/game.lua": starts + `if #room.players == 3 then room.players[1]:ask({ name = "q", choises = {} }) end end }`,
		"typo/game.lua":  starts + "room:delay(1); return winer end }",
	})
	output := command(t, false, "2 of 3 failed", "check", games)
	for _, want := range []string{
		"FAIL syntax", "cards.lua:2:", "game.lua:1:", "a_test.lua:1:", "FAIL crowd", `did you mean "choices"?`,
		"ok   typo\n    warning: game.lua:2: global 'winer'",
	} {
		if strings.Count(output, want) != 1 {
			t.Errorf("expected %q once in:\n%s", want, output)
		}
	}
	command(t, true, "winer", "check", games+"/typo")
	command(t, false, "FAIL typo", "check", "--strict", games+"/typo")
}

func TestSimSavesAScenarioThatReproducesEachProblem(t *testing.T) {
	folder, out := newGame(t), t.TempDir()
	edit(t, folder+"/game.lua", `("Nobody takes round %d."):format(round)`, `taker.name .. "<i>"`)
	output, err := exec.Command(halltest.Binary(t), "sim", folder, "--games", "50", "--json", "--problems", out, "--html", out+"/report.html").Output()
	var report struct {
		Games    int
		Problems []struct{ Kind, Command string }
	}
	if err == nil || json.Unmarshal(output, &report) != nil || report.Games != 50 || len(report.Problems) != 1 || report.Problems[0].Kind != "error" {
		t.Fatalf("%v\n%s", err, output)
	}
	if again, err := shell(t, out, report.Problems[0].Command); err != nil || !strings.Contains(again, "game.lua:39: attempt to index local 'taker'") {
		t.Error(err, again)
	}
	edit(t, out+"/report.html", "&lt;i&gt;", "")
	command(t, false, "for 2 to 6 players, not 9", "sim", folder, "--players", "9")
	command(t, false, `did you mean "cards"?`, "sim", folder, "--options", `{"card":3}`)
}

// shell runs a line as a user would, with moonhall on the PATH.
func shell(t *testing.T, folder, line string) (string, error) {
	sh := exec.Command("sh", "-c", line)
	sh.Dir, sh.Env = folder, append(os.Environ(), "PATH="+filepath.Dir(halltest.Binary(t))+string(os.PathListSeparator)+os.Getenv("PATH"))
	output, err := sh.CombinedOutput()
	return string(output), err
}
