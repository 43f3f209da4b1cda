package scheduler

import (
	"errors"
	"sync"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

// loader builds a room's game from its journal, off the room's thread.
type loader struct {
	room *Room
	// sequence is the room's when the load began. If that fails, the load is abandoned.
	sequence *sequence
	job      *job
	// build runs on the workers.
	build func(Stored, game.Config) (*game.Game, error)
	// One of these is called, on the room's thread. onAbandoned says that the room
	// cannot have the game, or no longer needs it.
	onBuilt     func(*game.Game, error)
	onAbandoned func()
}

func (r *Room) newLoader() *loader {
	return &loader{room: r, sequence: r.sequence, job: r.scheduler.newJob(&r.jobs, r.people.payer(r.sender), plainJob)}
}

// start must be called once the room's earlier writes are committed.
func (l *loader) start() { l.room.scheduler.background.Go(l.run) }

func (l *loader) run() {
	r, s := l.room, l.room.scheduler
	stored, unreadable := l.read()
	var g *game.Game
	var err error
	if unreadable == nil {
		err = l.job.run(func() (err error) {
			g, err = l.build(stored, s.gameConfig(l.job.yield))
			return err
		})
	}
	if g != nil {
		r.thread.addGame(g, r)
	}
	if s.ctx.Err() != nil { // the shutdown may be the only cause of err
		return
	}
	r.post(func() {
		wanted := r.sequence == l.sequence && r.state != stateClosed
		if wanted && unreadable == nil {
			l.onBuilt(g, err)
			return
		}
		if g != nil {
			r.thread.closeGame(g)
		}
		l.onAbandoned()
		if wanted {
			r.setAside(unreadable)
		}
	})
}

// read tries until the journal gives the game, or says that it never can.
func (l *loader) read() (Stored, error) {
	s, id := l.room.scheduler, l.room.id
	for {
		stored, err := s.config.Journal.Load(id)
		if err == nil || errors.Is(err, ErrUnreadable) {
			return stored, err
		}
		s.config.Logger.Error("cannot read a game; trying again", "id", id, "error", err)
		select {
		case <-time.After(retryPause):
		case <-s.ctx.Done():
			return stored, err
		}
	}
}

const (
	// A room with suspectAttempts unfinished replays may be what crashed the process. Such rooms replay one at
	// a time, so that the next crash is blamed on the right one.
	suspectAttempts = 2
	// MaxAttempts unfinished replays set a game aside.
	MaxAttempts = 5
)

// crashGuard counts each replay in the journal before it runs, so that a game which
// crashes the process is found out.
type crashGuard struct {
	scheduler *Scheduler
	// suspect is held by the one suspected room that may replay.
	suspect chan struct{}

	mutex sync.Mutex
	// counted holds the rooms whose replays are under way.
	counted map[*Room]struct{}
}

// start counts an attempt after so many earlier ones, and then starts the loader.
func (c *crashGuard) start(l *loader, attempts int) {
	s := c.scheduler
	if attempts < suspectAttempts {
		c.attempt(l, func() {})
		return
	}
	s.background.Go(func() {
		select {
		case c.suspect <- struct{}{}:
			c.attempt(l, func() { <-c.suspect })
		case <-s.ctx.Done():
		}
	})
}

// attempt calls done once the replay can no longer crash the process.
func (c *crashGuard) attempt(l *loader, done func()) {
	r, s := l.room, c.scheduler
	end := func(write Write) {
		c.mutex.Lock()
		delete(c.counted, r)
		c.mutex.Unlock()
		s.committer.send(commitItem{write: write, after: done})
	}
	onBuilt := l.onBuilt
	l.onAbandoned = func() { end(Write{}) }
	l.onBuilt = func(g *game.Game, err error) {
		if err == nil {
			end(r.replayWrite(EndReplay))
		} else {
			end(Write{})
		}
		onBuilt(g, err)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if s.ctx.Err() != nil {
		return
	}
	c.counted[r] = struct{}{}
	s.committer.send(commitItem{sequence: l.sequence, write: r.replayWrite(BeginReplay), reply: func(err error) {
		if err != nil {
			done() // the commit failed, so the room loads again
			return
		}
		l.start()
	}})
}

// uncountAll is for a shutdown, which is not the fault of the replays that it interrupts.
func (c *crashGuard) uncountAll() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for r := range c.counted {
		c.scheduler.committer.send(commitItem{write: r.replayWrite(EndReplay)})
	}
}

func (r *Room) replayWrite(kind WriteKind) Write {
	return Write{Game: r.id, Epoch: r.epoch, Kind: kind}
}
