package game_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

func seated(options, check string) string {
	return `local function count(players, wanted)
  local n = 0
  for _, p in ipairs(players) do if (p.options.team .. (p.options.role or "")):find(wanted) then n = n + 1 end end
  return n
end
return { players = { min = 2, max = 10 }, seat_options = { ` + options + ` }, check_seats = ` + check + `,
  play = function(room) for _, p in ipairs(room.players) do room.public[p] = p.options end; room:wait("ever") end }`
}

func TestWhatASeatLeavesOpenIsFilledIn(t *testing.T) {
	const (
		team     = `{ key = "team", choices = { "r", "b" } }`
		redFirst = `{ key = "team", choices = { "r", "b" }, default = "r" }`
		role     = `, { key = "role", choices = { "x", "o" }, default = "o" }`
		even     = `function(all) return count(all, "r") == count(all, "b"), "uneven" end`
		leaders  = `function(all) return count(all, "rx") == 1 and count(all, "bx") == 1 end`
	)
	for name, c := range map[string]struct {
		options, check string
		// seats has "." for a person, "*" for a bot, and a letter for a person's team.
		seats string
		luck  int
		want  string
	}{
		"evenly":                    {team, "nil", "....", 0, "r b r b"},
		"from where luck says":      {team, "nil", "...", 1, "b r b"},
		"around what was chosen":    {team, "nil", ".rr*", 0, "b r r b"},
		"by default":                {redFirst, "nil", "..b", 0, "r r b"},
		"by moving the bots":        {redFirst, even, "*..*", 0, "b r r b"},
		"by moving anyone":          {redFirst, even, "......", 0, "r b r b r b"},
		"by changing two":           {team + role, leaders, "..........", 0, "or ob or ob or ob or ob xr xb"},
		"never by moving a chooser": {team, even, "rrr*", 0, "r r r b: uneven"},
		"with a mistake":            {team, "function(all) return all.x.y end", "..", 0, "r b: game.lua:6"},
		"with an endless check":     {team, "function() while true do end end", "..", 0, "r b: game.lua:6"},
		"unchecked while too few":   {team, even, ".", 0, "r"},
	} {
		rules := load(t, seated(c.options, c.check))
		var seats []game.Seat
		for _, mark := range c.seats {
			seats = append(seats, game.Seat{Bot: mark == '*', Options: fmt.Appendf(nil, `{"team":"%c"}`, mark)})
		}
		for range 2 { // the check's sandbox is used again
			filled, err := rules.FillSeats(seats, []byte("{}"), c.luck)
			var shown []string
			for _, seat := range filled {
				shown = append(shown, regexp.MustCompile(`"\w+":|\W`).ReplaceAllString(string(seat.Options), ""))
			}
			got := strings.Join(shown, " ")
			if err != nil {
				got += fmt.Sprintf(": %.10s", err)
			}
			if got != c.want {
				t.Errorf("%s: got %q, want %q", name, got, c.want)
			}
		}
	}
}

func TestSeatOptionsReachTheRulesAndOutlastAReload(t *testing.T) {
	const team = `{ key = "team", choices = { "r", "b" } }`
	scenario := playtest.Scenario{SeatOptions: []json.RawMessage{[]byte(`{"team":"b"}`)}}
	tb := lay(t, load(t, seated(team, "nil")), scenario, game.DefaultLimits())
	tb.Start()
	tb.wantPublic(`{"1":{"team":"b"},"2":{"team":"r"}}`)
	tb.checkReplay()

	edited := load(t, seated(`{ key = "team", choices = { "g", "b" } }, { key = "odds", number = { min = 0, max = 3 }, default = 1 }`, "nil"))
	reloaded, err := game.Reload(edited, tb.Record, tb.config)
	if err != nil {
		t.Fatal(err)
	}
	g, err := game.Replay(edited, reloaded.Record, tb.config)
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	if got := string(g.Public()); got != `{"1":{"odds":1,"team":"b"},"2":{"odds":1,"team":"g"}}` {
		t.Error(got)
	}
}

func TestASeatOptionThatCannotBeSpreadNeedsADefault(t *testing.T) {
	if _, err := compile(seated(`{ key = "odds", number = { min = 0, max = 3 } }`, "nil")); err == nil || !strings.Contains(err.Error(), "needs a default") {
		t.Error(err)
	}
}
