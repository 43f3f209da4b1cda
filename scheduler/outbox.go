package scheduler

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/scheduler/mailbox"
	"github.com/moonhall/moonhall/scripts/game"
)

// ErrUnavailable answers an input that may or may not have been committed. The
// next whole view tells which.
var ErrUnavailable = &game.Refusal{
	Code:    "unavailable",
	Message: "play is paused while the server cannot store moves; it will resume by itself",
}

// lane is the order of what leaves one room. After a failed commit it is broken
// for good, with all that is in it, and the room reloads and takes a new one.
type lane struct {
	room    *Room
	waiting atomic.Int32
	broken  atomic.Bool
}

// parcel is a write, if it names a game, and what may only happen after it.
type parcel struct {
	lane   *lane // nil if nothing depends on the write
	write  Write
	frames []frame
	status *Status
	then   func()
	// reply is called exactly once, with verdict or else ErrUnavailable.
	reply   func(error)
	verdict error
}

type frame struct {
	to    *Viewer
	bytes []byte
}

func (p parcel) show() {
	for _, f := range p.frames {
		f.to.send(f.bytes)
	}
	if p.reply != nil {
		p.reply(p.verdict)
	}
}

func (p *parcel) release() {
	if p.status != nil {
		p.lane.room.listener.GameChanged(*p.status, p.show)
	} else {
		p.show()
	}
	if p.then != nil {
		p.then()
	}
}

// outbox commits the writes of all rooms in groups: what arrives during one
// commit makes up the next.
type outbox struct {
	scheduler *Scheduler
	queue     *mailbox.Mailbox[parcel]
	closing   chan struct{}
	stopped   chan struct{}
	// checkpoint asks for a commit even without writes.
	checkpoint atomic.Bool
	// committedAt is the clock's reading that the last commit stored.
	committedAt atomic.Int64

	crowd crowd
	// gathering says that the next commit will wake the threads, so a move need not.
	gathering atomic.Bool
}

const retryPause = 500 * time.Millisecond

func startOutbox(s *Scheduler) *outbox {
	o := &outbox{scheduler: s, queue: mailbox.New[parcel](), closing: make(chan struct{}), stopped: make(chan struct{})}
	o.committedAt.Store(s.clock.now())
	go o.run()
	return o
}

// send releases a parcel behind all earlier ones of its lane.
func (o *outbox) send(p parcel) {
	if p.lane != nil {
		// A broken lane never empties, so nothing of it gets out this way.
		if p.write.Game == "" && p.lane.waiting.Load() == 0 {
			p.release()
			return
		}
		p.lane.waiting.Add(1)
	}
	o.queue.Post(p)
}

func (o *outbox) close() {
	close(o.closing)
	<-o.stopped
}

func (o *outbox) run() {
	defer close(o.stopped)
	var writes []Write
	for last := false; !last; {
		last = o.queue.Wait(nil, o.closing) == mailbox.Stop
		batch := o.queue.Take()
		writes = writes[:0]
		for i := range batch {
			if p := &batch[i]; p.write.Game != "" && (p.lane == nil || !p.lane.broken.Load()) {
				writes = append(writes, p.write)
			}
		}
		var err error
		if o.checkpoint.Swap(false) || len(writes) > 0 || last { // any commit stores the clock
			err = o.commit(writes)
		}
		if fenced, ok := errors.AsType[Fenced](err); ok {
			fenced.dropRooms(batch)
			err = nil
		}
		if err != nil {
			o.scheduler.clock.pause()
			o.scheduler.config.Logger.Error("cannot store moves; play is paused until the store recovers", "error", err)
		}
		o.settle(batch, err == nil)
		o.crowd.note(batch)
		clear(writes)
		if err != nil && !last {
			o.awaitJournal()
		} else {
			o.awaitMoreWrites(len(writes))
		}
	}
}

func (o *outbox) commit(writes []Write) error {
	s := o.scheduler
	s.stats.commits.Add(1)
	err := s.clock.during(func(now int64) error {
		o.committedAt.Store(now)
		return s.config.Journal.Commit(now, writes)
	})
	if err != nil {
		s.stats.failedCommits.Add(1)
	}
	return err
}

func (o *outbox) settle(batch []parcel, committed bool) {
	for i := range batch {
		p := &batch[i]
		if lane := p.lane; lane != nil && !committed && p.write.Game != "" && !lane.broken.Swap(true) {
			lane.room.post(func() { lane.room.onBrokenLane(lane) })
		}
		switch {
		case p.lane == nil:
			p.release()
		case !p.lane.broken.Load():
			p.release()
			p.lane.waiting.Add(-1)
		case p.reply != nil:
			p.reply(ErrUnavailable)
		}
	}
}

// awaitJournal returns once a commit succeeds again, or the scheduler closes.
func (o *outbox) awaitJournal() {
	s := o.scheduler
	for {
		select {
		case <-time.After(retryPause):
		case <-o.closing:
			return
		}
		if o.commit(nil) == nil {
			break
		}
	}
	s.config.Logger.Info("the store has recovered; play resumes")
	s.clock.resume()
	for _, t := range s.threads {
		t.mailbox.Wake()
	}
}
