// Package load keeps many rooms of a server busy, and measures how long a move
// takes. It knows no protocol: a Table speaks that, as package bots does Moonhall's.
package load

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
)

// Table is one room with all its players. One goroutine uses it at a time.
//
// An error that is a *RecoverableError is counted, and the call is made again. Any other,
// unless ctx has ended, is counted and ends that room's play.
type Table interface {
	// Prepare returns when a move can be made, beginning a new game if the last is
	// over. paused says that it had to wait for that or for the rules' own delay,
	// so that no move was due meanwhile. If ctx ends, a later call carries on.
	Prepare(ctx context.Context) (paused bool, err error)
	// Move sends one move, and returns the time at which the opponents had it.
	Move(ctx context.Context) (told time.Time, err error)
	Close()
}

// Opener seats the players of the room with an index. They add to counts whatever
// else is worth reporting, such as reconnects. ctx ends when all rooms are open.
type Opener func(ctx context.Context, index int, counts *Counts) (Table, error)

// RecoverableError is a failure after which a table can go on.
type RecoverableError struct {
	// Kind is the name under which it is counted.
	Kind string
	// Illegal says that the rules refused a guessed move. That is no fault of the
	// server's, so the next guess follows at once and its latency leaves this one out.
	Illegal bool
}

func (e *RecoverableError) Error() string { return e.Kind }

// openAtOnce keeps the opening of rooms within a listener's backlog.
const openAtOnce = 32

// Rooms are open tables, on which any number of plans may be run in turn.
type Rooms struct {
	tables []Table
	lost   []bool
	counts Counts
}

// Open opens so many rooms, or none. progress, unless nil, hears how many are open
// so far, from any goroutine.
func Open(ctx context.Context, count int, open Opener, progress func(opened int)) (*Rooms, error) {
	r := &Rooms{tables: make([]Table, count), lost: make([]bool, count)}
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var opened atomic.Int64
	each(count, func(index int) {
		if ctx.Err() != nil {
			return
		}
		table, err := open(ctx, index, &r.counts)
		if err != nil {
			fail(fmt.Errorf("after %d of %d rooms: %w", opened.Load(), count, err))
			return
		}
		r.tables[index] = table
		if n := opened.Add(1); progress != nil {
			progress(int(n))
		}
	})
	if err := context.Cause(ctx); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close closes every table.
func (r *Rooms) Close() {
	each(len(r.tables), func(index int) {
		if table := r.tables[index]; table != nil {
			table.Close()
		}
	})
}

func each(count int, do func(index int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range openAtOnce {
		workers.Go(func() {
			for index := int(next.Add(1)) - 1; index < count; index = int(next.Add(1)) - 1 {
				do(index)
			}
		})
	}
	workers.Wait()
}
