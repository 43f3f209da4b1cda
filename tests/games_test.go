package tests

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

// tally has two seats name numbers in turn, for 50 moves or until one says 0.
const tally = `local score = require("score")
return { players = 2, play = function(room)
	room.public.moves, room.public.score = {}, 0
	for _, p in ipairs(room.players) do p.private.luck = math.random(1e9) end
	for turn = 1, 50 do
		local p = room.players[2 - turn % 2]
		local n = p:ask({ name = "n", number = { min = 0, max = 1e9 }, default = 0, timeout = 600 })
		if n == 0 then break end
		room.public.moves[turn], room.public.score = n, score(room.public.score, n)
	end
	return { winners = { room.players[1] } }
end }`

var tallyRoom = object{"game": "tally"}

func scoring(expression string) string {
	return "return function(score, n)\n return " + expression + "\nend\n"
}

// tallyFolder is a folder of games that holds tally.
type tallyFolder struct {
	t    *testing.T
	path string
}

func newTally(t *testing.T) tallyFolder {
	return tallyFolder{t, halltest.Games(t, map[string]string{"tally/game.lua": tally, "tally/score.lua": scoring("score + n")})}
}

func (f tallyFolder) file(name string) string { return filepath.Join(f.path, "tally", name) }

func (f tallyFolder) setScoring(expression string) {
	halltest.Write(f.t, f.file("score.lua"), scoring(expression))
}

// count plays the numbers from first to last, each on its own turn.
func count(players []*halltest.Client, first, last int) {
	for n := first; n <= last; n++ {
		players[(n-1)%2].Answer(n)
	}
	for _, p := range players {
		p.Until("the last move", func() bool { return len(p.Public()["moves"].([]any)) == last })
	}
}

func awaitScore(c *halltest.Client, score float64) {
	c.Until("the score", func() bool { return c.Public()["score"] == score })
}

func resume(server *halltest.Process, players []*halltest.Client) (again []*halltest.Client) {
	for _, p := range players {
		again = append(again, server.Resume(p.User))
	}
	return again
}

// command runs moonhall, and checks how it exits and what it prints.
func command(t *testing.T, succeeds bool, prints string, args ...string) string {
	t.Helper()
	output, err := halltest.Run(t, args...)
	if (err == nil) != succeeds || !strings.Contains(output, prints) {
		t.Fatalf("moonhall %v: expected %q, and got %v with:\n%s", args, prints, err, output)
	}
	return output
}
