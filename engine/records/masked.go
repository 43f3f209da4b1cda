package records

import (
	"slices"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
)

// Rename returns a game as it would have gone under the names that a mask shows, with
// digests of its own. So the old names are in nothing that the rules made of them, and
// nothing else has changed. It gives false if the game goes otherwise under those names,
// as when players choose one another by name.
func Rename(record game.Record, rules *game.Rules, mask *names.Mask, config game.Config) (game.Record, bool) {
	played, err := game.Replay(rules, record, config)
	if err != nil {
		return record, false
	}
	state, winners := played.State(), played.Winners()
	played.Close()

	header, entries := record.Header, slices.Clone(record.Entries)
	header.Seats = store.MaskSeats(header.Seats, mask)
	for i, entry := range entries {
		if entry.Kind == game.Join { // the mask has the latecomer's name, and not the bot's
			header.Seats[entry.Seat-1] = record.Header.Seats[entry.Seat-1]
			entries[i].Value = game.Joining(entry.Seat, mask.Name(entry.Seat)).Value
		}
	}
	config.ForgiveBots, config.ForgiveText = true, true // as on the server
	renamed, err := game.Extend(rules, game.Record{Header: header}, entries, config)
	if err != nil && state != game.Failed || renamed.Note != "" {
		return record, false
	}
	played, err = game.Replay(rules, renamed.Record, config)
	if err != nil {
		return record, false
	}
	defer played.Close()
	if played.State() != state || !slices.Equal(played.Winners(), winners) {
		return record, false
	}
	return renamed.Record, true
}

// load returns a game for readers.
func (r *Records) load(recorded store.Game, pause func() error) (loaded loadedGame, err error) {
	loaded.Record, err = r.store.Record(recorded.ID)
	if err != nil {
		return loaded, err
	}
	loaded.rules, err = r.library.ByHash(loaded.Header.Rules)
	loaded.config = game.Config{Limits: r.limits, Yield: func() bool { return pause() == nil }}
	if err != nil || recorded.Mask == nil {
		return loaded, err
	}
	var renamed bool
	loaded.Record, renamed = Rename(loaded.Record, loaded.rules, recorded.Mask, loaded.config)
	if !renamed {
		loaded.mask = recorded.Mask
	}
	return loaded, nil
}

type loadedGame struct {
	game.Record
	rules  *game.Rules
	config game.Config
	// mask hides the names of deleted players that are still in the record.
	mask *names.Mask
}
