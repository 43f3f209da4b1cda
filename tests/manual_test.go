package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

// gamesOf saves each lua block of a page under the name in its first line.
func gamesOf(t *testing.T, page string) string {
	files := map[string]string{}
	for _, b := range blocksOf(t, page) {
		if heading, _, _ := strings.Cut(b.text, "\n"); b.language == "lua" {
			files[strings.TrimPrefix(heading, "-- ")] = b.text
		}
	}
	for _, data := range dataFile.FindAllStringSubmatch(read(t, "../docs/"+page), -1) {
		files[data[1]] = data[2]
	}
	return halltest.Games(t, files)
}

// dataFile is a text block that its file's name leads to.
var dataFile = regexp.MustCompile("`(\\S+/data/\\S+)`:\n\n```text\n([^`]*)")

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEachRecipeDoesWhatItSays(t *testing.T) {
	games := gamesOf(t, "recipes.md")
	recipes, _ := os.ReadDir(games)
	if tests, _ := os.ReadDir("testdata/recipes"); len(recipes) != len(tests) {
		t.Fatal("the recipes are", recipes)
	}
	for _, recipe := range recipes {
		folder := filepath.Join(games, recipe.Name())
		halltest.Write(t, folder+"/game_test.lua", read(t, "testdata/recipes/"+recipe.Name()+"_test.lua"))
		if output := command(t, true, "0 failed", "test", folder); strings.Contains(output, "not reached") || strings.Contains(output, "warning") {
			t.Error(output)
		}
		command(t, true, "each finished", "sim", folder, "--games", "100")
	}
}

func TestTheRulesPageHasAWorkingGameEveryNameAndTheTrueLimits(t *testing.T) {
	command(t, true, "each finished", "sim", gamesOf(t, "rules.md")+"/guess", "--games", "20")

	// The stubs are held against the API by a test of their own.
	page := read(t, "../docs/rules.md")
	for _, stub := range []string{"room", "player", "ask", "game", "moonhall"} {
		text := read(t, "../scripts/lib/stubs/"+stub+".lua")
		for _, name := range regexp.MustCompile(`(?m)^(?:function \w+[.:]|---@field (?:public )?)(\w+)`).FindAllStringSubmatch(text, -1) {
			if !regexp.MustCompile("[`.: ]" + name[1] + "(`|\\(| =)").MatchString(page) {
				t.Errorf("%s of %s.lua is not on the page", name[1], stub)
			}
		}
	}

	help := command(t, true, "", "run", "--help")
	rows := regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\| ([\\d,]+)( [KM]iB)? \\|").FindAllStringSubmatch(page, -1)
	for _, row := range rows {
		var value int
		if _, err := fmt.Sscan(strings.ReplaceAll(row[2], ",", ""), &value); err == nil && row[3] != "" {
			value <<= map[string]int{" KiB": 10, " MiB": 20}[row[3]]
		}
		if flag := fmt.Sprintf("--%s=%d ", row[1], value); !strings.Contains(strings.ReplaceAll(help, "\n", " "), flag) {
			t.Errorf("there is no %s", flag)
		}
	}
	if len(rows) != 12 {
		t.Errorf("the page lists %d limits", len(rows))
	}
}

func TestTheTestingPageShowsWhatTheCommandsPrint(t *testing.T) {
	folder, blocks := filepath.Join(t.TempDir(), "gomoku"), map[string]string{}
	if err := os.CopyFS(folder, os.DirFS("../examples/gomoku")); err != nil {
		t.Fatal(err)
	}
	for _, b := range blocksOf(t, "testing.md") {
		blocks[b.language] = b.text
	}
	halltest.Write(t, folder+"/game_test.lua", blocks["lua"])
	command(t, true, "1 passed", "test", folder)
	edit(t, folder+"/game_test.lua", "{ 1 }", "{ 2 }")
	failure, _, _ := strings.Cut(blocks["text"], ";") // the lines reached change with the example
	command(t, false, failure, "test", folder)

	halltest.Write(t, folder+"/games.jsonl", blocks["json"])
	command(t, true, `"refused":[1],"error":null`, "run", folder, "--scenarios", folder+"/games.jsonl")
}
