package train_test

import (
	"bytes"
	"context"
	"runtime"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/scripts/bot/policy"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/sim"
	"github.com/moonhall/moonhall/scripts/playtest/train"
)

var limits = sim.DefaultLimits()

func load(t *testing.T, source string, model []byte) *game.Rules {
	t.Helper()
	b := bundle.New("toy", map[string][]byte{game.MainFile: []byte(source)})
	b.Model = model
	rules, err := game.Load(b, limits)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

// duel has two players score by body in each of so many rounds.
func duel(rounds, body string) string {
	return `return { players = 2, play = function(room)
		local points = { 0, 0 }
		room.public.points = points
		for round = 1, ` + rounds + ` do for seat, p in ipairs(room.players) do
			local other = room.players[3 - seat]
			points[seat] = points[seat] + (function() ` + body + ` end)()
		end end
		return { winners = { points[1] ~= points[2] and room.players[points[1] > points[2] and 1 or 2] or nil } }
	end }`
}

func learn(t *testing.T, source string, games int) []byte {
	t.Helper()
	model, progress, err := train.Run(t.Context(), load(t, source, nil), train.Config{Games: games, Seed: 1, Limits: limits})
	if err != nil || progress.Games != games || progress.Failed > 0 {
		t.Fatalf("%+v, %v", progress, err)
	}
	return model.Encode()
}

func try(t *testing.T, source string, games int) train.Trial {
	t.Helper()
	rules := load(t, source, learn(t, source, games))
	trial, err := train.Try(rules, rules.Model.Load(), limits, 100, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Logf("it wins %.2f of %d games, and random play %.2f", trial.Model.Rate(), trial.Model.Games, trial.Random.Rate())
	return trial
}

const echo = `local side = math.random(2) == 1 and "heads" or "tails"
	p.private.side, other.private.side = nil, nil
	HOLDER.private.side = side
	return p:ask({ name = "call", choices = { "heads", "tails" } }) == side and 1 or 0`

func TestItLearnsFromItsOwnSecretsAndNotFromOthers(t *testing.T) {
	if own := try(t, duel("6", strings.Replace(echo, "HOLDER", "p", 1)), 500); own.Model.Rate() < 0.9 || !own.Beats() {
		t.Error("it does not call the side that it is shown")
	}
	if try(t, duel("6", strings.Replace(echo, "HOLDER", "other", 1)), 500).Beats() {
		t.Error("it calls a side that only its rival is shown")
	}
}

func TestItLearnsAFormThatValidateMostlyRefuses(t *testing.T) {
	// Of a million answers, 462 are valid.
	source := duel("3", `local goods = {}
		for i = 1, 6 do goods[i] = { key = "good" .. i, number = { min = 0, max = 9 } } end
		local basket = p:ask({ name = "buy", fields = goods, optional = true, validate = function(basket)
			local sum = 0
			for _, count in pairs(basket) do sum = sum + count end
			return sum == 6
		end })
		return basket and 1 + basket.good3 or 0`)
	if try(t, source, 100).Model.Rate() < 0.9 {
		t.Error("it does not fill its basket with the good that scores")
	}
}

func TestItBidsWhatALotIsWorth(t *testing.T) {
	const source = `return { players = 2, play = function(room)
		local money = { 0, 0 }
		room.public.money = money
		for _ = 1, 6 do
			room.public.worth = math.random(2, 12)
			local bids = room:ask_all(room.players, { name = "bid", number = { min = 1, max = 20 }, optional = true })
			local a, b = bids[room.players[1]] or 0, bids[room.players[2]] or 0
			local buyer = a > b and 1 or 2
			if a ~= b then money[buyer] = money[buyer] + room.public.worth - math.max(a, b) end
		end
		return { winners = { money[1] ~= money[2] and room.players[money[1] > money[2] and 1 or 2] or nil } }
	end }`
	// Against random bids, to pass is enough. So its rival is one that buys each lot for a third of its worth.
	model := learn(t, source, 1500)
	rules := load(t, strings.Replace(source, "optional = true", "bot = function() return math.ceil(room.public.worth / 3) end, optional = true", 1), model)
	if tally, err := train.Versus(rules, rules.Model.Load(), limits, 100); err != nil || tally.Rate() < 0.9 {
		t.Errorf("it wins %.2f, %v", tally.Rate(), err)
	}
}

func TestASeedAndANumberOfGamesGiveOneModel(t *testing.T) {
	rules := load(t, duel("2", strings.Replace(echo, "HOLDER", "p", 1)), nil)
	run := func(cores int, config train.Config) ([]byte, int) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		config.Limits, config.Progress = limits, func(p train.Progress) {
			if p.Games > 100 && config.Games == 0 {
				stop()
			}
		}
		model, progress, err := train.Run(ctx, rules, config)
		if err != nil {
			t.Fatal(err)
		}
		return model.Encode(), progress.Games
	}
	interrupted, games := run(1, train.Config{Seed: 7})
	if again, _ := run(5, train.Config{Seed: 7, Games: games}); !bytes.Equal(again, interrupted) {
		t.Error("five cores give another model than one")
	}
	if other, _ := run(1, train.Config{Seed: 8, Games: games}); bytes.Equal(other, interrupted) {
		t.Error("the seed changes nothing")
	}
}

func TestEachLevelBeatsTheOneBelowInSim(t *testing.T) {
	source := duel("12", `return p:ask({ name = "take", number = { min = 1, max = 9 } })`)
	rules := load(t, source, learn(t, source, 60))
	for level := 1; level <= game.MaxLevel; level++ {
		report, err := sim.Run(t.Context(), rules, sim.Config{Games: 100, Levels: []int{level, level - 1}, Limits: limits})
		if err != nil || len(report.Problems) > 0 {
			t.Fatal(err, report.Problems)
		}
		best, worst := report.Levels[0], report.Levels[1]
		if best.Label != "level "+string(rune('0'+level)) || best.Rate < 2*worst.Rate {
			t.Errorf("level %d: %+v", level, report.Levels)
		}
	}
}

func reasonOf(t *testing.T, rules *game.Rules, scenario playtest.Scenario) string {
	t.Helper()
	scenario.Bots = []int{1, 2}
	table, err := playtest.NewTable(rules, scenario, limits, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer table.Close()
	return string(table.Game.Result())
}

func TestABotFunctionAnswersBeforeTheModel(t *testing.T) {
	const sand = `bot = function() local all = {} for i = 1, 8 do all["hole" .. i] = "sand" end return all end, name =`
	model := []byte(halltest.DiggingModel(t))
	for name, c := range map[string]struct {
		bot      string
		scenario playtest.Scenario
		gems     string
	}{
		"no function":       {"name =", playtest.Scenario{Levels: []int{3, 3}}, "8"},
		"a function":        {sand, playtest.Scenario{Levels: []int{3, 3}}, "0"},
		"functions are off": {sand, playtest.Scenario{Levels: []int{3, 3}, NoBotFunctions: []int{2}}, "8"},
		"it returns nil":    {"bot = function() end, name =", playtest.Scenario{Levels: []int{3, 3}}, "8"},
		"level 0":           {sand, playtest.Scenario{Levels: []int{3, 0}}, "1234"},
	} {
		result := reasonOf(t, load(t, strings.Replace(halltest.Digging, "name =", c.bot, 1), model), c.scenario)
		if before, _, _ := strings.Cut(result, " gems"); !strings.Contains(c.gems, before[len(before)-1:]) {
			t.Errorf("%s: %s", name, result)
		}
	}
}

func TestLevelsAreOfferedWhereTheyDiffer(t *testing.T) {
	plain := duel("1", `return p:ask({ name = "take", choices = { 1, 2 } })`)
	scripted := strings.Replace(plain, "name =", "bot = function() return 2 end, name =", 1)
	spare := learn(t, scripted, 8)
	for name, c := range map[string]struct {
		source string
		model  []byte
		differ bool
	}{
		"random bots":                {plain, nil, false},
		"a function":                 {scripted, nil, false},
		"a function that reads it":   {strings.Replace(scripted, "return 2", "return math.min(2, p.bot_level)", 1), nil, true},
		"a model":                    {plain, learn(t, plain, 8), true},
		"a model that never answers": {scripted, spare, false},
		"once the function is gone":  {plain, spare, true},
	} {
		if got := load(t, c.source, c.model).CurrentInfo().BotLevels; got != c.differ {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestCheckSaysWhenAnEditHasOutdatedTheModel(t *testing.T) {
	model := []byte(halltest.DiggingModel(t))
	check := func(old, replacement string) string {
		var all string
		for _, warning := range train.Check(load(t, strings.Replace(halltest.Digging, old, replacement, 1), model), limits) {
			all += warning.String()
		}
		return all
	}
	if got := check(`"mud"`, `"mud", "peat", "ice"`); got != "" {
		t.Errorf("after two more choices: %s", got)
	}
	if got := check(`found == "gem"`, `found == "mud"`); !strings.Contains(got, "bot.model:1: it no longer beats random play") {
		t.Errorf("after gems became worthless: %q", got)
	}
}

func TestAGamePlaysOnWithoutAModelThatCannotBeRead(t *testing.T) {
	good := halltest.DiggingModel(t)
	for file, why := range map[string]string{
		"":                                       "no model",
		good[:len(good)-3]:                       "damaged",
		good[:len(good)-1] + "?":                 "damaged",
		strings.Replace(good, "1\n", "2\n", 1):   "another release",
		strings.ReplaceAll(good, "\n", "\r\n"):   "line ends",
		strings.Replace(good, `{"rules"`, "", 1): "damaged",
	} {
		rules := load(t, halltest.Digging, []byte(file))
		if len(rules.Warnings) != 1 || !strings.Contains(rules.Warnings[0].String(), why) || !strings.Contains(reasonOf(t, rules, playtest.Scenario{}), " gems") {
			t.Errorf("%s: %v", why, rules.Warnings)
		}
	}
	if model, err := policy.Decode([]byte(good)); err != nil || string(model.Encode()) != good {
		t.Errorf("a model does not come back as it was written: %v", err)
	}
}

func TestRulesThatCannotBeLearntAreNamed(t *testing.T) {
	for body, why := range map[string]string{
		`error("no dice")`: "no dice",
		`while true do p:ask({ name = "again", choices = { 1 } }) end`: "never finish",
	} {
		short := limits
		short.GameSteps = 50
		if _, _, err := train.Run(t.Context(), load(t, duel("1", body), nil), train.Config{Games: 1, Limits: short}); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("%s: %v", body, err)
		}
	}
}
