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

// sequence keeps the items of one room in order. A failed commit ends it for good, with
// all its items, and the room then reloads and starts a new one.
type sequence struct {
	room *Room
	// waiting counts its items that are with the committer.
	waiting atomic.Int32
	failed  atomic.Bool
}

// fail says whether the sequence had not failed before.
func (s *sequence) fail() bool { return !s.failed.Swap(true) }

// commitItem is a write and what must wait for its commit. With an empty write, it only
// waits for the earlier items of its sequence.
type commitItem struct {
	sequence *sequence // nil if nothing depends on the write
	write    Write
	frames   []frame
	status   *Status
	after    func()
	// reply is called exactly once, with err or else ErrUnavailable.
	reply func(error)
	err   error
}

type frame struct {
	to    *Viewer
	bytes []byte
}

// isMove says whether it stores a step that somebody has asked for.
func (item *commitItem) isMove() bool {
	return item.write.Count > 0 && item.write.Kind == Append && item.reply != nil
}

func (item commitItem) show() {
	for _, f := range item.frames {
		f.to.send(f.bytes)
	}
	if item.reply != nil {
		item.reply(item.err)
	}
}

func (item *commitItem) release() {
	if item.status != nil {
		item.sequence.room.listener.GameChanged(*item.status, item.show)
	} else {
		item.show()
	}
	if item.after != nil {
		item.after()
	}
}

// committer commits the writes of all rooms in groups: what arrives during one
// commit makes up the next.
type committer struct {
	scheduler *Scheduler
	queue     *mailbox.Mailbox[commitItem]
	closing   chan struct{}
	stopped   chan struct{}
	// checkpoint asks for a commit even without writes.
	checkpoint atomic.Bool
	// committedAt is the clock's reading that the last commit stored.
	committedAt atomic.Int64

	pacer pacer
	// holdingMoves says that the next commit will wake the threads, so a move need not.
	holdingMoves atomic.Bool
}

const retryPause = 500 * time.Millisecond

func startCommitter(s *Scheduler) *committer {
	c := &committer{scheduler: s, queue: mailbox.New[commitItem](), closing: make(chan struct{}), stopped: make(chan struct{})}
	c.committedAt.Store(s.clock.now())
	go c.run()
	return c
}

// send releases an item after its write and all earlier items of its sequence.
func (c *committer) send(item commitItem) {
	if item.sequence != nil {
		// A failed sequence never empties, so none of its items is released here.
		if item.write.Game == "" && item.sequence.waiting.Load() == 0 {
			item.release()
			return
		}
		item.sequence.waiting.Add(1)
	}
	c.queue.Post(item)
}

func (c *committer) close() {
	close(c.closing)
	<-c.stopped
}

func (c *committer) run() {
	defer close(c.stopped)
	var writes []Write
	for last := false; !last; {
		last = c.queue.Wait(nil, c.closing) == mailbox.Stop
		batch := c.queue.Take()
		writes = writes[:0]
		for i := range batch {
			if item := &batch[i]; item.write.Game != "" && (item.sequence == nil || !item.sequence.failed.Load()) {
				writes = append(writes, item.write)
			}
		}
		var err error
		if c.checkpoint.Swap(false) || len(writes) > 0 || last { // any commit stores the clock
			err = c.commit(writes)
		}
		if fenced, ok := errors.AsType[Fenced](err); ok {
			fenced.dropRooms(batch)
			err = nil
		}
		if err != nil {
			c.scheduler.clock.pause()
			c.scheduler.config.Logger.Error("cannot store moves; play is paused until the store recovers", "error", err)
		}
		c.finish(batch, err == nil)
		c.pacer.note(batch)
		clear(writes)
		if err != nil && !last {
			c.awaitJournal()
		} else {
			c.awaitMoreWrites(len(writes))
		}
	}
}

func (c *committer) commit(writes []Write) error {
	s := c.scheduler
	s.stats.commits.Add(1)
	err := s.clock.during(func(now int64) error {
		c.committedAt.Store(now)
		return s.config.Journal.Commit(now, writes)
	})
	if err != nil {
		s.stats.failedCommits.Add(1)
	}
	return err
}

// finish releases a batch, or else fails the sequences that had writes in it.
func (c *committer) finish(batch []commitItem, committed bool) {
	for i := range batch {
		item := &batch[i]
		if failed := item.sequence; failed != nil && !committed && item.write.Game != "" && failed.fail() {
			failed.room.post(func() { failed.room.onFailedCommit(failed) })
		}
		switch {
		case item.sequence == nil:
			item.release()
		case !item.sequence.failed.Load():
			item.release()
			item.sequence.waiting.Add(-1)
		case item.reply != nil:
			item.reply(ErrUnavailable)
		}
	}
}

// awaitJournal returns once a commit succeeds again, or the scheduler closes.
func (c *committer) awaitJournal() {
	s := c.scheduler
	for {
		select {
		case <-time.After(retryPause):
		case <-c.closing:
			return
		}
		if c.commit(nil) == nil {
			break
		}
	}
	s.config.Logger.Info("the store has recovered; play resumes")
	s.clock.resume()
	for _, t := range s.threads {
		t.mailbox.Wake()
	}
}
