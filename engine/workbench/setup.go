package workbench

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	mathrand "math/rand/v2"

	"github.com/moonhall/moonhall/scripts/game"
)

// newSeed is short enough to note down, and means what it does in a test.
func newSeed() int64 { return 1 + mathrand.Int64N(999_999) }

// restart begins again on the newest rules. What the command leaves out stays as
// it was, as far as those rules allow.
func (s *session) restart(c Command) error {
	rules := s.bench.versions[s.id].rules
	if rules == nil {
		rules = s.game.Rules()
	}
	players := rules.Info.Players
	seats := min(max(len(s.record.Header.Seats), players.Min), players.Max)
	if c.Seats != 0 {
		seats = c.Seats
	}
	err := players.Check(seats)
	if err == nil && c.Options != nil {
		err = s.choose(rules, c.Options)
	}
	if err != nil {
		return err
	}
	taken := make([]game.Seat, seats)
	for i := range taken {
		// An added seat is like the last.
		taken[i] = s.record.Header.Seats[min(i, len(s.record.Header.Seats)-1)]
	}
	seed := newSeed()
	if c.Seed != nil {
		seed = *c.Seed
	}
	s.begin(rules, seed, taken)
	return nil
}

// choose keeps only the options that differ from their defaults, so that a restart
// heeds a default that has been edited since.
func (s *session) choose(rules *game.Rules, options json.RawMessage) error {
	checked, err := rules.CheckOptions(options)
	if err != nil {
		return err
	}
	var chosen, defaults map[string]json.RawMessage
	if err := errors.Join(json.Unmarshal(checked, &chosen), json.Unmarshal(rules.CarryOptions(nil), &defaults)); err != nil {
		return err
	}
	maps.DeleteFunc(chosen, func(key string, value json.RawMessage) bool { return bytes.Equal(value, defaults[key]) })
	s.Chosen, err = json.Marshal(chosen)
	return err
}

func (s *session) begin(rules *game.Rules, seed int64, seats []game.Seat) {
	header := game.Header{
		ID: rand.Text(), Rules: rules.Bundle.Hash, Runtime: game.Runtime, Seed: game.SeedFrom(seed), Options: rules.CarryOptions(s.Chosen),
	}
	for i, seat := range seats {
		header.Seats = append(header.Seats, game.Seat{Name: fmt.Sprint("Player ", i+1), Bot: seat.Bot, Level: seat.Level})
	}
	if s.game != nil {
		s.game.Close()
	}
	s.game = game.New(rules, header, s.gameConfig())
	out := s.game.Step(game.Input{Kind: game.Start})
	s.record, s.printed = game.Record{Header: header, Entries: []game.Entry{out.Entry}}, [][]string{out.Printed}
	s.events = recentEvents{}.after(s.game)
	s.Seed, s.NowMillis, s.Uncut, s.rejected, s.notice = seed, 0, nil, nil, nil
}
