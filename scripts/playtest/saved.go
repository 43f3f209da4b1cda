package playtest

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/literal"
)

// TestOf writes a recorded game as the text of a *_test.lua file. The test plays
// the same steps, and expects the views, asks and result that they led to. If
// the game failed, so does the test, until the rules are mended.
func TestOf(rules *game.Rules, record game.Record, limits game.Limits, name string) (string, error) {
	scenario, err := ScenarioOf(rules, record, limits)
	if err != nil {
		return "", err
	}
	table, err := NewTable(rules, scenario, limits, nil)
	if err != nil {
		return "", err
	}
	defer table.Close()
	moves := scenario.Inputs
	scenario.Inputs = nil

	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, "  "+format+"\n", args...) }
	fmt.Fprintf(&text, "local test = require(\"moonhall.test\")\n\ntest.case(%s, function()\n", literal.Quote(name))
	line("local game = test.start(%s)", asLua(scenario))
	for _, move := range moves {
		if table.Play(move) != nil {
			line("test.refused(function() %s end)", move.asCall())
		} else {
			line("%s", move.asCall())
		}
	}
	text.WriteString("\n")
	if g := table.Game; g.State() == game.Failed {
		line("-- The rules failed here when the game was recorded. Mend them, then say what should hold.")
	} else {
		expectations(g, line)
	}
	text.WriteString("end)\n")
	return text.String(), nil
}

func expectations(g *game.Game, line func(format string, args ...any)) {
	expect := func(what string, value json.RawMessage) {
		line("test.equal(game:%s, %s)", what, literal.Format(literal.BySeat(value), "  "))
	}
	line("test.equal(game:state(), %q)", g.State())
	if g.State() == game.Finished {
		expect("result()", g.Result())
	}
	expect("public()", g.Public())
	for seat := 1; seat <= len(g.Header().Seats); seat++ {
		var frame struct {
			View struct{ Private map[int]json.RawMessage }
			Asks []struct{ Name string }
		}
		_ = json.Unmarshal(g.Snapshot(seat, 0), &frame) // the game wrote it
		if private := frame.View.Private[seat]; string(private) != "{}" {
			expect(fmt.Sprintf("private(%d)", seat), private)
		}
		if progress := g.Saved().Of(seat); progress != nil {
			line("test.equal(game:saved(%d), %s)", seat, asLua(progress))
		}
		if len(frame.Asks) > 0 {
			line("test.has(game:ask(%d), { name = %s })", seat, literal.Quote(frame.Asks[0].Name))
		}
	}
}

func asLua(value any) string {
	encoded, _ := json.Marshal(value) // it came from JSON
	return literal.Format(literal.FromJSON(encoded), "  ")
}

// asCall writes a move as a call of the test API.
func (m Move) asCall() string {
	call := func(method string, args ...any) string {
		if m.Ask != (Which{}) {
			args = append(args, m.Ask)
		}
		written := make([]string, len(args))
		for i, arg := range args {
			written[i] = asLua(arg)
		}
		for len(written) > 0 && written[len(written)-1] == "nil" {
			written = written[:len(written)-1]
		}
		return fmt.Sprintf("game:%s(%s)", method, strings.Join(written, ", "))
	}
	switch {
	case m.Advance != nil:
		return call("advance", m.Advance)
	case m.Timer:
		return call("timer")
	case m.Wake != "":
		return call("wake", m.Wake, m.Value)
	case m.Call != Which{}:
		return call("reply", m.Call, m.Value, m.Error)
	case m.Act != "":
		return call("act", m.Seat, m.Act, m.Value)
	case m.Undo:
		return call("undo", m.Seat)
	case m.Removed:
		return call("remove", m.Seat)
	case m.Leave:
		return call("leave", m.Seat)
	case m.Offline:
		return call("offline", m.Seat)
	case m.Online:
		return call("online", m.Seat)
	case m.Away:
		return call("away", m.Seat)
	case m.Back:
		return call("back", m.Seat)
	case m.Pass:
		return call("pass", m.Seat)
	case m.Timeout:
		return call("timeout", m.Seat)
	case m.Bot:
		return call("bot", m.Seat)
	}
	return call("answer", m.Seat, m.Value)
}
