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

// returner is a connection that an earlier hall had welcomed.
type returner struct {
	*online.Connection
	admittedAs wire.Identity
	failed     func()
}

// returning holds the returners that are yet to be settled. All come at once when a hall
// moves, so they share their reads, and leave most of the store's connections to newcomers.
type returning struct {
	mutex    sync.Mutex
	waiting  []returner
	settling bool
}

// Resettle is Settle for a connection that was admitted with a memo. It does not
// wait, and calls failed in place of returning an error.
func (k *Keeper) Resettle(user wire.User, c *online.Connection, failed func()) {
	r := &k.returning
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.waiting = append(r.waiting, returner{c, user.Identity, failed}); !r.settling {
		r.settling = true
		go k.settleReturners()
	}
}

func (r *returning) take() []returner {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	taken := r.waiting
	r.waiting, r.settling = nil, len(taken) > 0
	return taken
}

func (k *Keeper) settleReturners() {
	for all := k.returning.take(); len(all) > 0; all = k.returning.take() {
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

func (k *Keeper) settleTogether(returners []returner) error {
	var hashes, userIDs, roomIDs []string
	for _, r := range returners {
		hashes, userIDs, roomIDs = append(hashes, r.TokenHash), append(userIDs, r.UserID), append(roomIDs, r.RoomID())
	}
	data, now := k.config.Store, time.Now()
	users, usersErr := data.UsersByTokens(hashes, now)
	noticed, noticesErr := data.WithNotices(userIDs, now)
	talkative, chatErr := data.WithChat(roomIDs)
	if err := errors.Join(usersErr, noticesErr, chatErr); err != nil {
		return err
	}
	var settling sync.WaitGroup
	for i, r := range returners {
		user := users[r.TokenHash]
		owed := debts{
			recheck: user.Identity != r.admittedAs || user.Banned,
			notices: slices.Contains(noticed, "") || slices.Contains(noticed, r.UserID),
			chat:    slices.Contains(talkative, roomIDs[i]),
		}
		if owed != (debts{}) {
			settling.Go(func() {
				if k.settle(r.Connection, owed) != nil {
					r.failed()
				}
			})
		}
	}
	settling.Wait()
	return nil
}
