package push

import (
	"maps"
	"sync"
	"time"
)

// expiring is a map whose entries end at a time. It is safe for concurrent use.
type expiring[V any] struct {
	mutex   sync.Mutex
	entries map[string]entry[V]
	// sweepAt is the size at which ended entries are next deleted.
	sweepAt int
}

type entry[V any] struct {
	value V
	until time.Time
}

// get returns the zero value for a key that is absent or has ended.
func (e *expiring[V]) get(key string) (value V) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if found := e.entries[key]; time.Now().Before(found.until) {
		return found.value
	}
	return value
}

// getOrSet returns the key's value if it has not ended, and else stores this one.
func (e *expiring[V]) getOrSet(key string, value V, lifetime time.Duration) V {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	now := time.Now().Round(0) // by the wall clock, which runs on while a machine is suspended
	if found := e.entries[key]; now.Before(found.until) {
		return found.value
	}
	if len(e.entries) >= e.sweepAt {
		maps.DeleteFunc(e.entries, func(_ string, old entry[V]) bool { return !now.Before(old.until) })
		e.sweepAt = 2 * len(e.entries)
	}
	if e.entries == nil {
		e.entries = map[string]entry[V]{}
	}
	e.entries[key] = entry[V]{value, now.Add(lifetime)}
	return value
}
