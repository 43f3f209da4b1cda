package scheduler

import (
	"errors"
	"fmt"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

const (
	// replaySliceSteps is how much of a replay runs before other rooms get a turn.
	replaySliceSteps = 128
	// A room with suspectAttempts unfinished replays behind it replays apart from
	// others like it, so that the blame for the next crash falls on one.
	suspectAttempts = 2
	// MaxAttempts unfinished replays set a game aside.
	MaxAttempts = 5
)

// load brings a sleeping game back by replay. Crash recovery, waking and the
// aftermath of a failed commit are all this.
func (r *Room) load() {
	if r.busy || r.gone {
		return
	}
	if r.attempts >= MaxAttempts {
		r.setAside(fmt.Errorf("the server stopped during each of %d attempts to replay it", r.attempts))
		return
	}
	r.busy = true
	s, lane := r.scheduler, r.lane
	begin := func(done func()) {
		s.outbox.send(parcel{lane: lane, write: Write{Game: r.id, Epoch: r.epoch, Kind: BeginReplay}, reply: func(err error) {
			if err != nil {
				done() // the lane broke, so the room loads again
				return
			}
			r.fetch(lane, done, func(stored Stored) {
				r.replay(lane, game.New(stored.Rules, stored.Record.Header, s.gameConfig()), stored, 0, done)
			})
		}})
	}
	if r.attempts < suspectAttempts {
		begin(func() {})
		return
	}
	s.background.Go(func() {
		select {
		case s.suspects <- struct{}{}:
			begin(func() { <-s.suspects })
		case <-s.ctx.Done():
		}
	})
}

// fetch reads the journal off the thread, and calls use on it; or else calls
// abandon, if the room cannot or need not have it. It must be called behind the
// lane's writes.
func (r *Room) fetch(lane *lane, abandon func(), use func(Stored)) {
	s := r.scheduler
	s.background.Go(func() {
		stored, err := s.config.Journal.Load(r.id)
		for err != nil && !errors.Is(err, ErrUnreadable) {
			s.config.Logger.Error("cannot read a game; trying again", "id", r.id, "error", err)
			select {
			case <-time.After(retryPause):
			case <-s.ctx.Done():
				return
			}
			stored, err = s.config.Journal.Load(r.id)
		}
		r.post(func() {
			current := r.lane == lane && !r.gone
			if current && err == nil {
				use(stored)
				return
			}
			abandon()
			if current {
				r.setAside(err)
			}
		})
	})
}

// replay runs one slice of the entries from a position on. r.game stays nil
// until the last, so that nobody sees the past.
func (r *Room) replay(lane *lane, g *game.Game, stored Stored, position int, done func()) {
	entries := stored.Record.Entries
	for end := min(len(entries), position+replaySliceSteps); position < end; position++ {
		if _, err := g.Redo(position, entries[position]); err != nil {
			g.Close()
			done()
			r.setAside(err)
			return
		}
	}
	if position < len(entries) {
		r.thread.games[g] = struct{}{}
		r.post(func() {
			delete(r.thread.games, g)
			if r.lane != lane || r.gone {
				g.Close()
				done()
				return
			}
			r.replay(lane, g, stored, position, done)
		})
		return
	}
	r.attempts = 0
	r.install(g, position, stored.Origin)
	r.scheduler.outbox.send(parcel{write: Write{Game: r.id, Epoch: r.epoch, Kind: EndReplay}, then: done})
}

// install makes g, which has had position steps, the room's game, and brings
// every viewer up to it.
func (r *Room) install(g *game.Game, position int, origin int64) {
	r.setGame(g)
	r.position, r.origin, r.lastActive = position, origin, r.scheduler.clock.now()
	if position == 0 {
		r.origin = r.lastActive
		r.step(game.Input{Kind: game.Start}, nil)
	} else {
		// Also once it is over: an ask that a sleeping room wakes to time out ends then.
		g.Grace(r.graceUntil - r.origin)
		now := r.now()
		r.send(parcel{status: r.status(), frames: r.frames(func(viewer int) []byte { return g.Snapshot(viewer, now) })})
		r.dispatch(g.Calls())
	}
	for i := range r.seats {
		r.seats[i].told = false
	}
	r.busy = false
	r.reportPresence()
	r.resume()
}

// onBrokenLane forgets whatever ran ahead of the failed commit.
func (r *Room) onBrokenLane(broken *lane) {
	if r.lane != broken {
		return
	}
	r.lane, r.busy = &lane{room: r}, false
	r.setGame(nil)
	r.graceUntil = r.scheduler.clock.now() + r.scheduler.config.Timing.RecoveryGrace.Milliseconds()
	if r.aside != nil {
		r.commitAside()
	}
	r.load()
}

// setAside gives up on a game that cannot be run, and keeps its journal.
func (r *Room) setAside(cause error) {
	if r.gone {
		return
	}
	r.scheduler.config.Logger.Error("a game was set aside; its journal is kept", "id", r.id, "error", cause)
	r.gone, r.aside = true, &Ending{State: game.Failed, Problem: cause.Error()}
	r.setGame(nil)
	r.commitAside()
	r.resume()
}

func (r *Room) commitAside() {
	r.send(parcel{write: Write{Game: r.id, Kind: SetAside, End: r.aside}, status: &Status{Ending: *r.aside}})
}
