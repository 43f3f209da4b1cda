package examples_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// unevenGame wraps the example so that its first hand begins with any stacks,
// and its result tells what each seat paid into the last.
const unevenGame = `
local hand, holdem = require("hand"), require("holdem")
local play_game, play_hand = holdem.play, hand.play
table.insert(holdem.options, { key = "stacks", text = {}, default = "" })
function hand.play(room, players, at)
  if room.public.hand == 1 then
    local stacks = room.options.stacks:gmatch("%d+")
    for _, p in ipairs(players) do p.shown.chips = tonumber(stacks()) end
  end
  play_hand(room, players, at)
end
function holdem.play(room)
  local result = play_game(room)
  result.paid = require("moonhall.lists").map(room.players, function(p) return p.paid end)
  return result
end
return holdem`

func unevenHoldem(t *testing.T) *game.Rules {
	files := maps.Clone(exampleFiles(t, "holdem").Files)
	files["holdem.lua"], files[game.MainFile] = files[game.MainFile], []byte(unevenGame)
	return compile(t, bundle.New("holdem", files))
}

type pokerResult struct {
	Stacks, Paid, Winners []int
	Ranking               [][]int
}

// beginPoker has blinds of 5 and 10.
func beginPoker(t *testing.T, rules *game.Rules, stacks []int, hands int, cards []string) table {
	t.Helper()
	return begin(t, rules, playtest.Scenario{
		Players: len(stacks), Shuffles: [][]json.RawMessage{stacked(cards...)},
		Options: encode(map[string]any{"stacks": fmt.Sprint(stacks), "big_blind": 10, "hands": hands}),
	}, nil)
}

type raiseRange struct{ Min, Max int }

// due returns the seat that must act, and what it may raise to.
func (tb table) due() (seat int, raises raiseRange) {
	tb.t.Helper()
	asks := tb.Game.Asks()
	if len(asks) != 1 || asks[0].Name != "bet" {
		tb.t.Fatalf("open asks %v, want one bet", asks)
	}
	type frame struct {
		Asks []struct {
			OneOf []struct {
				Key    string
				Number raiseRange
			} `json:"one_of"`
		}
	}
	for _, move := range decode[frame](tb.t, tb.Game.Snapshot(asks[0].Seat, 0)).Asks[0].OneOf {
		if move.Key == "raise" {
			raises = move.Number
		}
	}
	return asks[0].Seat, raises
}

// bet plays moves such as "3:call", "1:fold", "2:timeout" and "2:40" for a
// raise. "2?20-100" checks what the seat may raise to, and "2?0-0" that it may not.
func (tb table) bet(script string) {
	tb.t.Helper()
	for word := range strings.FieldsSeq(script) {
		seat, raises := tb.due()
		if int(word[0]-'0') != seat {
			tb.t.Fatalf("at %s, seat %d is to act", word, seat)
		}
		total, err := strconv.Atoi(word[2:])
		switch {
		case word[1] == '?':
			if got := fmt.Sprintf("%d-%d", raises.Min, raises.Max); got != word[2:] {
				tb.t.Fatalf("at %s, the range is %s", word, got)
			}
		case err == nil:
			tb.answer(seat, oneOf{"raise", total})
		case word[2:] == "timeout":
			tb.must(playtest.Move{Seat: seat, Timeout: true})
		default:
			tb.answer(seat, oneOf{Key: word[2:]})
		}
	}
}

func TestHoldemHands(t *testing.T) {
	const (
		// The lower the seat, the better its hand.
		descending = "As Ah  Ks Kh  Qs Qh  Js Jh  2c 7d 9c 3d 4s"
		// Seats 1 to 3 all play the board; the fourth does too.
		allTie = "2c 3c  2d 3d  2h 3h  4c 4d  As Ks Qs Js Ts"
	)
	three := strings.Replace(descending, "Js Jh", "", 1)
	two := strings.Replace(three, "Qs Qh", "", 1)
	rules := unevenHoldem(t)
	for _, c := range []struct {
		name   string
		stacks []int
		hands  int
		cards  string
		moves  string
		want   []int
	}{
		{"heads-up, the button is the small blind and acts first only before the flop", []int{100, 100}, 1, two,
			"1:call 2:call  2:call 1:call  2:call 1:call  2:call 1:call", []int{110, 90}},
		{"heads-up, the blinds swap", []int{100, 100}, 2, two, "1:fold 2:fold", []int{100, 100}},
		{"the blinds move round", []int{100, 100, 100}, 3, three, "3:fold 1:fold  1:fold 2:fold  2:fold 3:fold", []int{100, 100, 100}},
		{"going heads-up, nobody is the big blind twice", []int{100, 100, 20}, 2, three,
			"3:20 1:fold 2:call  2:fold", []int{100, 120, 0}},
		{"the big blind may raise after calls", []int{100, 100, 100}, 1, three,
			"3:call 1:call 2?20-100 2:30 3:fold 1:fold", []int{90, 120, 90}},
		{"a raise is at least the last raise, and a bet the big blind", []int{500, 500, 500}, 1, three,
			"3?20-500 3:35 1?60-500 1:100 2?165-500 2:fold 3:call  1?10-400 1:15 3?30-400 3:fold", []int{610, 490, 400}},
		{"a stack short of a full raise can only go all in", []int{45, 500, 500}, 1, three,
			"3:30 1?45-45 1:fold 2:fold", []int{40, 490, 515}},
		{"a stack short of the bet cannot raise", []int{25, 500, 500}, 1, three,
			"3:30 1?0-0 1:call 2:fold", []int{60, 490, 475}},
		{"a short all-in does not reopen the betting", []int{45, 500, 500}, 1, three,
			"3:30 1:45 2?65-500 2:call 3?0-0 3:fold", []int{120, 455, 470}},
		{"short all-ins that add up to a raise do", []int{40, 50, 500, 500}, 1, descending,
			"3:30 4:call 1:40 2:50 3?70-500 3:70 4:fold", []int{150, 20, 450, 470}},
		{"nobody raises a lone all-in", []int{50, 500}, 1, two, "1:50 2?0-0 2:call", []int{100, 450}},
		{"side pots go to the best hand that paid into each", []int{20, 50, 100, 200}, 1, descending,
			"3:100 4:call 1:call 2:call", []int{80, 90, 100, 100}},
		{"an uncalled bet comes back", []int{30, 60, 500}, 1, three, "3:500 1:call 2:call", []int{90, 60, 440}},
		{"a fold forfeits the side pot and the main pot", []int{200, 20, 200}, 1, three,
			"3:50 1:call 2:call  1:call 3:50 1:fold", []int{150, 60, 210}},
		{"a short big blind still sets the price", []int{100, 4, 100}, 1, three,
			"3?20-100 3:call 1:fold", []int{95, 12, 97}},
		{"blinds that put a player all in need no betting", []int{100, 3}, 1, two, "", []int{103, 0}},
		{"the odd chip goes left of the button", []int{100, 20, 20, 100}, 1, allTie,
			"3:20 4:fold 1:fold 2:call", []int{95, 23, 22, 100}},
		{"two odd chips go to two winners", []int{100, 20, 20, 20}, 1, allTie,
			"3:20 4:call 1:fold 2:call", []int{95, 22, 22, 21}},
		{"a split side pot under a won main pot", []int{21, 50, 50}, 1, "As Ah  Ks 5h  Kh 5s  2c 7d 9c 3d Js",
			"3:50 1:call 2:call", []int{63, 29, 29}},
		{"a timeout folds to a bet, and checks if it is free", []int{100, 100, 100}, 1, three,
			"3:timeout 1:call 2:timeout  1:timeout 2:10 1:timeout", []int{90, 110, 100}},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := beginPoker(t, rules, c.stacks, c.hands, strings.Fields(c.cards))
			tb.bet(c.moves)
			if tb.Game.State() != game.Finished {
				t.Fatalf("still asking %v", tb.Game.Asks())
			}
			if stacks := decode[pokerResult](t, tb.Game.Result()).Stacks; !slices.Equal(stacks, c.want) {
				t.Errorf("stacks %v, want %v", stacks, c.want)
			}
		})
	}
}

func TestHoldemRanksTheBustByWhenTheyWentOut(t *testing.T) {
	tb := begin(t, unevenHoldem(t), playtest.Scenario{
		Players: 3, Options: json.RawMessage(`{"stacks":"300 20 100","big_blind":10,"hands":9}`),
		Shuffles: [][]json.RawMessage{
			stacked(strings.Fields("As Ah Ks Kh Qs Qh 2c 7d 9c 3d 4s")...), stacked(strings.Fields("As Ah Ks Kh 2c 7d 9c 3d 4s")...),
		},
	}, nil)
	tb.bet("3:fold 1:20 2:call  1:320 3:call")
	result := decode[pokerResult](t, tb.Game.Result())
	if got := fmt.Sprint(result.Winners, result.Ranking, result.Stacks); got != "[1] [[1] [3] [2]] [420 0 0]" {
		t.Errorf("winners, ranking and stacks are %s", got)
	}
}

func TestHoldemRanksThoseWhoBustTogetherByTheirStacks(t *testing.T) {
	cards := strings.Fields("As Ah  Ks Kh  Qs Qh  Js Jh  2c 7d 9c 3d 4s")
	tb := beginPoker(t, unevenHoldem(t), []int{300, 40, 90, 40}, 9, cards)
	tb.bet("3:all_in 4:call 1:call 2:call")
	if got := fmt.Sprint(decode[pokerResult](t, tb.Game.Result()).Ranking); got != "[[1] [3] [2 4]]" {
		t.Errorf("the ranking is %s", got)
	}
}
