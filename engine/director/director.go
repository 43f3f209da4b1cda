// Package director runs tournaments, on the server that holds the hall. It gives each its
// commands and its stored results, stores what follows, and only then books its tables.
// A booking's key names its table, so whatever a crash cuts short is simply done again.
package director

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/moonhall/moonhall/engine/keeper"
	"github.com/moonhall/moonhall/engine/library"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/engine/tournament"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scheduler/mailbox"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Settings bound tournaments, and set the pace of live ones.
type Settings struct {
	MaxTournaments          int           `help:"Open and running tournaments on the server."`
	MaxTournamentsOrganised int           `help:"Open and running tournaments that one account organises."`
	MaxTournamentsEntered   int           `help:"Open and running tournaments that one user has entered."`
	NoShowAfter             time.Duration `help:"Time for which a live tournament's table waits for its players."`
	RoundBreak              time.Duration `help:"Time to see a result before a live tournament's next game."`
}

// DefaultSettings suit a small public server.
func DefaultSettings() Settings {
	return Settings{MaxTournaments: 1000, MaxTournamentsOrganised: 10, MaxTournamentsEntered: 20, NoShowAfter: 2 * time.Minute, RoundBreak: 5 * time.Second}
}

// Config sets up a Director.
type Config struct {
	Settings
	Store   *store.Store
	Keeper  *keeper.Keeper
	Library *library.Library
	Logger  *slog.Logger
	// Poll is how often it looks for results of which nobody gives word.
	Poll time.Duration
}

const (
	// passPause lets the endings of many games share one look at the store.
	passPause = 100 * time.Millisecond
	// retryPause follows a failure to store a tournament or to book a table.
	retryPause = 5 * time.Second
)

// Director is safe for concurrent use.
type Director struct {
	config Config
	stored store.Tournaments

	mutex sync.Mutex
	// unfinished holds the tournaments that are open or running.
	unfinished map[string]*held
	// admitting makes one step of counting a user's tournaments and adding one.
	admitting sync.Mutex

	woken   mailbox.Signal
	ctx     context.Context
	stop    context.CancelFunc
	working sync.WaitGroup
}

// held is a tournament with the lock that makes its changes one at a time.
type held struct {
	id    string
	mutex sync.Mutex
	// Tournament is nil until it is read from the store, and again after a failed write.
	*tournament.Tournament
	// seatAt says when each table that has no room may get one, by its key.
	seatAt map[string]time.Time
	// retryAt and trouble are of the latest failure.
	retryAt time.Time
	trouble string
	// alarm wakes the director when something next falls due.
	alarm *time.Timer
}

// New makes a director that does nothing until Start.
func New(config Config) *Director {
	d := &Director{config: config, stored: config.Store.Tournaments(), unfinished: map[string]*held{}, woken: mailbox.NewSignal()}
	d.ctx, d.stop = context.WithCancel(context.Background())
	return d
}

// Start takes up the stored tournaments. The keeper has started before.
func (d *Director) Start() error {
	ids, err := d.stored.Unfinished()
	if err != nil {
		return err
	}
	for _, id := range ids {
		d.hold(&held{id: id})
	}
	d.working.Go(d.run)
	return nil
}

// Close waits for the work under way. The keeper has closed before.
func (d *Director) Close() {
	d.stop()
	d.working.Wait()
	for _, h := range d.all() {
		h.mutex.Lock()
		h.stopAlarm()
		h.mutex.Unlock()
	}
}

// Wake says that a game or a booking may have ended. It does not wait.
func (d *Director) Wake() { d.woken.Raise() }

func (d *Director) hold(h *held) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.unfinished[h.id] = h
}

func (d *Director) release(id string) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	delete(d.unfinished, id)
}

func (d *Director) all() []*held {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return slices.Collect(maps.Values(d.unfinished))
}

// find gives a tournament that is over as one that nobody else holds, as it no longer changes.
func (d *Director) find(id string) *held {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	return cmp.Or(d.unfinished[id], &held{id: id})
}

func (d *Director) run() {
	poll := time.NewTicker(d.config.Poll)
	defer poll.Stop()
	for {
		d.pass()
		select {
		case <-d.ctx.Done():
			return
		case <-poll.C:
		case <-d.woken:
			time.Sleep(passPause)
		}
	}
}

// pass moves on each tournament that has results or is due. One that is busy waits for the next pass.
func (d *Director) pass() {
	all := d.all()
	if len(all) == 0 || d.config.Keeper.Healthy() != nil {
		return
	}
	settled, err := d.stored.Settled()
	if err != nil {
		d.report("", err)
		return
	}
	for _, h := range all {
		if !h.mutex.TryLock() {
			if len(settled[h.id]) > 0 {
				d.Wake()
			}
			continue
		}
		now := time.Now()
		if at, ever := h.dueAt(); now.Before(h.retryAt) || len(settled[h.id]) == 0 && (!ever || now.Before(at)) {
			h.mutex.Unlock()
			continue
		}
		d.working.Go(func() {
			defer h.mutex.Unlock()
			if err := d.change(h, func() error { return d.recordResults(h, settled[h.id]) }); err != nil {
				d.retryLater(h, err)
				d.setAlarm(h)
			}
		})
	}
}

// dueAt is when there is work even without a result.
func (h *held) dueAt() (at time.Time, ever bool) {
	switch {
	case h.Tournament == nil || h.Due(time.Now()):
		return at, true
	case h.State == wire.Open:
		return time.UnixMilli(h.DueAt), true
	case h.Over() || len(h.seatAt) == 0:
		return at, false
	}
	return slices.MinFunc(slices.Collect(maps.Values(h.seatAt)), time.Time.Compare), true
}

func (d *Director) setAlarm(h *held) {
	h.stopAlarm()
	if at, ever := h.dueAt(); ever && d.ctx.Err() == nil {
		h.alarm = time.AfterFunc(max(time.Until(at), time.Until(h.retryAt)), d.Wake)
	}
}

func (h *held) stopAlarm() {
	if h.alarm != nil {
		h.alarm.Stop()
	}
}

// retryLater logs a cause once, as it may last for days.
func (d *Director) retryLater(h *held, err error) {
	if err.Error() != h.trouble {
		d.report(h.id, err)
	}
	h.retryAt, h.trouble = time.Now().Add(retryPause), err.Error()
}

func (d *Director) report(id string, err error) {
	if d.config.Keeper.Healthy() == nil && !store.IsAway(err) { // the hall reports those itself
		d.config.Logger.Error("a tournament cannot go on for now; it will be tried again", "id", id, "error", err)
	}
}

var errNoSuchTournament = &game.Refusal{Code: wire.CodeNotFound, Message: "there is no such tournament"}

// change does work on a tournament whose lock the caller has, stores all that follows, and seats its tables.
func (d *Director) change(h *held, work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			h.Tournament, err = nil, keeper.ErrFailed
			d.config.Logger.Error("a bug in a tournament; please report it", "id", h.id, "error", cause, "stack", string(debug.Stack()))
		}
	}()
	if err := d.load(h); err != nil {
		return err
	}
	defer d.setAlarm(h)
	wasOver := h.Over()
	if err := work(); err != nil {
		return err
	}
	if err := d.advance(h); err != nil {
		return err
	}
	if h.Over() {
		d.release(h.id)
		if !wasOver {
			d.tellEnd(h)
		}
	} else if err := d.seat(h); err != nil { // the work stands all the same
		d.retryLater(h, err)
	}
	return nil
}

func (d *Director) load(h *held) error {
	if h.Tournament != nil {
		return nil
	}
	saved, err := d.stored.Load(h.id)
	if errors.Is(err, store.ErrNotFound) {
		d.release(h.id)
		return errNoSuchTournament
	} else if err == nil {
		h.Tournament = tournament.Load(saved)
	}
	return err
}

// advance looks for bans before each round, as word of one may have been lost in a crash.
func (d *Director) advance(h *held) error {
	if now := time.Now(); h.Due(now) {
		if err := d.removeBarred(h); err != nil {
			h.Tournament = nil
			return err
		}
		h.Advance(now)
	}
	return d.save(h)
}

func (d *Director) save(h *held) error {
	changes, changed := h.TakeChanges()
	if !changed {
		return nil
	}
	err := d.stored.Save(changes)
	if err != nil {
		h.Tournament = nil
	}
	if errors.Is(err, store.ErrDeposed) {
		return scheduler.ErrUnavailable
	}
	return err
}
