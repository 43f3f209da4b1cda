// Package bot works out bots' answers in a copy of a game, apart from its goroutine. The copy
// follows the game's journal, and nothing but the answer comes back.
package bot

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/room"
)

// Copy is a second run of a game. Bots may change it as they like: if it then no
// longer follows the journal, it is replayed afresh, and from then on their changes are put back.
type Copy struct {
	rules  *room.Rules
	header journal.Header
	config room.Config
	closed atomic.Bool

	// mutex is held while the rest is in use.
	mutex sync.Mutex
	room  *room.Room
	// followedBytes is how much of the journal the room has run, in steps entries.
	followedBytes, steps int
	// strayed says that a bot has once led it astray.
	strayed bool
}

// NewCopy returns one that runs nothing until it is used.
func NewCopy(rules *room.Rules, header journal.Header, config room.Config) *Copy {
	return &Copy{rules: rules, header: header, config: config}
}

// use runs work alone on the copy, which a Close meanwhile cuts short.
func (c *Copy) use(yield func() bool, work func()) {
	c.mutex.Lock()
	defer func() {
		c.mutex.Unlock()
		if c.closed.Load() {
			c.free()
		}
	}()
	c.config.Yield = func() bool { return !c.closed.Load() && (yield == nil || yield()) }
	if c.room != nil {
		c.room.SetYield(c.config.Yield)
	}
	work()
}

// Close never waits. A thought that is running frees the copy as it ends.
func (c *Copy) Close() {
	c.closed.Store(true)
	c.free()
}

// free gives up the copy's memory, unless it is in use. Its next use replays it.
func (c *Copy) free() {
	if c.mutex.TryLock() {
		c.forget()
		c.mutex.Unlock()
	}
}

func (c *Copy) forget() {
	if c.room != nil {
		c.room.Close()
	}
	c.room, c.followedBytes, c.steps = nil, 0, 0
}

// findAnswer lets a bot think in the room, which has followed the journal.
func (c *Copy) findAnswer(in journal.Input, skilled bool) (answer []byte, decision journal.Decision) {
	if c.strayed {
		answer, decision, _ = c.room.TryAnswer(in, skilled)
		return answer, decision
	}
	return c.room.FindAnswer(in, skilled)
}

var errUndone = errors.New("a step that the copy has run was undone")

func (c *Copy) follow(entries []byte) error {
	if c.room != nil {
		err := c.catchUp(entries)
		if err == nil {
			return nil
		}
		c.strayed = c.strayed || !errors.Is(err, errUndone)
	}
	c.forget()
	c.room = room.New(c.rules, c.header, c.config)
	err := c.catchUp(entries)
	if err != nil {
		c.forget()
	}
	return err
}

func (c *Copy) catchUp(entries []byte) error {
	parsed, err := journal.ParseEntries(entries[c.followedBytes:])
	marked, whole := journal.Mark(parsed, c.steps)
	if !whole {
		return errUndone
	}
	for _, entry := range marked {
		if _, err := c.room.Redo(c.steps, entry); err != nil {
			return err
		}
		c.steps++
	}
	c.followedBytes = len(entries)
	if c.room.State() != room.Playing {
		err = errors.Join(err, fmt.Errorf("the game is %s", c.room.State()))
	}
	return err
}
