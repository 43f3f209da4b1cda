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
// change runs off the room's thread; if it fails, nothing changes.
func (r *Room) Rewrite(change func(Stored, game.Config) (Rewritten, error), reply func(error)) {
	var rewritten Rewritten
	build := func(stored Stored, config game.Config) (_ *game.Game, err error) {
		if rewritten, err = change(stored, config); err != nil {
			return nil, err
		}
		return game.Replay(rewritten.Rules, rewritten.Record, config)
	}
	r.postToGame(reply, func() {
		r.busy = true
		lane, wantedAt, job := r.lane, r.at, r.scheduler.newJob(&r.jobs, r.payer(), plainJob)
		use := func(g *game.Game, err error) {
			if r.at = wantedAt; err == nil {
				r.replace(g, &rewritten)
			} else {
				r.busy = false
				r.reportPresence()
				r.resume()
			}
			r.send(parcel{reply: reply, verdict: err})
		}
		r.send(parcel{write: r.sleepWrite(), reply: func(err error) {
			if err != nil {
				reply(err)
			} else {
				r.rebuild(lane, job, build, use, func() { reply(ErrUnavailable) })
			}
		}})
	})
}

func (r *Room) replace(g *game.Game, rewritten *Rewritten) {
	origin, entries := r.origin, rewritten.Record.Entries
	if rewritten.Cut || r.game.State() != game.Playing || g.Now() > r.timeAt(r.at) {
		origin = r.at - g.Now()
	}
	r.gameClock, r.over, r.storedTurns = gameClock{origin: origin}, false, nil
	r.interrupt()
	write := Write{Game: r.id, Kind: Replace, Count: len(entries), Due: r.wakeAt(g), Origin: origin, Rewrite: rewritten, End: endingOf(g)}
	for _, entry := range entries {
		write.Entries = entry.Append(write.Entries)
	}
	r.send(parcel{write: write})
	r.install(g, len(entries), origin)
}
