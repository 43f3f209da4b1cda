// Package outbox delivers rows of the store at least once. A row is written in the
// transaction that it tells of, and is deleted or changed only after its delivery.
package outbox

import (
	"fmt"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/moonhall/moonhall/scheduler/mailbox"
)

const (
	// maxAtOnce bounds the deliveries under way, each of which has a goroutine.
	maxAtOnce = 256
	// donePause lets many deliveries share one write.
	donePause = 250 * time.Millisecond
	// retryPause follows a delivery that failed.
	retryPause = time.Minute
)

// Config says where rows come from and where they go.
type Config[T any] struct {
	// Name says in the log what is delivered.
	Name   string
	Logger *slog.Logger
	// Poll is the wait for rows of which nobody gives word, such as another node's.
	Poll time.Duration
	// Pending returns the oldest rows, and Done stores that some were delivered.
	Pending func(limit int) ([]T, error)
	Done    func(rows []T) error
	Key     func(T) string
	// Deliver is called again later if it fails or panics.
	Deliver func(T) error
}

// Outbox is a running deliverer.
type Outbox struct {
	woken            mailbox.Signal
	closing, stopped chan struct{}
}

// Start begins with the rows that an earlier process left.
func Start[T any](config Config[T]) *Outbox {
	o := &Outbox{mailbox.NewSignal(), make(chan struct{}), make(chan struct{})}
	d := &deliverer[T]{Config: config, taken: map[string]bool{}, failed: map[string]time.Time{}, outcomes: make(chan outcome[T], maxAtOnce)}
	go d.run(o)
	return o
}

// Wake says that a row has been committed. It does not wait. A nil Outbox ignores it.
func (o *Outbox) Wake() {
	if o != nil {
		o.woken.Raise()
	}
}

// Close looks for rows once more, and waits for the deliveries under way.
func (o *Outbox) Close() {
	if o != nil {
		close(o.closing)
		<-o.stopped
	}
}

type outcome[T any] struct {
	row T
	err error
}

type deliverer[T any] struct {
	Config[T]
	// taken holds the rows that are under way, delivered or failed, and still stored.
	taken     map[string]bool
	underWay  int
	delivered []T
	failed    map[string]time.Time // when to try again
	outcomes  chan outcome[T]
	// more says that the last look may have left rows behind.
	more bool
	// troubled keeps an outage of the store to one line of the log.
	troubled bool
}

func (d *deliverer[T]) run(o *Outbox) {
	defer close(o.stopped)
	poll := time.NewTicker(d.Poll)
	defer poll.Stop()
	var doneDue <-chan time.Time
	for d.look(); ; {
		select {
		case <-o.woken:
			d.look()
		case <-poll.C:
			d.storeDelivered()
			d.look()
		case outcome := <-d.outcomes:
			d.note(outcome)
			if doneDue == nil {
				doneDue = time.After(donePause)
			}
			if d.more && d.underWay <= maxAtOnce/2 {
				d.storeDelivered()
				d.look()
			}
		case <-doneDue:
			doneDue = nil
			d.storeDelivered()
		case <-o.closing:
			for d.look(); d.underWay > 0; {
				d.note(<-d.outcomes)
			}
			d.storeDelivered()
			return
		}
	}
}

func (d *deliverer[T]) look() {
	for key, at := range d.failed {
		if time.Now().After(at) {
			delete(d.failed, key)
			delete(d.taken, key)
		}
	}
	limit := len(d.taken) + maxAtOnce - d.underWay
	rows, err := d.Pending(limit)
	d.report(err)
	d.more = len(rows) == limit
	for _, row := range rows {
		if key := d.Key(row); !d.taken[key] && d.underWay < maxAtOnce {
			d.taken[key] = true
			d.underWay++
			go func() { d.outcomes <- outcome[T]{row, d.deliver(row)} }()
		}
	}
}

// deliver survives a panic, which would otherwise stop every later start too.
func (d *deliverer[T]) deliver(row T) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return d.Deliver(row)
}

func (d *deliverer[T]) note(o outcome[T]) {
	d.underWay--
	if o.err == nil {
		d.delivered = append(d.delivered, o.row)
		return
	}
	d.Logger.Error("cannot deliver "+d.Name+"; it will be tried again", "error", o.err)
	d.failed[d.Key(o.row)] = time.Now().Add(retryPause)
}

func (d *deliverer[T]) storeDelivered() {
	if len(d.delivered) == 0 {
		return
	}
	err := d.Done(d.delivered)
	d.report(err)
	if err != nil {
		return
	}
	for _, row := range d.delivered {
		delete(d.taken, d.Key(row))
	}
	d.delivered = nil
}

func (d *deliverer[T]) report(err error) {
	if err != nil && !d.troubled {
		d.Logger.Error("cannot deliver "+d.Name+" until the store recovers", "error", err)
	}
	d.troubled = err != nil
}
