package scheduler

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

const (
	// A room with suspectAttempts unfinished replays behind it replays apart from
	// others like it, so that the blame for the next crash falls on one.
	suspectAttempts = 2
	// MaxAttempts unfinished replays set a game aside.
	MaxAttempts = 5
)

// replays are those under way.
type replays struct {
	// suspects lets rooms that may have crashed the process replay one by one.
	suspects chan struct{}

	mutex sync.Mutex
	// begun holds the rooms whose attempts the journal has counted.
	begun map[*Room]struct{}
}

// load brings a sleeping game back by replay. Crash recovery, waking and the
// aftermath of a failed commit are all this.
func (r *Room) load() {
	if r.busy || r.gone {
		return
	}
	if r.attempts >= MaxAttempts {
		r.setAside(fmt.Errorf("the server crashed during each of %d attempts to replay it", r.attempts))
		return
	}
	r.busy = true
	s, lane, wantedAt := r.scheduler, r.lane, r.at
	job := s.newJob(&r.jobs, r.payer(), plainJob)
	if r.attempts < suspectAttempts {
		r.replay(lane, job, wantedAt, func() {})
		return
	}
	s.background.Go(func() {
		select {
		case s.replays.suspects <- struct{}{}:
			r.replay(lane, job, wantedAt, func() { <-s.replays.suspects })
		case <-s.ctx.Done():
		}
	})
}

// replay counts an attempt, and makes it. It calls done once the attempt can no
// longer crash the process.
func (r *Room) replay(lane *lane, job *job, wantedAt int64, done func()) {
	s := r.scheduler
	end := func(p parcel) {
		s.replays.mutex.Lock()
		delete(s.replays.begun, r)
		s.replays.mutex.Unlock()
		p.then = done
		s.outbox.send(p)
	}
	var stored Stored
	build := func(loaded Stored, config game.Config) (*game.Game, error) {
		stored = loaded
		return game.Replay(stored.Rules, stored.Record, config)
	}
	use := func(g *game.Game, err error) {
		if err != nil {
			end(parcel{})
			r.setAside(err)
			return
		}
		end(parcel{write: Write{Game: r.id, Epoch: r.epoch, Kind: EndReplay}})
		r.attempts, r.at = 0, wantedAt
		r.awake(g, stored)
	}
	s.replays.mutex.Lock()
	defer s.replays.mutex.Unlock()
	if s.ctx.Err() != nil {
		return
	}
	s.replays.begun[r] = struct{}{}
	s.outbox.send(parcel{lane: lane, write: Write{Game: r.id, Epoch: r.epoch, Kind: BeginReplay}, reply: func(err error) {
		if err != nil {
			done() // the lane broke, so the room loads again
			return
		}
		r.rebuild(lane, job, build, use, func() { end(parcel{}) })
	}})
}

// forgiveReplays is for a shutdown, which says nothing against the games that it interrupts.
func (s *Scheduler) forgiveReplays() {
	s.replays.mutex.Lock()
	defer s.replays.mutex.Unlock()
	for r := range s.replays.begun {
		s.outbox.send(parcel{write: Write{Game: r.id, Epoch: r.epoch, Kind: EndReplay}})
	}
}

// rebuild reads the journal and builds a game of it, off the thread. Back on it,
// it calls use; or else abandon, if the room cannot or need not have the game. It
// must be called behind the lane's writes.
func (r *Room) rebuild(lane *lane, job *job, build func(Stored, game.Config) (*game.Game, error), use func(*game.Game, error), abandon func()) {
	s := r.scheduler
	s.background.Go(func() {
		stored, unreadable := r.fetch()
		var g *game.Game
		var err error
		if unreadable == nil {
			err = job.run(func() (err error) {
				g, err = build(stored, s.gameConfig(job.yield))
				return err
			})
		}
		if g != nil {
			r.thread.keep(g, r)
		}
		if s.ctx.Err() != nil { // which may be all that err says
			return
		}
		r.post(func() {
			current := r.lane == lane && !r.gone
			if current && unreadable == nil {
				use(g, err)
				return
			}
			if g != nil {
				r.thread.discard(g)
			}
			if abandon(); current {
				r.setAside(unreadable)
			}
		})
	})
}

func (r *Room) fetch() (Stored, error) {
	s := r.scheduler
	for {
		stored, err := s.config.Journal.Load(r.id)
		if err == nil || errors.Is(err, ErrUnreadable) {
			return stored, err
		}
		s.config.Logger.Error("cannot read a game; trying again", "id", r.id, "error", err)
		select {
		case <-time.After(retryPause):
		case <-s.ctx.Done():
			return stored, err
		}
	}
}

// awake takes up a replayed game, which was wanted at r.at.
func (r *Room) awake(g *game.Game, stored Stored) {
	if r.over && g.State() == game.Playing { // it was set aside or abandoned, and stays so
		r.thread.discard(g)
		r.gone = true
		r.resume()
		return
	}
	origin := stored.Origin
	if waited := r.scheduler.clock.now() - r.at; waited > lateMillis && len(r.viewers) > 0 {
		origin += waited
	}
	r.install(g, len(stored.Record.Entries), origin)
}

// install makes g, which has had position steps, the room's game, and brings
// every viewer up to it.
func (r *Room) install(g *game.Game, position int, origin int64) {
	r.setGame(g)
	r.position, r.lastActive, r.leftTold = position, r.scheduler.clock.now(), 0
	r.gameClock = gameClock{origin: origin, floor: g.Now()}
	for i := range r.seats {
		p := &r.seats[i]
		if p.told, p.settled = false, false; position == 0 && p.returned { // in time for the start
			p.returned, p.outage = false, outage{}
		}
	}
	if position == 0 {
		r.origin = r.lastActive
		r.step(game.Input{Kind: game.Start}, nil)
	} else {
		given := r.welcomeBack()
		r.send(parcel{status: r.status(), frames: r.frames(r.snapshot)})
		if given {
			r.send(parcel{write: r.sleepWrite()})
		}
		r.dispatch(g.Calls())
	}
	r.busy = false
	r.reportPresence()
	r.resume()
}

// interrupt is for a break in play that the players sit through.
func (r *Room) interrupt() {
	for i := range r.seats {
		p := &r.seats[i]
		p.outage, p.returned = r.scheduler.outageSince(r.at), p.viewers > 0
	}
}

// onBrokenLane forgets whatever ran ahead of the failed commit.
func (r *Room) onBrokenLane(broken *lane) {
	if r.lane != broken {
		return
	}
	r.lane, r.busy, r.storedTurns = &lane{room: r}, false, nil
	r.setGame(nil)
	r.interrupt()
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
	r.send(parcel{write: Write{Game: r.id, Kind: SetAside, Turns: &[]Turn{}, End: r.aside}, status: &Status{Ending: *r.aside}})
}
