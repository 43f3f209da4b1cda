package game_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

const (
	setOne  = `{"seat":1,"value":1}`
	undoOne = `{"seat":1,"undo":true}`
)

func TestWhatMakesAnAnswerFinal(t *testing.T) {
	const rules = `local deck = require("moonhall.decks").new(room, { 1, 2 })
room:on("nod", function() end)
room:spawn(function() b:ask({ name = "other", choices = { 1 }, undo = true }); b:ask({ name = "more", choices = { 1 } }) end)
room:spawn(function() room:delay(5) end)
room:spawn(function() room:wait("bell") end)
local spec = { name = "set", choices = { 1, 2 }, undo = true }
%s
a:ask(spec)
%s
a:ask({ name = "plain", choices = { 1 } })
a:ask(spec)`
	for name, c := range map[string]struct {
		before, after, move string
		undoable            bool
	}{
		"nothing":               {undoable: true},
		"an absence":            {move: `{"seat":2,"away":true,"after":100}`, undoable: true},
		"an unheard connection": {move: `{"seat":1,"offline":true}`, undoable: true},
		"an empty deck":         {before: `deck:deal(2)`, after: `deck:draw()`, undoable: true},
		"an unused hidden part": {before: `spec = { name = "set", undo = true, choices = { 1, 2 }, next = function(n) return n == 2 and { choices = { 5 }, hidden = true } end }`, undoable: true},
		"no undo in the ask":    {before: `spec.undo = nil`},
		"math.random":           {after: `math.random(6)`},
		"a shuffle":             {after: `room:shuffle({ 1, 2 })`},
		"a card":                {after: `deck:draw()`},
		"a peek":                {after: `deck:peek(1)`},
		"no_undo":               {after: `moonhall.no_undo()`},
		"a hidden choice":       {before: `spec.hidden = true`},
		"a new host call":       {after: `room:spawn(function() room:call("pay") end)`},
		"a cancelled host call": {before: `local cancel = room:spawn(function() room:call("pay") end)`, after: `cancel()`},
		"control":               {after: `a:control(c)`},
		"a release":             {after: `c:release()`},
		"no open ask":           {after: `room:wait("ever")`},
		"a plain answer":        {move: setOne},
		"another's answer":      {move: `{"seat":2,"value":1}`},
		"a bot's answer":        {move: `{"seat":2,"bot":true}`},
		"an action":             {move: `{"seat":3,"act":"nod"}`},
		"a timer":               {move: `{"timer":true}`},
		"a wake":                {move: `{"wake":"bell"}`},
		"a leaver":              {move: `{"seat":3,"leave":true}`},
		"the end":               {after: `room:finish()`},
	} {
		t.Run(name, func(t *testing.T) {
			tb := beginByHand(t, fmt.Sprintf(rules, c.before, c.after))
			if tb.play(`{"seat":1,"value":[1]}`) != nil {
				tb.must(setOne)
			}
			if c.move != "" {
				tb.must(c.move)
			}
			if refusal := tb.play(undoOne); (refusal == nil) != c.undoable || tb.Game.Failure() != nil {
				t.Errorf("the undo got %v (failure: %v)", refusal, tb.Game.Failure())
			}
			tb.checkReplay()
		})
	}
}

func TestAnUndoKillsTheIDsOfItsAsksAlone(t *testing.T) {
	tb := begin(t, `room:spawn(function() b:ask({ name = "other", choices = { 1 } }) end)
while true do a:ask({ name = "set", choices = { 1 }, undo = true }) end`)
	other, seen := tb.clients[2].Asks[0]["id"].(string), []string{}
	for _, move := range []string{setOne, setOne, undoOne, undoOne, setOne, undoOne, setOne, setOne, undoOne, setOne} {
		seen = append(seen, tb.clients[1].Asks[0]["id"].(string))
		tb.must(move)
		for _, id := range seen {
			if _, open := tb.Game.FindAsk(1, id); open {
				t.Fatalf("after %d moves an old id is open again", len(seen))
			}
		}
	}
	if _, open := tb.Game.FindAsk(2, other); !open {
		t.Error("another seat's ask lost its id")
	}
}

func TestAnUndoIsNoWayOutOfARatedGame(t *testing.T) {
	tb := lay(t, load(t, playing(`room:ask_all({ b, c }, { name = "go", choices = { 1 } })
while true do a:ask({ name = "set", choices = { 1 }, undo = true }) end`)), playtest.Scenario{Rated: true, Manual: true}, game.DefaultLimits())
	tb.Start()
	tb.must(`{"seat":2,"value":1}`, `{"seat":3,"value":1}`, setOne, undoOne, `{"seat":1,"leave":true}`)
	if tb.Game.EndedEarly() {
		t.Error("the game rates nobody")
	}
}

func TestUndosAreBoundedAndTheSeatPlaysOn(t *testing.T) {
	limits := game.DefaultLimits()
	limits.SeatInputBytes, limits.GameSteps = 1000, 5
	tb := lay(t, load(t, playing(`while true do a:ask({ name = "set", choices = { 1 }, undo = true }) end`)), playtest.Scenario{}, limits)
	tb.Start()
	for range 100 {
		tb.must(setOne)
		if refusal := tb.play(undoOne); refusal != nil {
			tb.must(setOne)
			if refusal.Code != game.CodeRateLimited || tb.Game.State() != game.Playing {
				t.Error(refusal, tb.Game.Failure())
			}
			return
		}
	}
	t.Error("no undo was refused")
}

func TestABotsThoughtOfAnUndoneGameIsDropped(t *testing.T) {
	tb := beginByHand(t, `local n = a:ask({ name = "set", choices = { 1, 2 }, undo = true })
room:together(function() a:ask({ name = "end", choices = { 1 } }) end,
  function() room.public.heard = b:ask({ name = "echo", choices = { 1, 2 }, bot = function() return n end }) end)`)
	tb.must(`{"seat":2,"leave":true}`, setOne)
	thought := tb.Game.BeginThought(tb.Game.Next())
	thought.Run(func() bool { return true })
	tb.must(undoOne, `{"seat":1,"value":2}`)
	if _, wanted := tb.Game.EndThought(thought, tb.Now()); wanted {
		t.Error("the bot's answer to an undone ask was kept")
	}
	tb.must(`{"seat":2,"bot":true}`)
	tb.wantPublic(`{"heard":2}`)
}

// building keeps its state in locals, upvalues, branches, actions and channels, and has a bot.
const building = `local deck, total = require("moonhall.decks").new(room, require("moonhall.decks").standard()), 0
room.public.built = {}
room:on("peek", function(p) return total % 2 == 0 and { label = "At " .. total } end, function() end)
for round = 1, 4 do
  for _, p in ipairs(room.players) do
    repeat
      local n = p:ask({ name = "build", number = { min = 0, max = 6 }, undo = true, timeout = 1000,
        validate = function(n) return n ~= total % 7 end, bot = function() return math.random(0, 2) end })
      total, p.private.last = total + n, n
      if n == 1 then p.private.card = deck:draw() end
      if n == 2 then room:channel("club", { read = { p } }); p:log("secret " .. total) end
      if n == 3 then room:spawn(function() room.public.aside = b:ask({ name = "aside", choices = { total }, timeout = false }) end) end
      if n > 3 then table.insert(room.public.built, n); room:log(p.name .. " builds " .. n) end
    until n == 0
  end
end
return { winners = { room.players[total % 3 + 1] }, total = total, luck = math.random(1e9) }`

var askIDs = regexp.MustCompile(`"id":"[\w-]{16}",|,"undo":true(,"undo_until":[\d.]+)?`)

func seenByAll(g *game.Game, now int64) (seen []string) {
	for viewer := range 4 {
		seen = append(seen, askIDs.ReplaceAllString(string(g.Snapshot(viewer, now)), ""))
	}
	return seen
}

func TestAnyRunOfMovesAndUndosEndsAsTheMovesThatRemain(t *testing.T) {
	rules, undos := load(t, playing(building)), 0
	for seed := range seeds(25) {
		random, scenario := rand.New(rand.NewPCG(uint64(seed), 17)), playtest.Scenario{Seed: seed, Manual: true}
		tb := lay(t, rules, scenario, game.DefaultLimits())
		tb.Start()
		var remain []game.Input
		for tb.Game.State() == game.Playing {
			asks := tb.Game.Asks()
			ask := asks[len(asks)-1-random.IntN(8)/7*random.IntN(len(asks))]
			in := game.Input{Kind: game.Answer, At: tb.Now() + int64(random.IntN(500)), Seat: ask.Seat, ID: ask.ID, Value: fmt.Append(nil, random.IntN(7))}
			switch roll := random.IntN(20); {
			case roll < 7:
				in.Kind = game.Undo
			case roll == 7:
				in = game.Input{Kind: game.Away + game.Kind(random.IntN(2)), At: in.At, Seat: 1 + random.IntN(3), ID: 1e9}
			case roll == 8 || ask.Name == "aside":
				in.Kind, in.Value = game.BotTurn, nil
			}
			journal := slices.Clone(tb.Record.Entries)
			switch refusal := tb.Step(in); {
			case refusal != nil:
			case in.Kind != game.Undo:
				remain = append(remain, in)
			default:
				undos++
				last := len(remain) - 1
				for remain[last].Kind != game.Answer {
					last--
				}
				remain = slices.Delete(remain, last, last+1)
				if len(tb.Record.Entries) != len(journal)+1 {
					t.Fatalf("seed %d: an undo must add one entry", seed)
				}
				if undos%10 == 0 {
					tb.checkReplay()
					sameAsPlayed(t, tb, scenario, remain)
				}
			}
		}
		tb.checkReplay()
		sameAsPlayed(t, tb, scenario, remain)
		reloaded, err := game.Reload(rules, tb.Record, tb.config)
		if err != nil || reloaded.Note != "" || reloaded.Record.Entries[len(reloaded.Record.Entries)-1].Digest != tb.Record.Entries[len(tb.Record.Entries)-1].Digest {
			t.Fatalf("seed %d ends otherwise after a reload: %v %s", seed, err, reloaded.Note)
		}
	}
	if undos < 20 {
		t.Errorf("only %d undos were taken", undos)
	}
}

func sameAsPlayed(t *testing.T, tb *table, scenario playtest.Scenario, inputs []game.Input) {
	t.Helper()
	plain, _ := playtest.NewTable(tb.Game.Rules(), scenario, game.DefaultLimits(), nil)
	defer plain.Close()
	for _, in := range inputs {
		if refusal := plain.Step(in); refusal != nil {
			t.Fatalf("seed %d: %v", scenario.Seed, refusal)
		}
	}
	if got, want := seenByAll(tb.Game, tb.Now()), seenByAll(plain.Game, tb.Now()); !slices.Equal(got, want) || tb.Game.Failure() != nil {
		t.Fatalf("seed %d: with undos\n%s\nwithout\n%s\n(failure: %v)", scenario.Seed, got, want, tb.Game.Failure())
	}
}

func TestAReplayRunsNoStepTwiceHoweverManyUndos(t *testing.T) {
	tb := begin(t, `while true do a:ask({ name = "set", choices = { 1 }, undo = true }); for _ = 1, 100000 do end end`)
	for range 20 {
		tb.must(setOne, setOne, undoOne)
	}
	yields := func(entries []game.Entry) (count int) {
		config := game.Config{Limits: game.DefaultLimits(), Yield: func() bool { count++; return true }}
		g, err := game.Replay(tb.Game.Rules(), game.Record{Header: tb.Record.Header, Entries: entries}, config)
		if err != nil {
			t.Fatal(err)
		}
		g.Close()
		return count
	}
	if with, without := yields(tb.Record.Entries), yields(game.WithoutUndone(tb.Record.Entries)); without == 0 || with > without*3/2 {
		t.Errorf("the replay took %d slices, and %d without the undos", with, without)
	}
}
