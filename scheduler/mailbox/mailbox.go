// Package mailbox is the queue from which one goroutine takes all its work. The
// room threads, the committer, the hall's keeper and a cluster's member each have one.
package mailbox

import (
	"sync"
	"time"
)

// Mailbox has many senders, who never wait, and one receiver, who calls Wait and
// Take in a loop. Items from one sender stay in order. Senders must bound its size.
type Mailbox[T any] struct {
	signal Signal
	// taken belongs to the receiver.
	taken []T

	mutex sync.Mutex
	items []T
}

// New makes an empty mailbox.
func New[T any]() *Mailbox[T] { return &Mailbox[T]{signal: NewSignal()} }

// Post adds an item, and wakes the receiver.
func (m *Mailbox[T]) Post(item T) {
	m.Add(item)
	m.Wake()
}

// Add is Post for an item that can wait until something else wakes the receiver.
func (m *Mailbox[T]) Add(item T) {
	m.mutex.Lock()
	m.items = append(m.items, item)
	m.mutex.Unlock()
}

// Wake ends the receiver's Wait, or else its next one.
func (m *Mailbox[T]) Wake() { m.signal.Raise() }

// Empty says that no item waits to be taken.
func (m *Mailbox[T]) Empty() bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return len(m.items) == 0
}

// Cause is what ended a Wait.
type Cause uint8

// The causes.
const (
	Woken Cause = iota
	Alarm
	Stop
)

// Wait blocks until the mailbox is woken, or one of the channels is ready. Either may be nil.
func (m *Mailbox[T]) Wait(alarm <-chan time.Time, stop <-chan struct{}) Cause {
	m.recycle() // so that an idle receiver keeps nothing alive
	select {
	case <-m.signal:
		return Woken
	case <-alarm:
		return Alarm
	case <-stop:
		return Stop
	}
}

// Take empties the mailbox. The slice is valid until the next Wait or Take.
func (m *Mailbox[T]) Take() []T {
	m.recycle()
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.taken, m.items = m.items, m.taken
	return m.taken
}

func (m *Mailbox[T]) recycle() {
	clear(m.taken)
	m.taken = m.taken[:0]
}

// Signal wakes a goroutine that receives from it. Many raises may make one wake.
type Signal chan struct{}

// NewSignal makes one that is not raised.
func NewSignal() Signal { return make(Signal, 1) }

// Raise never waits.
func (s Signal) Raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// Lower takes back a raise that nobody has received.
func (s Signal) Lower() {
	select {
	case <-s:
	default:
	}
}
