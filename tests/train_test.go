package tests

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestAServerTakesUpANewModel(t *testing.T) {
	t.Parallel()
	games := halltest.Games(t, map[string]string{"dig/game.lua": halltest.Digging})
	halltest.MeetALearntBot(t, games, halltest.Embed(t, games, nil).Hall)
}

func TestTrainKeepsOnlyAModelThatBeatsRandomPlay(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(halltest.Games(t, map[string]string{"dig/game.lua": halltest.Digging, "dig/game_test.lua": `
		local test = require("moonhall.test")
		test.case("bots find gems", function() test.equal(test.start({ bots = { 1, 2 }, levels = { 3, 3 } }):result().reason, "8 gems") end)`}), "dig")
	run := func(succeeds bool, want string, args ...string) {
		t.Helper()
		if output, err := halltest.Run(t, append(args, folder)...); succeeds != (err == nil) || !strings.Contains(output, want) {
			t.Fatalf("%v should print %q: %v\n%s", args, want, err, output)
		}
	}
	run(false, "--seconds must be above 0", "train", "--seconds", "0")
	run(true, "new games against random play it wins", "train", "--games", "400")
	run(true, "1 passed", "test")
	run(true, "level 0", "sim", "--games", "20", "--levels", "2,0")
	run(true, "Answered by bot.model (100.0%).\n", "sim", "--games", "2")
	kept, _ := os.ReadFile(filepath.Join(folder, "bot.model"))

	halltest.Write(t, filepath.Join(folder, "game.lua"), strings.Replace(halltest.Digging, `found == "gem"`, `math.random(2) == 1`, 1))
	run(true, "The model is from other rules", "sim", "--games", "2")
	run(false, "no longer beats random play", "check", "--strict")
	run(false, "bot.model is not written", "train", "--games", "40")
	if now, _ := os.ReadFile(filepath.Join(folder, "bot.model")); len(kept) == 0 || string(now) != string(kept) {
		t.Error("a model that was refused took the place of the old one")
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 3 {
		t.Errorf("the folder has %v", entries)
	}
}

func TestAGameOnStoredRulesKeepsItsLearntBot(t *testing.T) {
	t.Parallel()
	waiting := strings.Replace(halltest.Digging, "local holes", `room.players[1]:ask({ name = "go", choices = { "go" } }) local holes`, 1)
	games := halltest.Games(t, map[string]string{"dig/game.lua": waiting, "dig/bot.model": halltest.DiggingModel(t)})
	server := halltest.Start(t, "serve", games)
	user := server.SignUp("/api/guest", object{"name": "Ann"})
	ann := server.Connect(user)
	ann.OK("create", object{"game": "dig"})
	ann.OK("add_bot", object{"level": 3})
	ann.OK("start", nil)
	ann.Ask()
	server.Kill()
	halltest.Write(t, filepath.Join(games, "dig", "game.lua"), halltest.Digging)
	server.Restart()
	ann = server.Resume(user)
	ann.Answer("go")
	ann.AwaitState("finished")
	if !strings.Contains(ann.Transcript(), "8 gems") {
		t.Error(ann.Transcript())
	}
}
