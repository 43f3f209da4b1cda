package workbench_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine/workbench"
	"github.com/moonhall/moonhall/scripts/game"
)

func TestScrubbingLosesNothingUntilAMoveIsTaken(t *testing.T) {
	d := open(t, adding)
	d.answer("1", "2")
	dropped := d.reply("answer", "9")
	d.answer("3", "4")
	d.must(command{Type: "seek", Step: 1})
	d.want(1, 4, 1)
	equal(t, "the lines printed by then", len(d.play().Printed), 1)
	d.refused(d.reply("answer", "7"), "not seven")
	d.refused(command{Type: "seek", Step: 5}, "no step 5")
	d.must(command{Type: "seek", Step: 4})
	d.want(4, 4, 10)

	d.must(command{Type: "seek", Step: 1})
	d.answer("5")
	d.want(2, 2, 6)
	d.refused(dropped, "closed")
	d.must(command{Type: "seek", Step: 0})
	d.must(command{Type: "resume"})
	d.want(0, 0, 0)
}

func TestAReloadKeepsTheHistoryAndTheCursor(t *testing.T) {
	d := open(t, adding)
	d.answer("1", "2", "3")
	d.must(command{Type: "seek", Step: 2})
	<-d.Changed()
	d.edit("total + n", "total + 2 * n")
	equal(t, "the changes told", len(d.Changed()), 1)
	d.want(2, 3, 6)
	d.edit(`"got"`, `"took"`)
	equal(t, "the output", d.play().Printed[1], workbench.Printed{Step: 2, Text: "took\t2"})
}

func TestUndoingAnEditBringsBackWhatItCut(t *testing.T) {
	d := open(t, adding)
	d.answer("1", "8", "3")
	d.edit("max = 9 }", "max = 5 }")
	d.want(1, 1, 1)
	if notice := d.State().Notice; !notice.Warning || !strings.Contains(notice.Text, "back to step 1,") || !d.play().Clock.Paused {
		t.Fatalf("the notice is %+v, and the clock %+v", notice, d.play().Clock)
	}
	d.restartProcess(adding)
	d.want(3, 3, 12)

	d.edit("max = 9 }", "max = 5 }")
	d.answer("2")
	d.save(adding)
	d.want(2, 2, 3)
}

func TestUndoingAnEditBringsBackWhatItCutThoughBotsHaveTakenTheSeats(t *testing.T) {
	d := open(t, adding)
	d.answer("1", "8", "3")
	d.edit(`name = "n"`, `name = "m"`)
	d.must(command{Type: "set_bots", Bots: []bool{true, false}})
	d.fastForward()
	equal(t, "the steps after the bot's move", d.play().Last, 1)
	d.save(adding)
	d.want(3, 3, 12)
}

func TestTheLastGoodRulesGoOn(t *testing.T) {
	d := open(t, adding)
	d.answer("1", "2")
	d.edit("total + n", "total + + n")
	d.problem(workbench.ProblemLoad, 11, "+ + n")
	d.answer("3")
	d.refused(command{Type: "save_test"}, "mend the error first")
	d.restartProcess(d.source)
	d.problem(workbench.ProblemLoad, 11, "+ + n")
	d.want(3, 3, 6)

	d.edit("+ + n", "+ (n == 2 and {} or 10 * n)")
	equal(t, "the step that fails", *d.problem(workbench.ProblemReplay, 11, "n == 2").Step, 2)
	d.answer("4")
	d.want(4, 4, 10)
	// Without that step, the newest rules fit.
	d.must(command{Type: "seek", Step: 1})
	d.answer("3")
	d.want(2, 2, 40)
	equal(t, "the number of problems", len(d.State().Problems), 0)
}

func TestAFailedGameRevives(t *testing.T) {
	d := open(t, strings.Replace(adding, "total + n", "total + (n == 2 and {} or n)", 1))
	d.answer("1", "2")
	d.problem(workbench.ProblemFailure, 11, "n == 2")
	equal(t, "whether its test fails", d.must(command{Type: "save_test"}).Fails, true)
	d.edit(`"got"`, `"why?"`)
	d.problem(workbench.ProblemFailure, 11, "n == 2")
	equal(t, "what the failed step printed", d.play().Printed[1].Text, "why?\t2")
	d.edit("and {}", "and 20")
	equal(t, "the state", d.play().State, game.Playing)
	d.answer("3")
	d.want(3, 3, 24)
}

func TestRulesThatNeverLoadedOrFailAtOnce(t *testing.T) {
	d := open(t, "\uFEFFreturn {\r\n  players = = 2 }\r\n")
	d.problem(workbench.ProblemLoad, 2, "= = 2")
	d.refused(command{Type: "restart"}, "until its rules load")
	d.edit("= = 2", "= 2,\r\n play = function() error('at once') end")
	equal(t, "the source", strings.Join(d.problem(workbench.ProblemFailure, 3, "at once").Place.Source[:2], "|"), "return {|  players = 2,")
	d.save(adding)
	d.want(0, 0, 0)
}

func TestRestart(t *testing.T) {
	d := open(t, adding)
	d.answer("1")
	seed, luck := d.play().Seed, d.public("luck")
	d.must(command{Type: "restart", Seed: &seed})
	d.want(0, 0, 0)
	equal(t, "the draw of the same seed", d.public("luck"), luck)
	d.must(command{Type: "restart"})
	if d.public("luck") == luck {
		t.Error("a new seed drew the same")
	}

	d.refused(command{Type: "restart", Seats: 4}, "2 to 3")
	d.refused(command{Type: "restart", Options: json.RawMessage(`{"goal":0}`)}, "goal")
	d.must(command{Type: "restart", Seats: 3, Options: json.RawMessage(`{"goal":100}`)})
	d.edit("default = 100", "default = 50")
	d.must(command{Type: "restart"})
	equal(t, "an option left at its default", d.public("goal"), any(50.0))
	d.must(command{Type: "restart", Options: json.RawMessage(`{"goal":20}`)})

	d.edit("min = 2, max = 3", "min = 1, max = 2")
	equal(t, "the problem", d.State().Problems[0].Kind, workbench.ProblemReplay)
	d.must(command{Type: "restart"})
	equal(t, "a chosen option", d.public("goal"), any(20.0))
	equal(t, "the seats", len(d.play().Seats), 2)
}

func TestADamagedFileIsSetAside(t *testing.T) {
	d := open(t, adding)
	d.Close()
	path := filepath.Join(d.config.Folder, "g.jsonl")
	if err := os.WriteFile(path, []byte("{}\n{"), 0o600); err != nil {
		t.Fatal(err)
	}
	d.Tab = d.bench.Open("g")
	d.want(0, 0, 0)
	if kept, _ := os.ReadFile(path + ".unreadable"); string(kept) != "{}\n{" || !strings.Contains(d.State().Notice.Text, path) {
		t.Errorf("kept %q, and said %+v", kept, d.State().Notice)
	}
}
