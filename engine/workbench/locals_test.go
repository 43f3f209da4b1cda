package workbench_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine/workbench"
	"github.com/moonhall/moonhall/scripts/bundle"
)

const branching = `local function vote(p, weight)
  p:send("secret", weight)
  p:ask({ name = "vote", choices = { "yes" } })
end
return { players = 2, play = function(room)
  local loop = setmetatable({ [room.players[1]] = "\255", 4 }, { __tostring = error, __index = error })
  loop.self = loop
  room:together(function() vote(room.players[2], 0.5) end, function() room:wait("dawn") end)
end }`

func listed(variables []workbench.Variable) string {
	var lines []string
	for _, v := range variables {
		lines = append(lines, v.Name+": "+v.Text)
	}
	return strings.Join(lines, "; ")
}

func TestEachBranchShowsItsLineAndLocals(t *testing.T) {
	d := open(t, branching)
	branches := d.play().Waiting
	equal(t, "the branches", len(branches), 2)
	vote := branches[0].Calls[0]
	equal(t, "the seats", fmt.Sprint(branches[0].Seats, branches[1].Seats), "[2] []")
	equal(t, "the function", vote.Function, "vote")
	equal(t, "the line", vote.Place.Source[vote.Place.Line-vote.Place.FirstLine], `  p:ask({ name = "vote", choices = { "yes" } })`)
	equal(t, "the locals", listed(vote.Locals), "p: <Player 2>; weight: 0.5")

	loop := func() workbench.Variable { return d.play().Waiting[1].Calls[1].Locals[1] }
	d.must(command{Type: "expand", Paths: []string{loop().Path, loop().Path + ".self"}})
	const fields = `[1]: 4; [<Player 1>]: "\255"; self: { [1] = 4, [<Player 1>] = "\255", self = {…} }`
	equal(t, "the fields", listed(loop().Fields), fields)
	equal(t, "the fields of a cycle", listed(loop().Fields[2].Fields), fields)
}

func TestEachViewerGetsOnlyTheirOwnEvents(t *testing.T) {
	d := open(t, branching)
	d.answer(`"yes"`)
	d.must(command{Type: "seek", Step: 0})
	for viewer, want := range []int{0, 0, 1} {
		events := 0
		for _, step := range d.play().Viewers[viewer].Told {
			events += len(step.Events)
		}
		equal(t, "the events", events, want)
	}
}

func TestFileLocalsAndGlobalsAreShown(t *testing.T) {
	d := open(t, adding)
	d.load(bundle.New(d.id, map[string][]byte{
		"pile.lua": []byte("local left, pile = 9, {}\nfunction pile.draw() left = left - 1 end\nreturn pile"),
		"game.lua": []byte(`local pile, round, scores = require("pile"), 0, { 1 }
local function score() scores[1] = 5 end
function helper() end
return { players = 2, play = function(room) phase, round = "day", 1; score(); pile.draw(); room:wait("ever") end }`),
	}))
	var got []string
	for _, scope := range d.play().Scopes {
		got = append(got, scope.File+" "+listed(scope.Variables))
	}
	equal(t, "the scopes", strings.Join(got, "|"), ` phase: "day"|game.lua round: 1; scores: { 5 }|pile.lua left: 8`)
}
