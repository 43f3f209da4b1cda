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
// longer follows the journal, it is replayed afresh.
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

// Check brings the copy to the end of a journal, where the game must have a state.
func (c *Copy) Check(entries []byte, state room.State, yield func() bool) (err error) {
	c.use(yield, func() { err = c.follow(entries, state) })
	return err
}

func (c *Copy) follow(entries []byte, state room.State) error {
	if c.room != nil && c.catchUp(entries, state) == nil {
		return nil
	}
	c.forget()
	c.room = room.New(c.rules, c.header, c.config)
	err := c.catchUp(entries, state)
	if err != nil {
		c.forget()
	}
	return err
}

func (c *Copy) catchUp(entries []byte, state room.State) error {
	parsed, err := journal.ParseEntries(entries[c.followedBytes:])
	marked, whole := journal.Mark(parsed, c.steps)
	if !whole {
		return errors.New("a step that the copy has run was undone")
	}
	for _, entry := range marked {
		if _, err := c.room.Redo(c.steps, entry); err != nil {
			return err
		}
		c.steps++
	}
	c.followedBytes = len(entries)
	if c.room.State() != state {
		err = errors.Join(err, fmt.Errorf("the game is %s", c.room.State()))
	}
	return err
}
