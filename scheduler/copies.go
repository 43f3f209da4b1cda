package scheduler

import "sync"

const (
	// copyBytesPerCore is what copies may hold between thoughts, for each of the workers' cores.
	copyBytesPerCore = 48 << 20
	// copyOverheadBytes is about what a copy takes besides its Lua values.
	copyOverheadBytes = 16 << 10
)

// copyCache bounds the memory of the copies of games in which bots think.
// When it is full, the user who holds most gives up the copy that they used longest ago.
type copyCache struct {
	maxBytes int

	mutex  sync.Mutex
	bytes  int
	byUser map[string]*userCopies
}

type userCopies struct {
	bytes  int
	copies []*keptCopy // oldest first
}

type keptCopy struct {
	user  string
	bytes int
	free  func()
	kept  bool // guarded by the cache's mutex
}

// keep counts a copy, which may be freed at once.
func (c *copyCache) keep(botCopy *keptCopy) {
	c.mutex.Lock()
	own := c.byUser[botCopy.user]
	if own == nil {
		own = &userCopies{}
		c.byUser[botCopy.user] = own
	}
	own.copies, botCopy.kept = append(own.copies, botCopy), true
	own.bytes += botCopy.bytes
	c.bytes += botCopy.bytes
	var evicted []*keptCopy
	for c.bytes > c.maxBytes {
		oldest := c.largestUser().copies[0]
		c.remove(oldest)
		evicted = append(evicted, oldest)
	}
	c.mutex.Unlock()
	for _, botCopy := range evicted {
		botCopy.free()
	}
}

// forget stops counting a copy, which may be nil.
func (c *copyCache) forget(botCopy *keptCopy) {
	if botCopy == nil {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if botCopy.kept {
		c.remove(botCopy)
	}
}

func (c *copyCache) size() (bytes int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.bytes
}

func (c *copyCache) largestUser() (largest *userCopies) {
	for _, user := range c.byUser {
		if largest == nil || user.bytes > largest.bytes {
			largest = user
		}
	}
	return largest
}

func (c *copyCache) remove(botCopy *keptCopy) {
	own := c.byUser[botCopy.user]
	own.copies, botCopy.kept = without(own.copies, botCopy), false
	own.bytes -= botCopy.bytes
	c.bytes -= botCopy.bytes
	if len(own.copies) == 0 {
		delete(c.byUser, botCopy.user)
	}
}
