package game_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/vm"
)

// served plays as a server does, until nothing is due but what people must do.
type served struct {
	*game.Game
	record   game.Record
	forgiven []string
}

func serve(t *testing.T, source string, header game.Header, limits game.Limits) *served {
	t.Helper()
	header.Options = []byte("{}")
	s := &served{Game: game.New(load(t, source), header, game.Config{Limits: limits, ForgiveBots: true, ForgiveText: true, ForgiveInputs: true}), record: game.Record{Header: header}}
	t.Cleanup(s.Close)
	s.step(game.Input{Kind: game.Start})
	return s
}

func (s *served) step(in game.Input) game.Output {
	out := s.Step(in)
	if out.Ran {
		s.record.Entries = append(s.record.Entries, out.Entry)
	}
	for _, mistake := range []*vm.Error{out.Forgiven, out.Survived} {
		if mistake != nil {
			s.forgiven = append(s.forgiven, mistake.Error())
		}
	}
	if out.Again {
		return s.step(in)
	}
	return out
}

func (s *served) playUntil(at int64) {
	for next := s.Next(); next.At <= at && next.At != game.Never; next = s.Next() {
		s.step(next)
	}
}

func (s *served) checkReplay(t *testing.T) {
	t.Helper()
	again, err := game.Replay(s.Rules(), s.record, game.Config{Limits: game.DefaultLimits()})
	if err != nil {
		t.Fatal(err)
	}
	defer again.Close()
	if got, want := string(again.Snapshot(1, 0)), string(s.Snapshot(1, 0)); got != want || again.State() != s.State() {
		t.Errorf("a replay is %s with %s, not %s with %s", again.State(), got, s.State(), want)
	}
}

func threeBots(runtime int) game.Header {
	return game.Header{Runtime: runtime, Seats: []game.Seat{{Bot: true}, {Bot: true}, {Bot: true}}}
}

const meddling = `room.public.meddled, room.public.sum = 0, 0
for _ = 1, 3 do
  local n = a:ask({ name = "n", choices = { 1, 2, 3 }, bot = function()
    room.public.meddled = room.public.meddled + 1
    room:log("thinking")
    return room.public.meddled
  end })
  room.public.sum = room.public.sum + n
end`

func TestWhatABotChangesReachesOnlyAGameOfRuntime1(t *testing.T) {
	for runtime, want := range map[int]string{1: `{"meddled":3,"sum":6}`, game.Runtime: `{"meddled":0,"sum":3}`} {
		s := serve(t, playing(meddling), threeBots(runtime), game.DefaultLimits())
		s.playUntil(game.Never)
		if string(s.Public()) != want {
			t.Errorf("under runtime %d, public is %s", runtime, s.Public())
		}
		s.checkReplay(t)
	}
}

func TestAReplayNeverThinksAgain(t *testing.T) {
	s := serve(t, playing(`for _ = 1, 3 do a:ask({ name = "n", choices = { 1, 2 }, bot = function() for _ = 1, 1e6 do end return 2 end }) end`),
		threeBots(game.Runtime), game.DefaultLimits())
	s.playUntil(game.Never)
	again, err := game.Replay(s.Rules(), s.record, game.Config{Limits: game.DefaultLimits()})
	if err != nil || again.Work() > 10_000 || string(s.record.Entries[3].Value) != "2" {
		t.Errorf("%v after %d instructions, from %+v", err, again.Work(), s.record.Entries)
	}
}

func TestABotThatFailsIsForgivenOnlyInAServedGame(t *testing.T) {
	limits := game.DefaultLimits()
	limits.BotInstructions = 100_000
	for body, want := range map[string]string{
		`error("oops")`:         "game.lua:3: the bot of seat 1: oops",
		`while true do end`:     "game.lua:3: the bot of seat 1: it thought too long",
		`room:finish({})`:       "game.lua:3: the bot of seat 1: it cannot end the game",
		`moonhall.fail("oops")`: "game.lua:3: the bot of seat 1: oops",
		`room:delay(1)`:         "game.lua:3: the bot of seat 1: bot cannot wait",
	} {
		// It leaves the only legal answer looking illegal, so the draw needs a fresh copy.
		source := playing(`local legal = 7
room.public.n = a:ask({ name = "n", number = { min = 1, max = 9 }, validate = function(n) return n == legal end, bot = function() legal = 0; ` + body + ` end })`)
		s := serve(t, source, threeBots(game.Runtime), limits)
		s.playUntil(game.Never)
		if string(s.Public()) != `{"n":7}` || len(s.forgiven) != 1 || !strings.HasPrefix(s.forgiven[0], want) {
			t.Errorf("%s: public is %s, after %q", body, s.Public(), s.forgiven)
		}
		s.checkReplay(t)

		tb := lay(t, s.Rules(), playtest.Scenario{Bots: []int{1}}, limits)
		tb.Start()
		if tb.Game.State() != game.Failed || !strings.HasPrefix(tb.Game.Failure().Error(), want) {
			t.Errorf("%s: a designer gets %v", body, tb.Game.Failure())
		}
		tb.checkReplay()
	}
}

func TestAnAnswerThatOnlyAStrayedCopyAcceptsIsDrawnAgain(t *testing.T) {
	s := serve(t, playing(`local legal = 7
room.public.n = a:ask({ name = "n", number = { min = 1, max = 9 }, validate = function(n) return n == legal end, bot = function() legal = 2; return 2 end })`),
		threeBots(game.Runtime), game.DefaultLimits())
	s.playUntil(game.Never)
	if string(s.Public()) != `{"n":7}` {
		t.Errorf("public is %s", s.Public())
	}
	s.checkReplay(t)
}

func TestNobodyForfeitsBecauseAStrayedCopyAcceptsNothing(t *testing.T) {
	const ask = `a:ask({ name = "n", choices = { 1, 2, 3 }, validate = function(n) return n == legal end, bot = %s })`
	for _, body := range []string{
		"room.public.n = " + fmt.Sprintf(ask, "function() legal = nil; return 2 end"),
		`b:ask({ name = "n", choices = { 1 }, bot = function() legal = nil; return 1 end }) room.public.n = ` + fmt.Sprintf(ask, "nil"),
	} {
		s := serve(t, playing("local legal = 2 "+body), threeBots(game.Runtime), game.DefaultLimits())
		s.playUntil(game.Never)
		if string(s.Public()) != `{"n":2}` {
			t.Errorf("%s: public is %s, and the result %s", body, s.Public(), s.Result())
		}
		s.checkReplay(t)
	}
}

func TestABotsBudgetRunsDownTheSameWayEachTime(t *testing.T) {
	limits := game.DefaultLimits()
	limits.BotInstructions = 200_000
	source := playing(`room.public.outside = moonhall.budget()
room.public.rounds = a:ask({ name = "n", number = { min = 0, max = 1e6 }, bot = function()
  local rounds = 0
  while moonhall.budget() > 0.5 do rounds = rounds + 1 end
  return rounds
end })`)
	var publics []string
	for range 2 {
		s := serve(t, source, threeBots(game.Runtime), limits)
		s.playUntil(game.Never)
		publics = append(publics, string(s.Public()))
		if rounds := string(s.record.Entries[1].Value); len(rounds) != 5 || len(s.forgiven) > 0 {
			t.Errorf("%s rounds; %q", rounds, s.forgiven)
		}
	}
	if publics[0] != publics[1] || !strings.Contains(publics[0], `"outside":1,`) {
		t.Errorf("%q", publics)
	}
}

func TestAGameOfRuntime1SeesNothingThatCameLater(t *testing.T) {
	s := serve(t, playing(`local clock = require("moonhall.clocks").new(room, 5)
room.public.seen = a.release or a.away or a.bot_level or moonhall.budget or clock.ends_at or pcall(require, "moonhall.search")`),
		threeBots(1), game.DefaultLimits())
	if got := string(s.Public()); got != `{"seen":false}` {
		t.Errorf("public is %s (%v)", got, s.Failure())
	}
}
