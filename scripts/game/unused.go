package game

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"

	"github.com/moonhall/moonhall/scripts/saved"
)

// maxTrimReplays bounds the search in one seat's p.saved.
const maxTrimReplays = 200

// WithoutUnusedSaves takes each key out of some seats' p.saved without which the game replays the
// same, so that a record tells no more of a user's progress than its steps did.
// The error is that of a record which does not replay as it is.
func WithoutUnusedSaves(rules *Rules, record Record, ofSeat func(seat int) bool, config Config) (Header, error) {
	if err := checkReplay(rules, record, config); err != nil {
		return record.Header, err
	}
	record.Header.Saved = slices.Clone(record.Header.Saved)
	for i := range record.Header.Saved {
		if !ofSeat(i + 1) {
			continue
		}
		slot, replays := &record.Header.Saved[i], 0
		kept, err := saved.Parse(*slot)
		if err != nil {
			return record.Header, err
		}
		// Most keys are unused, so they are tried together, and halved only where that fails.
		for groups := [][]string{slices.Sorted(maps.Keys(kept))}; len(groups) > 0 && replays < maxTrimReplays; groups = groups[1:] {
			keys, without := groups[0], maps.Clone(kept)
			for _, key := range keys {
				delete(without, key)
			}
			if len(keys) == 0 {
				continue
			}
			var before json.RawMessage
			before, *slot = *slot, without.JSON()
			replays++
			if checkReplay(rules, record, config) == nil {
				kept = without
				continue
			}
			*slot = before
			if half := len(keys) / 2; half > 0 {
				groups = append(groups, keys[:half], keys[half:])
			}
		}
	}
	return record.Header, nil
}

func checkReplay(rules *Rules, record Record, config Config) error {
	g := New(rules, record.Header, config)
	defer g.Close()
	for step, entry := range AsPlayed(record.Entries) {
		if _, err := g.Redo(step, entry); err != nil {
			return err
		}
	}
	return nil
}

// AsPlayed is Standing with the steps that were undone, unless a move was amended.
func AsPlayed(entries []Entry) iter.Seq2[int, Entry] {
	if slices.ContainsFunc(entries, func(e Entry) bool { return e.Kind == Amend }) {
		return Standing(entries)
	}
	return slices.All(entries)
}
