package keeper

import (
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

// resumedConnection is a connection that an earlier hall had welcomed.
type resumedConnection struct {
	*online.Connection
	admittedAs wire.Identity
	failed     func()
}

// resumedQueue holds the resumed connections that are yet to be settled. All come at once when a hall
// moves, so they share their reads, and leave most of the store's connections to newcomers.
type resumedQueue struct {
	mutex    sync.Mutex
	waiting  []resumedConnection
	settling bool
}

// SettleLater does what Settle does, for a connection that was admitted with a memo. It does not wait, so
// it calls failed where Settle would return an error.
func (k *Keeper) SettleLater(user wire.User, c *online.Connection, failed func()) {
	r := &k.resumed
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.waiting = append(r.waiting, resumedConnection{c, user.Identity, failed})
	if !r.settling {
		r.settling = true
		go k.settleResumed()
	}
}

func (r *resumedQueue) take() []resumedConnection {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	taken := r.waiting
	r.waiting, r.settling = nil, len(taken) > 0
	return taken
}

func (k *Keeper) settleResumed() {
	for all := k.resumed.take(); len(all) > 0; all = k.resumed.take() {
		// Once the hall has them, a later ban or notice finds them.
		err := k.do(func() (_ hall.Outcome) { return }).Err
		for some := range slices.Chunk(all, store.IDsAtOnce) {
			if err != nil || k.settleTogether(some) != nil {
				for _, r := range some {
					r.failed()
				}
			}
		}
	}
}

func (k *Keeper) settleTogether(connections []resumedConnection) error {
	var hashes, userIDs, roomIDs []string
	for _, r := range connections {
		hashes, userIDs, roomIDs = append(hashes, r.TokenHash), append(userIDs, r.UserID), append(roomIDs, r.RoomID())
	}
	data, now := k.config.Store, time.Now()
	users, usersErr := data.UsersByTokens(hashes, now)
	withNotices, noticesErr := data.WithNotices(userIDs, now)
	withChat, chatErr := data.WithChat(roomIDs)
	if err := errors.Join(usersErr, noticesErr, chatErr); err != nil {
		return err
	}
	var settling sync.WaitGroup
	for i, r := range connections {
		user := users[r.TokenHash]
		missed := catchUp{
			recheck: user.Identity != r.admittedAs || user.Banned,
			notices: slices.Contains(withNotices, "") || slices.Contains(withNotices, r.UserID),
			chat:    slices.Contains(withChat, roomIDs[i]),
		}
		if missed != (catchUp{}) {
			settling.Go(func() {
				if k.settle(r.Connection, missed) != nil {
					r.failed()
				}
			})
		}
	}
	settling.Wait()
	return nil
}
