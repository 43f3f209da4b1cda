package scheduler

import (
	"github.com/moonhall/moonhall/scripts/game"
)

// Rewritten is a new history for a game. Its header must have a new timeline.
type Rewritten struct {
	Rules  *game.Rules
	Record game.Record
	// Cut says that the history ends earlier than it did, so that game time
	// goes back to its last step.
	Cut bool
}

// Rewrite replaces the game's history with what change makes of it, in one
// commit, and gives every viewer the new view. Hot reload and rewind are this.
// change runs on the room's thread; if it fails, nothing changes.
func (r *Room) Rewrite(change func(Stored, game.Config) (Rewritten, error), reply func(error)) {
	r.postToGame(reply, func() {
		r.busy = true
		lane := r.lane
		r.send(parcel{write: r.sleepWrite(), reply: func(err error) {
			if err != nil {
				reply(err)
				return
			}
			r.fetch(lane, func() { reply(ErrUnavailable) }, func(stored Stored) {
				if err := r.replace(stored, change, reply); err != nil {
					reply(err)
					r.busy = false
					r.reportPresence()
					r.resume()
				}
			})
		}})
	})
}

func (r *Room) replace(stored Stored, change func(Stored, game.Config) (Rewritten, error), reply func(error)) error {
	s := r.scheduler
	rewritten, err := change(stored, s.gameConfig())
	if err != nil {
		return err
	}
	entries := rewritten.Record.Entries
	g, err := game.Replay(rewritten.Rules, rewritten.Record, s.gameConfig())
	if err != nil {
		return err
	}
	if rewritten.Cut || r.game.State() != game.Playing || g.Now() > r.now() {
		r.origin = s.clock.now() - g.Now()
	}
	r.graceUntil = s.clock.now() + s.config.Timing.RecoveryGrace.Milliseconds()
	write := Write{
		Game: r.id, Kind: Replace, Count: len(entries), Due: r.wakeAt(g), Origin: r.origin,
		Rewrite: &rewritten, End: endingOf(g),
	}
	for _, entry := range entries {
		write.Entries = entry.Append(write.Entries)
	}
	r.send(parcel{write: write})
	r.install(g, len(entries), r.origin)
	r.send(parcel{reply: reply})
	return nil
}
