package game

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
)

// twin is a second copy of a game, in which its bots run. They may change it as
// they like: if it then no longer follows the journal, it is replayed afresh.
type twin struct {
	rules  *Rules
	header Header
	config Config
	closed atomic.Bool

	// mutex is held while a thought uses the rest.
	mutex sync.Mutex
	game  *Game
	// followedBytes is how much of the journal game has run, in steps entries.
	followedBytes, steps int
}

// use runs work alone on the twin, which a close meanwhile cuts short.
func (t *twin) use(yield func() bool, work func()) {
	t.mutex.Lock()
	defer func() {
		t.mutex.Unlock()
		if t.closed.Load() {
			t.close()
		}
	}()
	t.config.Yield = func() bool { return !t.closed.Load() && yield() }
	if t.game != nil {
		t.game.SetYield(t.config.Yield)
	}
	work()
}

// close never waits. A thought that is running frees the twin as it ends.
func (t *twin) close() {
	t.closed.Store(true)
	t.free()
}

// free gives up the twin's memory, unless it is in use. Its next use replays it.
func (t *twin) free() {
	if t.mutex.TryLock() {
		t.forget()
		t.mutex.Unlock()
	}
}

func (t *twin) forget() {
	if t.game != nil {
		t.game.Close()
	}
	t.game, t.followedBytes, t.steps = nil, 0, 0
}

// follow brings the twin to the end of a journal, where the game has a state.
func (t *twin) follow(journal []byte, state State) (*Game, error) {
	if t.game != nil && t.catchUp(journal, state) == nil {
		return t.game, nil
	}
	t.forget()
	t.game = New(t.rules, t.header, t.config)
	err := t.catchUp(journal, state)
	if err != nil {
		t.forget()
	}
	return t.game, err
}

func (t *twin) catchUp(journal []byte, state State) error {
	entries, err := ParseEntries(journal[t.followedBytes:])
	entries, whole := markUndone(entries, t.steps)
	if !whole {
		return errors.New("a step that the twin has run was undone")
	}
	for _, entry := range entries {
		if _, err := t.game.Redo(t.steps, entry); err != nil {
			return err
		}
		t.steps++
	}
	t.followedBytes, t.game.journal = len(journal), nil
	if t.game.state != state {
		err = errors.Join(err, fmt.Errorf("the game is %s", t.game.state))
	}
	return err
}

// KeepTwin lets the twin outlast the game's end, for CheckReplay. Close frees it.
func (g *Game) KeepTwin() { g.keepsTwin = true }

// CheckReplay replays the game so far, but for the part that its twin already has.
func (g *Game) CheckReplay() (err error) {
	t := g.ownTwin()
	t.use(g.yield, func() { _, err = t.follow(g.journal, g.state) })
	return err
}

func (g *Game) ownTwin() *twin {
	if g.twin == nil {
		g.twin = &twin{rules: g.rules, header: g.header, config: g.config}
	}
	return g.twin
}
