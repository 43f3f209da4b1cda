package engine

import (
	"encoding/json"
	"slices"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/engine/store"
)

// ledger is commit-then-tell for the hall. Operations change memory and note
// their writes and effects; one goroutine commits the writes in groups, and then
// runs the effects in order. Its fields are guarded by the engine's mutex.
type ledger struct {
	changes []store.Change
	effects []func()
	signal  chan struct{}
	stopped chan struct{}
	// failing is set while a batch is tried again. Users' operations are refused
	// meanwhile, which bounds the queue.
	failing atomic.Bool
}

const ledgerRetryPause = 500 * time.Millisecond

// save notes a write. The mutex must be held.
func (e *Engine) save(change store.Change) { e.ledger.changes = append(e.ledger.changes, change) }

// then notes what to do once the writes so far are durable. The mutex must be
// held; it is not when effect runs, and effect must not wait.
func (e *Engine) then(effect func()) { e.ledger.effects = append(e.ledger.effects, effect) }

// tell sends one message to each of the members who is online.
func (e *Engine) tell(message any, members ...*member) {
	var conns []Conn
	for _, m := range members {
		if m.session != nil {
			conns = append(conns, m.session.conn)
		}
	}
	if len(conns) == 0 {
		return
	}
	encoded := encode(message)
	e.then(func() {
		for _, conn := range conns {
			conn.Send(encoded)
		}
	})
}

func encode(message any) json.RawMessage {
	if encoded, ok := message.(json.RawMessage); ok {
		return encoded
	}
	encoded, _ := json.Marshal(message) // the messages are all plain data
	return encoded
}

// extend adds a member to an encoded object, so that what many messages share is
// encoded once.
func extend(object json.RawMessage, key string, value json.RawMessage) json.RawMessage {
	return slices.Concat(object[:len(object)-1], []byte(`,"`+key+`":`), value, []byte("}"))
}

// locked does an operation, unless the engine has closed, and does not wait for
// its effects.
func (e *Engine) locked(operation func()) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.closed {
		return
	}
	operation()
	if len(e.ledger.changes)+len(e.ledger.effects) > 0 {
		select {
		case e.ledger.signal <- struct{}{}:
		default:
		}
	}
}

// update does an operation, and returns once it and all before it are durable
// and told. An operation that returns an error must have changed nothing.
func (e *Engine) update(operation func() error) error {
	var err error = errClosed
	done := make(chan struct{})
	e.locked(func() {
		err = operation()
		e.then(func() { close(done) })
	})
	select {
	case <-done:
		return err
	case <-e.ledger.stopped:
		return errClosed
	}
}

// after runs an operation later, unless *slot has been stopped or set again by then.
func (e *Engine) after(slot **time.Timer, wait time.Duration, operation func()) {
	stopTimer(slot)
	var timer *time.Timer
	timer = time.AfterFunc(wait, func() {
		e.locked(func() {
			if *slot == timer {
				*slot = nil
				operation()
			}
		})
	})
	*slot = timer
}

func stopTimer(slot **time.Timer) {
	if *slot != nil {
		(*slot).Stop()
		*slot = nil
	}
}

func (e *Engine) startLedger() {
	l := &e.ledger
	l.signal, l.stopped = make(chan struct{}, 1), make(chan struct{})
	go func() {
		defer close(l.stopped)
		for last := false; !last; {
			select {
			case <-l.signal:
			case <-e.ctx.Done():
				last = true
			}
			e.mutex.Lock()
			changes, effects := l.changes, l.effects
			l.changes, l.effects = nil, nil
			e.mutex.Unlock()
			if len(changes) > 0 && !e.commit(changes) {
				return
			}
			for _, effect := range effects {
				effect()
			}
			e.config.Timing.AwaitMoreWrites(len(changes))
		}
	}()
}

// commit tries until the changes are stored, or the engine closes.
func (e *Engine) commit(changes []store.Change) bool {
	for {
		err := e.store.Apply(changes)
		switch wasFailing := e.ledger.failing.Swap(err != nil); {
		case err == nil:
			if wasFailing {
				e.log.Info("the store has recovered; the hall resumes")
			}
			return true
		case !wasFailing:
			e.log.Error("cannot store the hall; it is paused until the store recovers", "error", err)
		}
		select {
		case <-time.After(ledgerRetryPause):
		case <-e.ctx.Done():
			return false
		}
	}
}
