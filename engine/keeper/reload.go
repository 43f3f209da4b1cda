package keeper

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

// timerHold is how long the hall's timers wait after one of them has failed, as it may well fail again.
const timerHold = time.Minute

func (k *Keeper) holdTimers(error) { k.timersHeldUntil = time.Now().Add(timerHold) }

// reload loads the hall from the store again. Nobody notices, since users are only told what has been
// stored, and games and connections go on. It returns false if the keeper closes first.
func (k *Keeper) reload() bool {
	old := k.hall
	for k.ctx.Err() == nil {
		var tasks []*task
		var err error
		panicked := k.guard(func() { tasks, err = k.reloadTasks(old) })
		err = cmp.Or(panicked, err)
		if err == nil && k.runBatch(tasks[:1]) && k.runBatch(tasks[1:]) { // only the new hall knows what the rest need
			k.paused.Store(false)
			k.config.Logger.Info("the hall has gone back to what is stored, and resumes")
			return true
		}
		k.notePause(cmp.Or(err, errors.New("the stored hall cannot be taken up")))
		k.pause()
	}
	return false
}

func (k *Keeper) reloadTasks(old *hall.Hall) ([]*task, error) {
	recovered, err := k.load()
	if err != nil {
		return nil, err
	}
	recovered.Replaces, recovered.Running = old, k.running
	tasks := []*task{{work: func() {
		k.replaceHall()
		k.apply(recovered)
		uncounted := slices.DeleteFunc(slices.Collect(maps.Keys(k.running)), func(id string) bool { return !k.hall.AwaitsCount(id) })
		go func() {
			for _, id := range uncounted {
				k.fetchCount(id)
			}
		}()
	}}}
	for connections := range slices.Chunk(k.online.All(), store.IDsAtOnce) {
		hashes := make([]string, len(connections))
		for i, c := range connections {
			hashes[i] = c.TokenHash
		}
		users, err := k.config.Store.UsersByTokens(hashes, time.Now())
		if err != nil {
			return nil, err
		}
		for _, c := range connections {
			tasks = append(tasks, k.readmission(c, users[c.TokenHash]))
		}
	}
	return tasks, nil
}

// readmission gives a new hall a connection of the old one. user is zero if its token has ended.
func (k *Keeper) readmission(c *online.Connection, user wire.User) *task {
	drop := func(reason online.CloseReason) {
		k.online.Remove(c)
		k.online.Release(c)
		c.Line.Close(reason)
	}
	return &task{
		events: []hall.Event{hall.Connected{User: user}},
		work: func() {
			if user.ID == "" {
				drop(online.SignedOut)
				return
			}
			k.apply(hall.Connected{User: user, Address: c.Address, Resumed: c.Greeted(), RoomID: c.RoomID()})
		},
		failed: func(err error) {
			if errors.Is(err, ErrFailed) { // or it would fail every reload
				_ = k.guard(func() { drop(online.Shutdown) }) // it is logged
			}
		},
	}
}
