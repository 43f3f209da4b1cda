package workbench_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/moonhall/moonhall/engine/workbench"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

func TestAGameThatFailsAtItsLastStepIsKept(t *testing.T) {
	for _, leave := range []func(d *desk){
		func(d *desk) { d.must(command{Type: "restart"}) },
		func(d *desk) { d.must(command{Type: "restart", Seed: &d.play().Seed}) },
		func(d *desk) { d.must(command{Type: "seek", Step: 1}); d.answer("5") },
	} {
		d := open(t, adding)
		d.answer("1", "2", "3")
		d.edit("total + n", "total + (n == 3 and {} or n)")
		d.must(command{Type: "go_to_error"})
		leave(d)
		d.wantLines(3)
		d.save(adding)
		d.returnToNewestLine()
		d.want(3, 3, 6)
	}
}

func TestAPrintIsTakenAfterGoingToAnError(t *testing.T) {
	d := open(t, adding)
	d.answer("1", "2", "3")
	d.must(command{Type: "seek", Step: 1})
	d.edit("total + n", "total + (n == 2 and {} or n)")
	d.must(command{Type: "go_to_error"})
	d.edit(`"got"`, `"why?"`)
	d.problem(workbench.ProblemFailure, 11, "n == 2")
	equal(t, "what the failed step printed", d.play().Printed[1].Text, "why?\t2")
	d.save(adding)
	d.want(1, 3, 1)
	d.wantLines()
}

func TestReturnOpensTheLineThatItNames(t *testing.T) {
	d := open(t, adding)
	d.answer("1", "8", "3")
	d.edit("max = 9 }", "max = 5 }")
	for range 5 {
		d.must(d.reply("bot", ""))
	}
	total := d.public("total").(float64)
	d.must(command{Type: "restart"})
	d.save(adding)
	d.wantLines(6, 3)
	d.returnToNewestLine()
	d.want(6, 6, total)
	d.wantLines(0, 3)
}

// casting offers the cards that cost little enough, and has tables among its options too.
const casting = `local cards = { { name = "Fireball", cost = 4 }, { name = "Ward", cost = 1 }, { name = "Heal", cost = 2 } }
local maps = { { name = "Bay" }, { name = "Cape" } }
return { players = 1, options = { { key = "map", choices = maps, default = maps[1] } }, play = function(room)
  room.public.casts = room.options.map.name .. ":"
  while true do
    local choices = require("moonhall.lists").filter(cards, function(card) return card.cost <= 3 end)
    room.public.casts = room.public.casts .. " " .. room.players[1]:ask({ name = "cast", choices = choices }).name
  end
end }`

func TestAnEditChangesNoEarlierChoiceOfATable(t *testing.T) {
	d := open(t, casting)
	d.must(command{Type: "restart", Seed: &d.play().Seed, Options: json.RawMessage(`{"map":2}`)})
	want := func(casts string) {
		t.Helper()
		equal(t, "the game", d.public("casts"), any(casts))
	}
	d.answer("1", "2")
	before := d.play().Lines
	d.edit("cost = 4", "cost = 3")
	want("Cape: Ward Heal")
	equal(t, "the lines", len(d.play().Lines), len(before))
	d.answer("1", "2")
	d.restartProcess(d.source)
	d.edit("cost = 1", "cost = 0")
	d.edit(`{ name = "Bay" }, { name = "Cape" }`, `{ name = "Cape" }, { name = "Bay" }`)
	want("Cape: Ward Heal Fireball Ward")

	whole := d.source
	d.save(casting)
	want("Cape: Ward Heal")
	if notice := d.State().Notice; !notice.Warning || !strings.Contains(notice.Text, "no longer among the choices") {
		t.Errorf("the notice is %+v", notice)
	}
	d.answer("1", "2") // the positions of the moves that were cut
	d.save(whole)
	want("Cape: Ward Heal Ward Heal")
	d.must(command{Type: "return", Line: d.play().Lines[1].Number})
	want("Cape: Ward Heal Fireball Ward")

	d.edit(`"Cape"`, `"Dune"`)
	if notice := d.State().Notice; !notice.Warning || !strings.Contains(notice.Text, `the option "map"`) {
		t.Errorf("the notice is %+v", notice)
	}
}

func TestARenamedFolderKeepsItsGame(t *testing.T) {
	for _, inGames := range []bool{true, false} {
		d, root := newDesk(t, "g"), t.TempDir()
		rename := func(id string) {
			if err := os.Rename(filepath.Join(root, d.id), filepath.Join(root, id)); err != nil {
				t.Fatal(err)
			}
			d.id = id
		}
		for _, name := range []string{"g", "another"} {
			if err := os.CopyFS(filepath.Join(root, name), fstest.MapFS{game.MainFile: {Data: []byte(adding)}}); err != nil {
				t.Fatal(err)
			}
		}
		d.config.Games, d.config.InGames = bundle.Dir(root), inGames
		d.bench = workbench.New(d.config)
		d.save(adding)
		d.Tab = d.bench.Open(d.id)
		d.answer("1")
		d.must(command{Type: "restart"})
		d.answer("2", "3")

		rename("while-open")
		d.save(adding)
		d.bench.SetRules("g", nil, nil)
		equal(t, "the game", [2]string{d.State().GameID, d.play().Rules.ID}, [2]string{d.id, d.id})
		d.answer("4")
		rename("while-stopped")
		d.restartProcess(adding)
		d.want(3, 3, 9)
		d.wantLines(1)
		equal(t, "the problems", len(d.State().Problems), 0)
	}
}
