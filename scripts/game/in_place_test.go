package game_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
)

// botGame is a long one, whose bot first runs some code. The rules' line 7 is most of their work.
func botGame(code string) string {
	return playing(`local thoughts, older = 0, coroutine.wrap(function() for i = 1, 1e9 do coroutine.yield(i) end end)
room.public.hand, room.public.sum = { 3, 1, 2 }, 0 ` + goState + `
while true do
  local n = a:ask({ name = "n", number = { min = 0, max = 1e6 }, bot = function() ` + code + ` return thoughts + math.random(9) end })
  room.public.sum = room.public.sum + n + older() + (lay(laying) or { x = 0 }).x
  for _ = 1, 2000 do end
end`)
}

const (
	busyLine = 7
	// goState is what the API hands out with a state that only Go holds.
	goState = `local cancel = room:spawn(function() room:delay(5) room.public.rang = true end) ` +
		`local lay, laying = moonhall.placements({ width = 30, height = 1, piece = { "#" } })`
	changesView = `room.public.hand[1], room.public.thinking = 0, true`
)

// playMoves returns the entries of a game's next steps.
func playMoves(t testing.TB, g *game.Game, moves int) (entries []game.Entry) {
	for range moves {
		out := g.Step(g.Next())
		if !out.Ran || g.State() != game.Playing {
			t.Fatal(out.Refusal, g.Failure())
		}
		entries = append(entries, out.Entry)
	}
	return entries
}

func beginBotGame(t testing.TB, code string, config game.Config) *game.Game {
	rules, err := compile(botGame(code))
	if err != nil {
		t.Fatal(err)
	}
	header := threeBots(game.Runtime)
	header.Options, config.Limits, config.ForgiveBots, config.BotPauseMillis = []byte("{}"), game.DefaultLimits(), true, 1000
	g := game.New(rules, header, config)
	t.Cleanup(g.Close)
	g.Step(game.Input{Kind: game.Start})
	return g
}

func TestABotThatThinksInPlacePlaysAsItDoesInACopy(t *testing.T) {
	for _, code := range []string{
		``, `thoughts = thoughts + 1`, changesView, `table.sort(room.public.hand)`, `room:shuffle(room.public.hand)`, `older()`,
		`room:log("hm") a:send("hm")`, `room:on("hm", print)`, `a:control(b)`, `moonhall.branch().hm = 1`, `room.public.sum = 0 error("oops")`,
		`cancel()`, `lay(laying)`, `if room.public.sum > 30 then room.public.sum = older() end`,
	} {
		inCopy, inPlace := beginBotGame(t, code, game.Config{}), beginBotGame(t, code, game.Config{ThinksInPlace: true})
		if !reflect.DeepEqual(playMoves(t, inPlace, 12), playMoves(t, inCopy, 12)) {
			t.Errorf("%s: the journals differ", code)
		}
		if got, want := string(inPlace.Snapshot(1, 0)), string(inCopy.Snapshot(1, 0)); got != want {
			t.Errorf("%s: a player sees %s, not %s", code, got, want)
		}
	}
}

func TestHowOftenTheRulesRunForABotsMove(t *testing.T) {
	for _, c := range []struct {
		code    string
		inPlace bool
		runs    float64
	}{{``, true, 1}, {`for _ in moonhall.placements({ width = 2, height = 1, piece = { "#" } }) do end`, true, 1}, {``, false, 2}, {changesView, true, 2}, {changesView, false, 2}} {
		profile := vm.NewProfile(1)
		g := beginBotGame(t, c.code, game.Config{ThinksInPlace: c.inPlace, Profile: profile})
		playMoves(t, g, 20)
		clear(profile.Instructions)
		playMoves(t, g, 200)
		if runs := float64(profile.Instructions[vm.Position{File: game.MainFile, Line: busyLine}]) / 200 / 2000; runs < 0.85*c.runs || runs > 1.15*c.runs {
			t.Errorf("%+v: %.2f", c, runs)
		}
	}
}

// BenchmarkBotThatChangesAView times the ten moves up to the 20th, and up to the 200th, as a server plays them.
func BenchmarkBotThatChangesAView(b *testing.B) {
	const timed = 10
	for _, move := range []int{20, 200} {
		b.Run(fmt.Sprint("move ", move), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				b.StopTimer()
				g := beginBotGame(b, changesView, game.Config{})
				playMoves(b, g, move-timed)
				b.StartTimer()
				playMoves(b, g, timed)
			}
		})
	}
}
