package game

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/world"
)

// WithMeanings replays a record on its own rules, and notes in its entries which tables were
// chosen. Reload and Extend then look for those tables, and not for their positions.
func WithMeanings(rules *Rules, record Record, config Config) Record {
	record.Entries = slices.Clone(record.Entries)
	g := New(rules, record.Header, config)
	defer g.Close()
	for step, entry := range Standing(record.Entries) {
		switch {
		case entry.Meaning != "" || entry.Undone():
		case entry.Kind == Start:
			record.Entries[step].Meaning = optionMeanings(rules, record.Header)
		default:
			record.Entries[step].Meaning = meaningOf(g.ShapeFor(entry.Input), entry.Value)
		}
		if _, err := g.Redo(step, entry); err != nil {
			break // the positions are all that is known of the rest
		}
	}
	return record
}

func meaningOf(s shape.Shape, value json.RawMessage) string {
	var answer any
	if s == nil || json.Unmarshal(value, &answer) != nil {
		return ""
	}
	meaning := shape.Meaning(s, answer)
	if meaning == nil {
		return ""
	}
	written, _ := json.Marshal(meaning) // plain data
	return string(written)
}

func answerFor(s shape.Shape, meaning string) (json.RawMessage, error) {
	var parsed any
	if err := json.Unmarshal([]byte(meaning), &parsed); err != nil {
		return nil, err
	}
	answer, err := shape.AnswerFor(s, parsed)
	if err != nil {
		return nil, err
	}
	return world.Marshal(answer), nil
}

// rematch points an entry's input at the tables that were chosen. A value that still does stays as it was written.
func (g *Game) rematch(in *Input, meaning string) error {
	s := g.ShapeFor(*in)
	if s == nil || meaning == "" {
		return nil
	}
	value, err := answerFor(s, meaning)
	var before any
	if json.Unmarshal(in.Value, &before) != nil || !bytes.Equal(world.Marshal(before), value) {
		in.Value = value
	}
	return err
}

// chosenOption is one of the host's, with a Seat of 0, or of a seat.
type chosenOption struct {
	Seat    int    `json:"seat"`
	Key     string `json:"key"`
	Meaning string `json:"meaning"`
}

// optionsOf returns what the host or a seat may choose, and the place of what they chose.
func optionsOf(rules *Rules, header *Header, seat int) (shape.Parts, *json.RawMessage) {
	ofHost, ofSeat := rules.OptionParts()
	if seat == 0 {
		return ofHost, &header.Options
	}
	return ofSeat, &header.Seats[seat-1].Options
}

func optionMeanings(rules *Rules, header Header) string {
	var all []chosenOption
	for seat := range len(header.Seats) + 1 {
		parts, chosen := optionsOf(rules, &header, seat)
		var values map[string]json.RawMessage
		_ = json.Unmarshal(*chosen, &values) // there may be none
		for _, part := range parts {
			if meaning := meaningOf(part.Shape, values[part.Key]); meaning != "" {
				all = append(all, chosenOption{seat, part.Key, meaning})
			}
		}
	}
	if all == nil {
		return ""
	}
	written, _ := json.Marshal(all) // plain data
	return string(written)
}

// OptionsOn returns the header of a record from WithMeanings, with each table among its options
// at the position that other rules give it. It names an option whose table they lack, and leaves that out.
func OptionsOn(rules *Rules, record Record) (header Header, lost string) {
	header = record.Header
	header.Seats = slices.Clone(header.Seats)
	var all []chosenOption
	_ = json.Unmarshal([]byte(record.Entries[0].Meaning), &all) // most games have none
	for _, option := range all {
		if option.Seat < 0 || option.Seat > len(header.Seats) {
			continue
		}
		parts, chosen := optionsOf(rules, &header, option.Seat)
		index := slices.Index(parts.Keys(), option.Key)
		var values map[string]any
		if index < 0 || json.Unmarshal(*chosen, &values) != nil || values == nil {
			continue
		}
		answer, err := answerFor(parts[index].Shape, option.Meaning)
		values[option.Key] = answer
		if err != nil {
			lost = option.Key
			delete(values, option.Key)
		}
		*chosen = world.Marshal(values)
	}
	return header, lost
}
