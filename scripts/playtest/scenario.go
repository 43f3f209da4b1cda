// Package playtest plays games with no network and no waiting.
package playtest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/saved"
)

// Scenario is a game written down: how it begins and what the players do.
type Scenario struct {
	// Players is the number of seats; 0 means the least that the game allows.
	Players int   `json:"players,omitempty"`
	Seed    int64 `json:"seed,omitempty"`
	// FullSeed is a recorded game's seed, and stands in for Seed.
	FullSeed *game.Seed      `json:"full_seed,omitempty"`
	Options  json.RawMessage `json:"options,omitempty"`
	Names    []string        `json:"names,omitempty"`
	// SeatOptions gives what each seat in order has chosen.
	SeatOptions []json.RawMessage `json:"seat_options,omitempty"`
	// SeatsChecked says that SeatOptions are what FillSeats gave and accepted for these seats.
	SeatsChecked bool `json:"-"`
	// Saved gives the p.saved that each seat in order begins with.
	Saved []json.RawMessage `json:"saved,omitempty"`
	// Bots lists the seats that bots play.
	Bots []int `json:"bots,omitempty"`
	// Levels gives the level of a bot in each seat in order. Level 0 plays at random.
	Levels []int `json:"levels,omitempty"`
	// NoBotFunctions lists the seats whose bots answer as if no ask had a bot function.
	NoBotFunctions []int `json:"no_bot_functions,omitempty"`
	// Rated and TurnSeconds make it a rated game and a daily one.
	Rated       bool `json:"rated,omitempty"`
	TurnSeconds int  `json:"turn_seconds,omitempty"`
	// BotPause is about how many seconds a bot thinks.
	BotPause float64             `json:"bot_pause,omitempty"`
	Shuffles [][]json.RawMessage `json:"shuffles,omitempty"`
	Rolls    []int               `json:"rolls,omitempty"`
	// Manual says that nothing happens but the inputs.
	Manual bool   `json:"manual,omitempty"`
	Inputs []Move `json:"inputs,omitempty"`
}

// ParseScenario reads one line of a scenario file.
func ParseScenario(line []byte) (Scenario, error) {
	var scenario Scenario
	if err := parseLine(line, "scenario", &scenario); err != nil {
		return scenario, err
	}
	for i, move := range scenario.Inputs {
		if err := move.check(); err != nil {
			return scenario, fmt.Errorf("input %d: %w", i, err)
		}
	}
	return scenario, nil
}

// CheckLevel says whether bots have such a level.
func CheckLevel(level int) error {
	if level < 0 || level > game.MaxLevel {
		return fmt.Errorf("a bot's level is from 1 to %d, or 0 for random play, not %d", game.MaxLevel, level)
	}
	return nil
}

// DefaultName is that of a seat for which none is given.
func DefaultName(seat int) string { return fmt.Sprint("Player ", seat) }

func (s Scenario) header(rules *game.Rules) (game.Header, error) {
	header := game.Header{ID: "test", Rules: rules.Bundle.Hash, Runtime: game.Runtime, Seed: game.SeedFrom(s.Seed)}
	if s.FullSeed != nil {
		header.Seed = *s.FullSeed
	}
	players := cmp.Or(s.Players, max(len(s.Names), len(s.SeatOptions), len(s.Saved), rules.Info.Players.Min))
	if err := rules.Info.Players.Check(players); err != nil {
		return header, err
	}
	if len(s.Names) > players {
		return header, fmt.Errorf("names: there are %d for %d players", len(s.Names), players)
	}
	if err := checkSeconds("bot_pause", s.BotPause); err != nil {
		return header, err
	}
	for seat := 1; seat <= players; seat++ {
		header.Seats = append(header.Seats, game.Seat{Name: DefaultName(seat)})
	}
	for i, name := range s.Names {
		header.Seats[i].Name = name
	}
	for _, seat := range s.Bots {
		if seat < 1 || seat > players {
			return header, fmt.Errorf("bots: there is no seat %d", seat)
		}
		header.Seats[seat-1].Bot = true
	}
	for i, level := range s.Levels {
		if i >= players || CheckLevel(level) != nil {
			return header, fmt.Errorf("levels: give one from 0 to %d for each of the %d seats", game.MaxLevel, players)
		}
		header.Seats[i].Level = cmp.Or(level, game.RandomLevel)
	}
	if slices.ContainsFunc(s.NoBotFunctions, func(seat int) bool { return seat < 1 || seat > players }) {
		return header, fmt.Errorf("no_bot_functions: give seats from 1 to %d", players)
	}
	if s.TurnSeconds != 0 && !rules.Info.Daily {
		return header, errors.New("turn_seconds: the game does not say daily = true")
	}
	if err := checkSeconds("turn_seconds", float64(s.TurnSeconds)); err != nil {
		return header, err
	}
	header.Rated, header.TurnSeconds = s.Rated, s.TurnSeconds
	var err error
	header.Options, err = rules.CheckOptions(s.Options)
	if s.SeatsChecked {
		for i, chosen := range s.SeatOptions {
			header.Seats[i].Options = chosen
		}
	} else if err == nil {
		header.Seats, err = ChooseSeats(rules, header.Seats, header.Options, s.SeatOptions)
	}
	if err == nil {
		header.Saved, err = CheckSaved(rules, players, s.Saved)
	}
	return header, err
}

// CheckSaved makes a header's Saved of what was given for the first seats.
func CheckSaved(rules *game.Rules, players int, given []json.RawMessage) ([]json.RawMessage, error) {
	switch {
	case len(given) == 0:
		return nil, nil
	case !rules.Saves:
		return nil, errors.New("saved: the game does not say saves = true")
	case len(given) > players:
		return nil, fmt.Errorf("saved: there are %d for %d players", len(given), players)
	}
	checked := slices.Repeat([]json.RawMessage{json.RawMessage(saved.Empty)}, players)
	for i, encoded := range given {
		document, err := saved.Parse(encoded)
		if err != nil {
			return nil, fmt.Errorf("saved of seat %d: %w", i+1, err)
		}
		checked[i] = document.JSON()
	}
	return checked, nil
}

// ChooseSeats gives the seats what each has chosen, and fills in the rest as the hall would.
func ChooseSeats(rules *game.Rules, seats []game.Seat, options json.RawMessage, chosen []json.RawMessage) (_ []game.Seat, err error) {
	if len(chosen) > len(seats) {
		return nil, fmt.Errorf("seat_options: there are %d for %d players", len(chosen), len(seats))
	}
	seats = slices.Clone(seats)
	for i := range seats {
		seats[i].Options = nil
		if i >= len(chosen) || string(chosen[i]) == "[]" { // Lua writes none so
			continue
		}
		if seats[i].Options, err = rules.ChooseSeatOptions(nil, chosen[i]); err != nil {
			return nil, fmt.Errorf("seat %d: %w", i+1, err)
		}
	}
	if seats, err = rules.FillSeats(seats, options, 0); err != nil {
		err = fmt.Errorf("check_seats: %w", err)
	}
	return seats, err
}
