package game_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
)

// secrets are what seats 1 and 2 might do in a night, unknown to seat 3.
var secrets = map[string]string{
	"asks":       `for _ = 1, 5 do a:ask(spec) end`,
	"timeouts":   `a:ask({ name = "q", choices = { 1, 2 }, timeout = 1 })`,
	"open asks":  `room:ask_all({ a, b }, { name = "slow", choices = { 1 }, timeout = false })`,
	"races":      `room:race({ a, b }, spec, { hold = 1 })`,
	"views":      `a.private.seen = { b }; a.role = "seer"; room:delay(1); a.private.seen = nil`,
	"events":     `a:send("vision", b)`,
	"a long log": `for i = 1, 500 do a:log(("secret "):rep(100)) end`,
	"channels":   `room:channel("aaa", { read = { a, b } }); room:channel("late", { read = { a } })`,
	"actions":    `room:on("kill", { players = { a } }, print); room:on("unlisted", print)`,
	"control":    `a:control(b); b:ask(spec); b:control(b)`,
	"timers":     `room:delay(1); room:wait("x", 1); room:call("host")`,
	"chance":     `a:ask({ name = "q", number = { min = 1, max = 99 }, bot = function() return math.random(99) end })`,
	"key order":  `room.public.marks.y = 0; room.public.marks.y = nil`,
	"undone": `room:first(function() b:control(c); c:control(c); room:channel("x", { read = { c } }); room:channel("x", {}) end)
		room:on("peek", { players = { c } }, print); room:on("peek", nil); c.private.x = 1; c.private.x = nil`,
}

const night = `
local spec = { name = "q", choices = { 1, 2 } }
room.public.marks = {}
room:log("Night falls.")
c:log("Sleep well.")
room:delay(1)
room:first(function() %s
  room:wait("never") end, function() room:delay(30) end)
room.public.marks.x, room.public.marks.y, room.public.card = 1, 2, math.random(1e9)
room:channel("late", { read = { c } })
room:channel("day", { read = { c } })
c:ask({ name = "vote", choices = { a, b } })
room:wait("ever")`

// overheard is all that seat 3 and a watcher get, or can get by asking.
func overheard(t *testing.T, secret string) []string {
	tb := beginByHand(t, fmt.Sprintf(night, secret))
	var heard []string
	for tb.Now() < 31_000 {
		next := tb.Game.Next()
		if asks := tb.Game.Asks(); len(asks) > 0 && asks[0].Name == "q" && next.At > tb.Now()+2000 {
			next = game.Input{Kind: game.BotTurn, Seat: asks[0].Seat, ID: asks[0].ID, At: tb.Now() + 100}
		} else if calls := tb.Game.Calls(); len(calls) > 0 {
			next = calls[0].Reply(nil, nil)
		}
		if next.At == 31_000 {
			for _, viewer := range []int{3, game.Watcher} {
				heard = append(heard, string(tb.Game.Snapshot(viewer, 30_000)),
					fmt.Sprint(tb.Game.Hearers(viewer, "aaa") == nil, tb.Game.Hearers(viewer, "late") == nil))
			}
			heard = append(heard, tb.play(`{"seat":3,"act":"kill"}`).Message)
		}
		if refusal := tb.Step(next); refusal != nil || tb.Game.State() != game.Playing {
			t.Fatal(tb.Game.Failure())
		}
	}
	return slices.Concat(heard, tb.frames[3], tb.frames[game.Watcher], []string{string(tb.Game.Snapshot(3, 0))})
}

func TestABystanderGetsTheSameBytesWhateverHappensInSecret(t *testing.T) {
	quiet := overheard(t, "")
	if slices.Equal(quiet, overheard(t, `c:log("psst")`)) {
		t.Fatal("the test cannot see a leak")
	}
	for name, secret := range secrets {
		if got := overheard(t, secret); !slices.Equal(got, quiet) {
			t.Errorf("%s show:\n%q\nagainst\n%q", name, got, quiet)
		}
	}
}

func TestAnAsksIDIsOfUseOnlyToWhoeverPlaysItsSeat(t *testing.T) {
	tb := begin(t, `room:on("take", function() b:control(a) end)
while true do a:ask({ name = "q", choices = { 1 } }) end`)
	id := tb.clients[1].Asks[0]["id"].(string)
	finders := func() (viewers []int) {
		for viewer := range 4 {
			if _, found := tb.Game.FindAsk(viewer, id); found {
				viewers = append(viewers, viewer)
			}
		}
		return viewers
	}
	own := finders()
	tb.must(`{"seat":2,"act":"take"}`)
	controlled := finders()
	tb.must(`{"seat":1,"value":1}`)
	if got := fmt.Sprint(own, controlled, finders()); got != "[1] [2] []" {
		t.Errorf("the id was of use to %s", got)
	}
}

func TestWhoHearsAChannel(t *testing.T) {
	tb := begin(t, `room:channel("wolves", { read = { a, b }, write = { a } }); c:control(a); room:wait("ever")`)
	for _, c := range []struct {
		speaker       int
		channel, want string
	}{
		{1, "all", "[0 1 2 3]"}, {0, "all", "[]"}, {0, "watchers", "[0]"}, {1, "watchers", "[]"},
		{1, "wolves", "[1 2]"}, {2, "wolves", "[]"}, {3, "wolves", "[]"}, {0, "wolves", "[]"}, {1, "unknown", "[]"},
	} {
		var hearers []int
		for viewer := range 4 {
			if hears := tb.Game.Hearers(c.speaker, c.channel); hears != nil && hears(viewer) {
				hearers = append(hearers, viewer)
			}
		}
		if fmt.Sprint(hearers) != c.want {
			t.Errorf("%v hear viewer %d in %s, want %s", hearers, c.speaker, c.channel, c.want)
		}
	}
}
