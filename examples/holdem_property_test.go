package examples_test

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
)

const cardRanks = "23456789TJQKA"

// fiveCardValue ranks five cards by another method than the rules use: by the
// shape of the hand, and then by its ranks with the most repeated first.
func fiveCardValue(cards []string) []int {
	var ranks []int
	count, flush := map[int]int{}, true
	for _, card := range cards {
		rank := strings.IndexByte(cardRanks, card[0]) + 2
		ranks, flush = append(ranks, rank), flush && card[1] == cards[0][1]
		count[rank]++
	}
	slices.SortFunc(ranks, func(a, b int) int { return cmp.Or(count[b]-count[a], b-a) })
	if slices.Equal(ranks, []int{14, 5, 4, 3, 2}) {
		ranks = []int{5, 4, 3, 2, 1}
	}
	straight := len(count) == 5 && ranks[0]-ranks[4] == 4
	shape := 0 // 5 for a high card, 7 a pair, 9 two pair, 11 three, 13 a full house, 17 four
	for _, n := range count {
		shape += n * n
	}
	shape *= 10
	switch {
	case straight && flush:
		shape = 180
	case flush:
		shape = 120
	case straight:
		shape = 115
	}
	return append([]int{shape}, ranks...)
}

func sevenCardValue(cards []string) (best []int) {
	for mask := range uint(1 << 7) {
		if bits.OnesCount(mask) != 5 {
			continue
		}
		var five []string
		for i, card := range cards {
			if mask>>i&1 == 1 {
				five = append(five, card)
			}
		}
		if value := fiveCardValue(five); slices.Compare(value, best) > 0 {
			best = value
		}
	}
	return best
}

// fairShares pays out chip by chip: everyone's nth chip is shared by the best
// hands among those who paid n. A folded seat has no value.
func fairShares(paid []int, values [][]int) []float64 {
	shares := make([]float64, len(paid))
	for n := 1; n <= slices.Max(paid); n++ {
		var chips, winners float64
		var best []int
		for i := range paid {
			if paid[i] >= n {
				chips++
				if order := slices.Compare(values[i], best); order > 0 {
					best, winners = values[i], 1
				} else if order == 0 {
					winners++
				}
			}
		}
		for i := range paid {
			if paid[i] >= n && slices.Equal(values[i], best) {
				shares[i] += chips / winners
			}
		}
	}
	return shares
}

// randomCards often leaves out ranks or suits, for more ties and rare hands.
func randomCards(random *rand.Rand) (cards []string) {
	deck := [][2]string{{cardRanks, "cdhs"}, {"2345KA", "cdhs"}, {cardRanks, "hs"}}[random.IntN(3)]
	for _, rank := range deck[0] {
		for _, suit := range deck[1] {
			cards = append(cards, string(rank)+string(suit))
		}
	}
	random.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
	return cards
}

func (tb table) betAtRandom(random *rand.Rand) (folded map[int]bool) {
	folded = map[int]bool{}
	for tb.Game.State() == game.Playing {
		seat, raises := tb.due()
		switch roll := random.IntN(10); {
		case roll < 2:
			folded[seat] = true
			tb.answer(seat, oneOf{Key: "fold"})
		case roll < 7 || raises.Max == 0:
			tb.answer(seat, oneOf{Key: "call"})
		default:
			totals := []int{raises.Min, raises.Max, raises.Min + random.IntN(raises.Max-raises.Min+1)}
			tb.answer(seat, oneOf{"raise", totals[roll-7]})
		}
	}
	return folded
}

func TestHoldemPaysFairlyWithUnevenStacks(t *testing.T) {
	hands := 2000
	if testing.Short() {
		hands = 100
	}
	rules := unevenHoldem(t)
	for seed := range hands {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		stacks, cards := make([]int, 2+seed%8), randomCards(random)
		for i := range stacks {
			stacks[i] = 1 + random.IntN([]int{12, 60, 300}[random.IntN(3)])
		}
		tb := beginPoker(t, rules, stacks, 1, cards)
		folded := tb.betAtRandom(random)
		result := decode[pokerResult](t, tb.Game.Result())

		values, board := make([][]int, len(stacks)), cards[2*len(stacks):][:5]
		for i := range stacks {
			if !folded[i+1] {
				values[i] = sevenCardValue(slices.Concat(cards[2*i:][:2], board))
			}
		}
		hand := fmt.Sprintf("seed %d, from %v to %v", seed, stacks, result.Stacks)
		shares, gained := fairShares(result.Paid, values), 0
		for i, stack := range stacks {
			most := 0
			for _, other := range stacks {
				most += min(stack, other)
			}
			won := result.Stacks[i] - stack + result.Paid[i]
			gained += result.Stacks[i] - stack
			switch {
			case result.Stacks[i] < 0 || result.Stacks[i] > most:
				t.Fatalf("%s: seat %d could have had 0 to %d", hand, i+1, most)
			case shares[i] == 0 && won != 0, math.Abs(float64(won)-shares[i]) >= float64(len(stacks)-1): // an odd chip a pot
				t.Fatalf("%s: seat %d won %d, but is due %.1f", hand, i+1, won, shares[i])
			}
		}
		if gained != 0 {
			t.Fatalf("%s: the table gained %d chips", hand, gained)
		}
	}
}
