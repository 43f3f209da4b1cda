package sim

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
)

const (
	// maxChoices bounds the names that are counted, since a label may be different each time.
	maxChoices = 20_000
	// A choice is reported once it has been offered so often, and in so many games.
	leastOffers, leastOfferGames = 20, 3
	// strongLead is how far a choice's edge must surely exceed the usual edge of its kind. Those who
	// can afford the dearest card mostly win anyway, so a smaller lead says little about the card.
	strongLead = 0.2
	// hintLead is the same for a hint, ahead or behind.
	hintLead = 0.1
	// seldomShare is of how often chance would take a choice. A learnt bot's slips and forced moves stay under it.
	seldomShare = 0.2
)

// Choice is how often one choice of an ask was taken, and how its takers fared.
type Choice struct {
	Ask string `json:"ask"`
	// Part holds the keys of the parts and stages that lead to it.
	Part string `json:"part,omitempty"`
	Name string `json:"name"`
	// Offered and Taken count replies.
	Offered int `json:"offered"`
	Taken   int `json:"taken"`
	// TakeRate is Taken out of Offered, over the games that offered it.
	TakeRate Rate `json:"take_rate"`
	// Wins counts each game in which it was taken once, by the share of its takings that were winners'.
	Wins Rate `json:"wins"`
	// Even is what Wins would be if the choice made no difference.
	Even float64 `json:"even"`
	// Flag is Strong, NeverTaken or "".
	Flag string `json:"flag,omitempty"`
	// Hint is Ahead, SeldomTaken, Behind or "", for a choice with no flag. A fair game may have some.
	Hint string `json:"hint,omitempty"`

	// lead is the least by which its edge surely exceeds that of its kind.
	lead float64
}

// The values of Choice.Flag.
const (
	Strong     = "strong"
	NeverTaken = "never taken"
)

// The values of Choice.Hint.
const (
	Ahead       = "ahead"
	SeldomTaken = "seldom taken"
	Behind      = "behind"
)

// Mark is its flag or its hint.
func (c Choice) Mark() string { return cmp.Or(c.Flag, c.Hint) }

// edge is how much more often its takers won than an even share.
func (c Choice) edge() float64 { return c.Wins.Rate - c.Even }

// choiceCount sums over games.
type choiceCount struct {
	games, takenGames      int
	offered, taken         float64
	offered2, both, taken2 float64 // the sums of the squares and of the product
	wins, even             float64
	// chances is how often chance would have taken it, counting at most once for a game.
	chances float64
	// byChance is the same with no such bound.
	byChance float64
}

type choiceCounts map[choiceKey]*choiceCount

func (c choiceCounts) add(result trial) {
	keys := maps.Keys(result.offers)
	if len(c)+len(result.offers) > maxChoices { // which names still fit must not depend on a map's order
		keys = slices.Values(slices.SortedFunc(keys, compareKeys))
	}
	for key := range keys {
		if c[key] == nil && len(c) < maxChoices {
			c[key] = &choiceCount{}
		}
		if count := c[key]; count != nil {
			count.add(result.offers[key], result)
		}
	}
}

func compareKeys(a, b choiceKey) int {
	return cmp.Or(cmp.Compare(a.ask, b.ask), cmp.Compare(a.Part, b.Part), cmp.Compare(a.Name, b.Name))
}

func (c *choiceCount) add(it *offer, result trial) {
	offered, taken := float64(it.offered), float64(len(it.takers))
	c.games++
	c.byChance += it.byChance
	c.offered, c.taken, c.chances = c.offered+offered, c.taken+taken, c.chances+min(1, it.byChance)
	c.offered2, c.both, c.taken2 = c.offered2+offered*offered, c.both+offered*taken, c.taken2+taken*taken
	if taken > 0 {
		c.takenGames++
		c.wins += shareWon(it.takers, result.winners)
		c.even += float64(len(result.winners)) / float64(result.players)
	}
}

// takeRate widens its interval by as much as the offers within a game go together: a
// card that lies in the market for ten turns is not ten pieces of evidence.
func (c *choiceCount) takeRate(z float64) Rate {
	rate, evidence := c.taken/c.offered, float64(c.games)
	if variance := (c.taken2 - 2*rate*c.both + rate*rate*c.offered2) / (c.offered * c.offered); variance > 1e-12 {
		evidence = min(c.offered, rate*(1-rate)/variance)
	}
	low, high := wilson(rate, evidence, z)
	return Rate{Games: c.games, Rate: rate, Low: low, High: high}
}

// summarize lists the choices that were offered often: those that are flagged first, and then by how their takers fared.
func (c choiceCounts) summarize() []Choice {
	keys := slices.DeleteFunc(slices.SortedFunc(maps.Keys(c), compareKeys), func(key choiceKey) bool {
		return c[key].offered < leastOffers || c[key].games < leastOfferGames
	})
	risk := falseAlarms / float64(len(keys))
	z := math.Sqrt2 * math.Erfcinv(2*risk)
	choices := make([]Choice, len(keys))
	for i, key := range keys {
		count := c[key]
		choices[i] = Choice{Ask: key.ask, Part: key.Part, Name: key.Name, Offered: int(count.offered), Taken: int(count.taken), TakeRate: count.takeRate(z95), lead: -2}
		if count.takenGames > 0 {
			choices[i].Wins, choices[i].Even = rateOf(count.wins, count.takenGames), count.even/float64(count.takenGames)
		} else {
			choices[i].Wins.High = 1
		}
		if count.takenGames == 0 && math.Exp(-count.chances) < risk {
			choices[i].Flag = NeverTaken
		} else if count.takeRate(z).High < seldomShare*count.byChance/count.offered {
			choices[i].Hint = SeldomTaken
		}
	}
	for rest := choices; len(rest) > 0; {
		size := slices.IndexFunc(rest, func(c Choice) bool { return c.Ask != rest[0].Ask || c.Part != rest[0].Part })
		if size < 0 {
			size = len(rest)
		}
		markLeads(rest[:size], z)
		rest = rest[size:]
	}
	order := map[string]int{Strong: 2, NeverTaken: 1}
	slices.SortStableFunc(choices, func(a, b Choice) int { return cmp.Or(order[b.Flag]-order[a.Flag], cmp.Compare(b.lead, a.lead)) })
	return choices
}

// markLeads takes the choices of one kind, and allows z standard deviations for chance. They are compared with one
// another, as whoever builds anything at all does better than those who do not.
func markLeads(kind []Choice, z float64) {
	var edges []float64
	for _, c := range kind {
		if c.Wins.Games > 0 {
			edges = append(edges, c.edge())
		}
	}
	slices.Sort(edges)
	for i, c := range kind {
		if c.Wins.Games == 0 {
			continue
		}
		// With few of its kind the median may be a loser's, which makes no other choice strong.
		usual := max(0, edges[(len(edges)-1)/2])
		low, high := wilson(c.Wins.Rate, float64(c.Wins.Games), z)
		kind[i].lead = low - c.Even - usual
		switch {
		case len(kind) == 1:
		case kind[i].lead > strongLead:
			kind[i].Flag, kind[i].Hint = Strong, ""
		case kind[i].lead > hintLead:
			kind[i].Hint = Ahead
		case high-c.Even-min(0, edges[len(edges)/2]) < -hintLead:
			kind[i].Hint = cmp.Or(c.Hint, Behind)
		}
	}
}

// maxNameLength is in characters.
const maxNameLength = 60

// Title names the choice with its ask and parts.
func (c Choice) Title() string {
	name := []rune(strings.Join(strings.Fields(c.Name), " "))
	if len(name) > maxNameLength {
		name = append(name[:maxNameLength-1], '…')
	}
	return strings.TrimSpace(c.Ask+" "+c.Part) + ": " + string(name)
}
