package examples_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/need"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// recordedHand has its actions in PHH notation.
type recordedHand struct {
	File    string
	Actions []string
	Stacks  []int `json:"finishing_stacks"`
}

func (hand recordedHand) cardsAndMoves() (cards []string, moves []playtest.Move) {
	for _, action := range hand.Actions {
		words := strings.Fields(action)
		last := words[len(words)-1]
		if words[0] == "d" {
			for card := range slices.Chunk([]byte(last), 2) {
				cards = append(cards, string(card))
			}
			continue
		}
		seat, _ := strconv.Atoi(words[0][1:])
		switch words[1] {
		case "f":
			moves = append(moves, playtest.Move{Seat: seat, Value: encode(oneOf{Key: "fold"})})
		case "cc":
			moves = append(moves, playtest.Move{Seat: seat, Value: encode(oneOf{Key: "call"})})
		case "cbr":
			moves = append(moves, playtest.Move{Seat: seat, Value: encode(oneOf{"raise", json.Number(last)})})
		}
	}
	return cards, moves
}

func TestHoldemRealHands(t *testing.T) {
	corpus, err := os.ReadFile(need.Corpus(t, "holdem.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	rules, played := example(t, "holdem"), 0
	for line := range bytes.Lines(corpus) {
		hand := decode[recordedHand](t, line)
		cards, moves := hand.cardsAndMoves()
		played++
		t.Run(hand.File, func(t *testing.T) {
			tb := begin(t, rules, playtest.Scenario{
				Players: 6, Options: json.RawMessage(`{"chips":10000,"big_blind":100,"hands":1}`),
				Shuffles: [][]json.RawMessage{stacked(cards...)},
			}, nil)
			for _, move := range moves {
				tb.must(move)
			}
			if stacks := decode[pokerResult](t, tb.Game.Result()).Stacks; !slices.Equal(stacks, hand.Stacks) {
				t.Errorf("stacks %v, want %v", stacks, hand.Stacks)
			}
		})
	}
	if played != 580 {
		t.Errorf("played %d hands, want 580", played)
	}
}
