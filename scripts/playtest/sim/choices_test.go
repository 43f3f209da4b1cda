package sim

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func titles(choices []Choice, keep func(Choice) bool) (list []string) {
	for _, c := range choices {
		if keep(c) {
			list = append(list, c.Title())
		}
	}
	return list
}

func flagged(c Choice) bool { return c.Flag != "" }

// draft has each player take a card, and roll for the win with its bonus. Bots shun the Dud.
func draft(boltBonus string) string {
	return `local best, winner = -1
for _, p in ipairs(room.players) do
  local cards = { { name = "Bolt", bonus = ` + boltBonus + ` }, { name = "Wall", bonus = 0 }, { name = "Wall", bonus = 0 }, { name = "<i>Imp", bonus = 0 }, { name = "Dud" } }
  local card = p:ask({ name = "draft", choices = room:shuffle(cards), validate = function(card) return card.bonus ~= nil end })
  local roll = math.random() + card.bonus
  if roll > best then best, winner = roll, p end
end
return { winners = { winner } }`
}

func TestAStrongChoiceAndAShunnedOneStandOut(t *testing.T) {
	report := run(t, inline(t, draft("1")), Config{Games: 600})
	if got := titles(report.Choices, flagged); !slices.Equal(got, []string{"draft: Bolt", "draft: Dud"}) ||
		!strings.Contains(report.Text(), `"draft: Bolt" is strong; "draft: Dud" is never taken`) {
		t.Fatal(report.Text())
	}
	// 200 games each of 2, 3 and 4 players. The two Walls are one offer, and half of what may be taken.
	wall := report.Choices[slices.IndexFunc(report.Choices, func(c Choice) bool { return c.Name == "Wall" })]
	if wall.Offered != 1800 || wall.TakeRate.Low > 0.5 || wall.TakeRate.High < 0.5 || wall.TakeRate.High-wall.TakeRate.Low > 0.06 || math.Abs(wall.Even-0.35) > 0.02 {
		t.Errorf("%+v", wall)
	}
	var page strings.Builder
	if err := report.WriteHTML(&page); err != nil || !strings.Contains(page.String(), "draft: Bolt (strong)") || !strings.Contains(page.String(), "&lt;i&gt;Imp") {
		t.Error(err, page.String())
	}
}

func TestChanceMakesNoChoiceStrong(t *testing.T) {
	rules := inline(t, draft("0"))
	for seed := range int64(20) {
		if report := run(t, rules, Config{Games: 12, Seed: seed}); slices.ContainsFunc(report.Choices, func(c Choice) bool { return c.Mark() != "" && c.Name != "Dud" }) {
			t.Fatal(report.Text())
		}
	}
}

func TestChoicesAreKnownByTheirPartsAndNames(t *testing.T) {
	report := run(t, inline(t, `a:ask({ name = "q", one_of = {
  { key = "rest" }, { key = "rob", choices = { b } }, { key = "peek", choices = { "x", "y" }, hidden = true },
  { key = "go", choices = { 1 }, labels = { "North" }, next = function() return { key = "by", choices = { { id = "ship" }, { 4, 2 } } } end },
  { key = "form", fields = { { key = "keep", choices = { true }, pick = {} }, { key = "n", number = { min = 1, max = 2 } } } } } })`), Config{Games: 200})
	got := titles(report.Choices, func(Choice) bool { return true })
	slices.Sort(got)
	want := []string{"q form keep: true", "q go by: [4,2]", "q go by: ship", "q go: North", "q: form", "q: go", "q: peek", "q: rest", "q: rob"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

// A card that a player always takes, or never, for a whole game is one piece of evidence.
func TestOffersThatGoTogetherWidenTheInterval(t *testing.T) {
	report := run(t, inline(t, `local taste = math.random(2)
for _ = 1, 30 do a:ask({ name = "q", choices = { 1, 2 }, bot = function() return taste end }) end`), Config{Games: 100})
	rate := report.Choices[0].TakeRate
	if want := rateOf(100*rate.Rate, 100); math.Abs(rate.Low-want.Low) > 1e-6 || report.Choices[0].Offered != 3000 {
		t.Errorf("got %+v, want %+v", rate, want)
	}
}

// Twenty cards are alike. The Gem is a little better, and the Rat loses. Bots take the Dud only as a slip.
const market = `local cards, worth = { "Gem", "Rat", "Dud" }, { Gem = 0.35, Rat = -1 }
for i = 1, 20 do cards[#cards + 1] = "Card " .. i end
local function roll(p)
  local card = p:ask({ name = "buy", choices = cards, bot = function()
    return math.random(500) == 1 and "Dud" or math.random(3) == 1 and cards[math.random(2)] or cards[math.random(4, #cards)]
  end })
  return math.random() + (worth[card] or 0)
end
return { winners = { roll(a) > roll(b) and a or b } }`

func TestWhatFallsShortOfAFlagIsStillShown(t *testing.T) {
	report := run(t, inline(t, market), Config{Games: 1500, Players: 2})
	const hints = `Worth a look: "buy: Gem" is ahead; "buy: Dud" is seldom taken; "buy: Rat" is behind`
	for _, want := range []string{"; none is flagged\n " + hints + "\n", "buy: Gem (ahead)", "buy: Dud (seldom taken)", "buy: Rat (behind)", "have 12 more"} {
		if !strings.Contains(report.Text(), want) {
			t.Errorf("no %q in\n%s", want, report.Text())
		}
	}
	var page strings.Builder
	if err := report.WriteHTML(&page); err != nil || !strings.Contains(page.String(), "Worth a look") || !strings.Contains(page.String(), "buy: Rat (behind)") {
		t.Error(err, page.String())
	}
}

func TestTooFewOffersAreSaidToBe(t *testing.T) {
	const why = "No choice has yet been offered 20 times, in at least 3 games"
	report := run(t, inline(t, draft("0")), Config{Games: 2})
	var page strings.Builder
	if err := report.WriteHTML(&page); err != nil || !strings.Contains(page.String(), why) || !strings.Contains(report.Text(), why) {
		t.Error(err, report.Text())
	}
	if text := run(t, inline(t, ""), Config{Games: 2}).Text(); strings.Contains(text, "Choices") {
		t.Error(text)
	}
}
