package game_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

const opening = `room:ask_all(room.players, { name = "open", choices = { 1 } }) `

func opened(t *testing.T, body string, limits game.Limits) *served {
	t.Helper()
	s := serve(t, among("", opening+body), people(2, true), limits)
	s.answer(1, "1")
	s.answer(2, "1")
	return s
}

func tight() game.Limits {
	limits := game.DefaultLimits()
	limits.StepInstructions, limits.BotInstructions = 50_000, 500_000
	return limits
}

const wonByA = `finished {"winners":[1]} left [] early false`

func TestAnInputThatBreaksTheRulesIsRefusedAndChangesNothing(t *testing.T) {
	answer := func(value string) game.Input { return game.Input{Kind: game.Answer, ID: 2, Value: []byte(value)} }
	for body, c := range map[string]struct {
		bad  game.Input
		good string
	}{
		`room.public.n = 1 room.public.n = tonumber((b:ask({ name = "n", text = {} }))) + 1`:                       {answer(`"x"`), `"7"`},
		`b:ask({ name = "n", text = {}, validate = function(s) room.public.n = 1 return s:byte(1) > 64 end })`:     {answer(`""`), `"z"`},
		`for _ = 1, b:ask({ name = "n", number = { min = 1, max = 1e9 } }) do end`:                                 {answer(`1e9`), `3`},
		`room.public.n = 1 / b:ask({ name = "n", choices = { 0, 1 } })`:                                            {answer(`0`), `1`},
		`room.public.n = b:ask({ name = "n", choices = { 1 }, optional = true }) + 1`:                              {game.Input{Kind: game.Pass, ID: 2}, `1`},
		`room:on("go", function(p, v) room.public.n = v.n + 1 end) b:ask({ name = "n", choices = { 1 } })`:         {game.Input{Kind: game.Act, Name: "go", Value: []byte(`{}`)}, `1`},
		`local n, d = b:ask({ name = "n", text = {} }):match("(%d)d(%d)") room.public.n = n * d -- no draw is one`: {answer(`"x"`), `"2d6"`},
	} {
		s := opened(t, body+"\nreturn { winners = { a } }", tight())
		before, due := string(s.Snapshot(2, 9000)), s.Next()
		c.bad.Seat, c.bad.At = 2, 5000
		for range 2 {
			out := s.step(c.bad)
			if out.Ran || out.Refusal == nil || out.Refusal.Code != game.CodeInvalid || out.ReplayedWork == 0 || s.Frame(1) != nil || s.Frame(2) != nil {
				t.Fatalf("%s: %+v", body, out)
			}
		}
		if after := string(s.Snapshot(2, 9000)); after != before || s.Next().At != due.At {
			t.Errorf("%s: the seat had\n%s\nand has\n%s", body, before, after)
		}
		if len(s.forgiven) != 1 || !strings.HasPrefix(s.forgiven[0], "game.lua:") {
			t.Errorf("%s: the log has %q", body, s.forgiven)
		}
		s.answer(2, c.good)
		s.wantEnding(t, wonByA)
	}
}

func TestOutsideAServerSuchAnInputFailsTheGame(t *testing.T) {
	tb := begin(t, `room.public.n = tonumber((b:ask({ name = "n", text = {} }))) + 1`)
	tb.must(`{"seat":2,"value":"x"}`)
	tb.wantFailure(2, "arithmetic")
}

func TestAnotherAnswerStandsInForOneThatFails(t *testing.T) {
	for _, body := range []string{
		`room.public.n = tonumber((b:ask({ name = "n", text = {} }))) + 1`,
		`assert(b:ask({ name = "n", cell = { width = 9, height = 9 } }).y == 9)`,
		`room.public.n = b:ask({ name = "n", choices = { 1 }, optional = true }) + 1`,
		`room.public.n = 1 / b:ask({ name = "n", choices = { 0, 1 }, default = 0 })`,
		`for _ = 1, b:ask({ name = "n", number = { min = 1, max = 1e9 } }) do end`,
		`assert(b:ask({ name = "n", text = {}, bot = function() return "2d6" end }):match("%dd%d"))`,
	} {
		s := opened(t, body+"\nreturn { winners = { a } }", tight())
		s.playUntil(game.Never)
		s.wantEnding(t, wonByA)
	}
}

func TestAGameFailsOnlyWhenNoAnswerWorks(t *testing.T) {
	s := opened(t, `b:ask({ name = "n", choices = { 1, 2 } }) error("broken")`, tight())
	if out := s.answer(2, "1"); out.Refusal == nil || s.State() != game.Playing {
		t.Fatalf("%+v", out)
	}
	s.playUntil(game.Never)
	s.wantEnding(t, "failed  left [] early false")

	s = opened(t, `b:ask({ name = "n", choices = { 1, 2 }, timeout = false }) error("broken")`, tight())
	s.answer(2, "1") // no timeout would ever end it
	s.wantEnding(t, "failed  left [] early false")
}

func TestAMoveThatBreaksALaterStepIsTheOneThatGoes(t *testing.T) {
	const bid, sum = `{ name = "bid", text = {} }`, ` room.public.sum = tonumber(x) * 10 + tonumber(y) return { winners = { a } }`
	for _, c := range []struct {
		body string
		// again says that the sender is asked again, and rivalAgain that their rival then is too.
		again, rivalAgain bool
		want              string
	}{
		{`local bids = room:ask_all(room.players, ` + bid + `) local x, y = bids[a], bids[b]`, true, false, "57"},
		{`local y = b:ask(` + bid + `) local x = a:ask(` + bid + `)`, true, true, "57"},
		{`local y = b:ask(` + bid + `) b.private.card = math.random(9) local x = a:ask(` + bid + `)`, false, false, "51"},
		{`local y = b:ask(` + bid + `) room:send("card", 9) local x = a:ask(` + bid + `)`, false, false, "51"},
		{`local y = b:ask(` + bid + `) room:delay(1) y = y + 0 local x = a:ask(` + bid + `)`, true, true, "57"},
	} {
		s := opened(t, c.body+sum, tight())
		s.answer(2, `"x"`)
		s.playUntil(1000)
		if s.Asks()[0].Seat == 1 {
			s.answer(1, `"5"`)
		}
		if told := string(s.Snapshot(2, 0)); !strings.Contains(told, "B made a move that the game could not take") || strings.Contains(string(s.Snapshot(1, 0)), "could not") {
			t.Errorf("%s: the sender alone should be told: %s", c.body, told)
		}
		if c.again {
			s.answer(2, `"7"`)
			s.playUntil(s.Now() + 1000)
		}
		if c.rivalAgain {
			s.answer(1, `"5"`)
		}
		s.wantEnding(t, wonByA)
		if string(s.Public()) != `{"sum":`+c.want+`}` {
			t.Errorf("%s: public is %s", c.body, s.Public())
		}
		reloaded, err := game.Reload(s.Rules(), s.record, game.Config{Limits: tight()})
		if err != nil || reloaded.Note != "" {
			t.Errorf("%s: a reload gives %v %s", c.body, err, reloaded.Note)
		}
	}
}

func TestWhoKeepsSendingSuchAMoveGetsAStandIn(t *testing.T) {
	s := opened(t, `local y = b:ask({ name = "bid", text = {}, timeout = false }) room:delay(1) room.public.n = y + 0 return { winners = { a } }`, tight())
	for sent := 0; s.State() == game.Playing && sent < 9; sent++ {
		s.answer(2, `"x"`)
		s.playUntil(game.Never)
	}
	s.wantEnding(t, wonByA)
}

func TestJunkIsNoWayToReadSealedBidsAndBidAgain(t *testing.T) {
	s := opened(t, `local bids = room:ask_all(room.players, { name = "bid", text = {} }) room.public.bids = bids room:delay(1)
		return { winners = { tonumber(bids[a]) > tonumber(bids[b]) and a or b } }`, tight())
	s.answer(1, `"50"`)
	s.answer(2, `"x"`)
	s.playUntil(1000)
	s.wantEnding(t, wonByA)
	holds(t, string(s.Snapshot(1, 0)), `"bids":{"1":"50","2":"1"}`, "was put right")
}

func TestAnswersStandInForSeveralSilences(t *testing.T) {
	for _, wait := range []string{"", "room:delay(1)"} {
		s := opened(t, `local bids = room:ask_all(room.players, { name = "bid", text = {} }) `+wait+` room.public.sum = bids[a] + bids[b] return { winners = { a } }`, tight())
		s.playUntil(game.Never)
		s.wantEnding(t, wonByA)
		if strings.Contains(string(s.Snapshot(1, 0))+string(s.Snapshot(2, 0)), "made a move") {
			t.Errorf("someone who sent nothing is blamed: %s", s.Snapshot(1, 0))
		}
	}
}

func TestOldJunkIsBlamedBeforeTheMoveThatLeadsToIt(t *testing.T) {
	for _, wait := range []string{"", "room:delay(1)"} {
		for _, junk := range []int{1, 2, 8, 500} {
			s := opened(t, `local tips = {} room:on("tip", function(p, v) tips[#tips + 1] = v end)
				while a:ask({ name = "n", choices = { "draw", "stop" } }) == "draw" do end `+wait+`
				room.public.sum = 0 for _, tip in ipairs(tips) do room.public.sum = room.public.sum + tip end
				return { winners = { a } }`, tight())
			tip := func(seat int, value string) {
				s.step(game.Input{Kind: game.Act, Seat: seat, Name: "tip", Value: []byte(value)})
			}
			tip(2, "3")
			for range junk {
				tip(2, `"x"`)
			}
			tip(2, "4")
			tip(1, "5")
			for range 30 {
				s.answer(1, `"draw"`)
			}
			s.answer(1, `"stop"`)
			s.playUntil(1000)
			if junk > 8 {
				s.wantEnding(t, `finished {"reason":"B kept making moves that the game could not take","winners":[1]} left [2] early false`)
				continue
			}
			s.wantEnding(t, wonByA)
			if string(s.Public()) != `{"sum":12}` || strings.Contains(string(s.Snapshot(1, 0)), "made a move") {
				t.Errorf("%d of them, then %q: %s", junk, wait, s.Snapshot(1, 0))
			}
		}
	}
}

func TestAnActionThatBreaksALaterStepIsTakenBack(t *testing.T) {
	s := opened(t, `local n = 0 room:on("set", function(p, v) n = v end) a:ask({ name = "n", choices = { 1 } }) room.public.n = n + 1 return { winners = { a } }`, tight())
	s.step(game.Input{Kind: game.Act, Seat: 2, Name: "set", Value: []byte(`{}`)})
	s.answer(1, "1")
	s.wantEnding(t, wonByA)
}

func TestGoingBreaksNoGame(t *testing.T) {
	const waits = ` a:ask(function() assert(not (b.bot and hard)) return { name = "n", choices = { 1 } } end) return { winners = { a } }`
	for _, hard := range []bool{false, true} {
		s := serve(t, among("", fmt.Sprint(opening, "hard = ", hard, ` for _, name in ipairs({ "leave", "offline" }) do room:on(name, function() error("broken") end) end`, waits)),
			people(3, true), tight())
		for seat := 1; seat <= 3; seat++ {
			s.answer(seat, "1")
		}
		s.step(game.Input{Kind: game.Offline, Seat: 2})
		s.step(game.Input{Kind: game.Leave, Seat: 2})
		s.playUntil(game.Never)
		s.wantEnding(t, map[bool]string{
			false: `finished {"winners":[1]} left [2] early false`,
			true:  `finished {"reason":"B left the game","winners":[1,3]} left [2] early false`,
		}[hard])
	}
}

func TestWhoWroteMostIsNotBlamedForAnothersOverrun(t *testing.T) {
	for _, cost := range []string{`for _ = 1, n do end`, `local s = ("x"):rep(n)`} {
		source := among("", `for _ = 1, 20 do a:ask({ name = "tell", text = { max = 1000 } }) end
			local n = b:ask({ name = "n", number = { min = 1, max = 1e9 } }) `+cost+` return { winners = { a } }`)
		s := serve(t, source, people(2, true), tight())
		tb := lay(t, s.Rules(), playtest.Scenario{Names: []string{"A", "B"}}, tight())
		tb.Start()
		story := `"` + strings.Repeat("x", 999) + `"`
		for range 20 {
			s.answer(1, story)
			tb.must(`{"seat":1,"value":` + story + `}`)
		}
		if out := s.answer(2, "1e9"); out.Refusal == nil {
			t.Errorf("%s: %+v", cost, out)
		}
		s.answer(2, "1")
		s.wantEnding(t, wonByA)
		tb.must(`{"seat":2,"value":1e9}`)
		tb.wantFailure(3, "the limit")
	}
}

func TestAGameThatEndsBeforeEachHasMovedIsUnrated(t *testing.T) {
	const body = `room:on("resign", function(p) room:wake("resigned") end)
		room:first(function() room:wait("resigned") end, function()
			for _, p in ipairs({ a, b, a, b }) do
				if not p:ask({ name = "n", choices = { 1 }, default = false }) then return end
			end
		end)
		room:delay(1)
		return { winners = { a } }`
	for moves := range 4 {
		for _, resigns := range []bool{false, true} {
			s := serve(t, among("", body), people(2, true), tight())
			for move := range moves {
				s.answer(1+move%2, "1")
			}
			if resigns {
				s.step(game.Input{Kind: game.Act, Seat: 2, Name: "resign"})
			}
			s.playUntil(game.Never)
			s.wantEnding(t, fmt.Sprint(`finished {"winners":[1]} left [] early `, moves < 2))
		}
	}
}

func TestTakingFromAShuffledListIsFinal(t *testing.T) {
	for take, final := range map[string]bool{
		`a.private.card = table.remove(deck)`:                       true,
		`a.private.card = table.remove(deck, 1)`:                    true,
		`a.private.card, deck[2] = deck[2], false`:                  true,
		`a.private.card = table.remove(deck) table.insert(deck, 9)`: true,
		`table.insert(deck, 1, 9)`:                                  false,
		`room.public.left = #deck`:                                  false,
	} {
		tb := begin(t, `local deck = room:shuffle({ 1, 2, 3, 4 }) for _ = 1, 99 do room:shuffle({ 1, 2 }) end
			a:ask({ name = "draw", choices = { 1 }, undo = true }) `+take+` a:ask({ name = "end", choices = { 1 } })`, `{"seat":1,"value":1}`)
		if refusal := tb.play(`{"seat":1,"undo":true}`); (refusal != nil) != final {
			t.Errorf("after %s an undo gives %v", take, refusal)
		}
	}
}
