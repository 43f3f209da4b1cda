package scheduler

import "sync"

const (
	// twinBytesPerCore is what twins may hold between thoughts, for each of the workers' cores.
	twinBytesPerCore = 48 << 20
	// twinOverheadBytes is about what a twin takes besides its Lua values.
	twinOverheadBytes = 16 << 10
)

// twinCache bounds the memory of twins, the copies of games in which bots think.
// When it is full, the user who holds most gives up the twin that they used longest ago.
type twinCache struct {
	maxBytes int

	mutex  sync.Mutex
	bytes  int
	byUser map[string]*userTwins
}

type userTwins struct {
	bytes int
	twins []*keptTwin // oldest first
}

type keptTwin struct {
	user  string
	bytes int
	free  func()
	kept  bool // guarded by the cache's mutex
}

// keep counts a twin, which may be freed at once.
func (c *twinCache) keep(twin *keptTwin) {
	c.mutex.Lock()
	own := c.byUser[twin.user]
	if own == nil {
		own = &userTwins{}
		c.byUser[twin.user] = own
	}
	own.twins, twin.kept = append(own.twins, twin), true
	own.bytes += twin.bytes
	c.bytes += twin.bytes
	var evicted []*keptTwin
	for c.bytes > c.maxBytes {
		oldest := c.largestUser().twins[0]
		c.remove(oldest)
		evicted = append(evicted, oldest)
	}
	c.mutex.Unlock()
	for _, twin := range evicted {
		twin.free()
	}
}

// forget stops counting a twin, which may be nil.
func (c *twinCache) forget(twin *keptTwin) {
	if twin == nil {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if twin.kept {
		c.remove(twin)
	}
}

func (c *twinCache) size() (bytes int) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return c.bytes
}

func (c *twinCache) largestUser() (largest *userTwins) {
	for _, user := range c.byUser {
		if largest == nil || user.bytes > largest.bytes {
			largest = user
		}
	}
	return largest
}

func (c *twinCache) remove(twin *keptTwin) {
	own := c.byUser[twin.user]
	own.twins, twin.kept = without(own.twins, twin), false
	own.bytes -= twin.bytes
	c.bytes -= twin.bytes
	if len(own.twins) == 0 {
		delete(c.byUser, twin.user)
	}
}
