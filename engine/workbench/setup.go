package workbench

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	mathrand "math/rand/v2"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// newSeed is short enough to note down, and means what it does in a test.
func newSeed() int64 { return 1 + mathrand.Int64N(999_999) }

// restart begins again on the newest rules. What the command leaves out stays as
// it was, as far as those rules allow.
func (s *session) restart(c Command) error {
	rules := s.bench.versions[s.id].rules
	if rules == nil {
		rules = s.rules()
	}
	players := rules.Info.Players
	seats := min(max(len(s.record.Header.Seats), players.Min), players.Max)
	if c.Seats != 0 {
		seats = c.Seats
	}
	if err := players.Check(seats); err != nil {
		return err
	}
	taken := make([]game.Seat, seats)
	for i := range taken {
		// An added seat is like the last.
		taken[i] = s.record.Header.Seats[min(i, len(s.record.Header.Seats)-1)]
	}
	for i := range taken {
		if seats != len(s.record.Header.Seats) {
			taken[i].Options = nil
		}
	}
	saved, err := s.savedFor(rules, seats, c.Saved)
	if err != nil {
		return err
	}
	seed := newSeed()
	if c.Seed != nil {
		seed = *c.Seed
	}
	return s.leave("Left for a new game", func() (err error) {
		if c.Options != nil {
			err = s.choose(rules, c.Options)
		}
		if err == nil && c.SeatOptions != nil {
			taken, err = playtest.ChooseSeats(rules, taken, rules.CarryOptions(s.Chosen), c.SeatOptions)
		}
		if err == nil {
			s.begin(rules, seed, taken, saved...)
		}
		return err
	})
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

func (s *session) begin(rules *game.Rules, seed int64, seats []game.Seat, saved ...json.RawMessage) {
	header := game.Header{
		ID: rand.Text(), Rules: rules.Bundle.Hash, Runtime: game.Runtime, Seed: game.SeedFrom(seed), Options: rules.CarryOptions(s.Chosen), Saved: saved,
	}
	for i, seat := range seats {
		seat.Name = playtest.DefaultName(i + 1)
		header.Seats = append(header.Seats, seat)
	}
	s.line, s.rejected, s.notice = line{Seed: seed, Chosen: s.Chosen}, nil, nil
	var err error
	if header.Seats, err = rules.FillSeats(header.Seats, header.Options, 0); err != nil {
		s.notice = &Notice{Warning: true, Text: "The hall would not start with these seats, as check_seats says: " + err.Error()}
	}
	_ = s.install(rules, game.Record{Header: header}, 0) // no step, so none can differ
	s.table.Start()
	s.record = s.table.Record
}
