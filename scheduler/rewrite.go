package scheduler

import (
	"slices"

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
// commit, and gives every viewer the new view. Hot reload and rewind use it.
// change runs off the room's thread; if it fails, nothing changes.
func (r *Room) Rewrite(change func(Stored, game.Config) (Rewritten, error), reply func(error)) {
	r.postToGame(reply, func() {
		r.state = stateRewriting
		l, wantedAt := r.newLoader(), r.at
		var rewritten Rewritten
		l.build = func(stored Stored, config game.Config) (_ *game.Game, err error) {
			rewritten, err = change(stored, config)
			if err != nil {
				return nil, err
			}
			return game.Replay(rewritten.Rules, rewritten.Record, config)
		}
		l.onBuilt = func(g *game.Game, err error) {
			r.at = wantedAt
			if err == nil {
				r.replace(g, &rewritten)
			} else {
				if slices.ContainsFunc(r.people.seats, func(p presence) bool { return p.returned }) {
					r.sendViews(r.people.viewers, nil)
				}
				r.becomeAwake()
			}
			r.send(commitItem{reply: reply, err: err})
		}
		l.onAbandoned = func() { reply(ErrUnavailable) }
		r.send(commitItem{write: r.sleepWrite(), reply: func(err error) {
			if err != nil {
				reply(err)
			} else {
				l.start()
			}
		}})
	})
}

func (r *Room) replace(g *game.Game, rewritten *Rewritten) {
	origin, entries := r.origin, rewritten.Record.Entries
	if rewritten.Cut || r.game.State() != game.Playing || g.Now() > r.timeAt(r.at) {
		origin = r.at - g.Now()
	}
	r.gameClock, r.stored.ended, r.stored.turns = gameClock{origin: origin}, false, nil
	r.people.beginOutage(r.scheduler.outageSince(r.at))
	write := Write{Game: r.id, Kind: Replace, Count: len(entries), Due: r.wakeAt(g), Origin: origin, Rewrite: rewritten, End: endingOf(g)}
	for _, entry := range entries {
		write.Entries = entry.Append(write.Entries)
	}
	r.send(commitItem{write: write})
	r.install(g, len(entries), origin)
}
