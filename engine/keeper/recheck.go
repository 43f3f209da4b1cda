package keeper

import (
	"errors"
	"hash/crc32"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

// Recheck brings the hall into line with what the store has of a user: their name,
// a ban, a vacation, and whether their tokens still hold. It returns once all before it is told.
func (k *Keeper) Recheck(userID string) error {
	defer k.lockUsers(userID)()
	var connections []*online.Connection
	if err := k.do(func() (_ hall.Outcome) { connections = k.online.Of(userID); return }).Err; err != nil {
		return err
	}
	found, err := k.readAccount(userID, connections)
	var lines []hall.RemovedLines
	if err == nil && found.Banned {
		lines, err = k.config.Store.Moderation().Audiences(userID, "")
	}
	if err != nil {
		return err
	}
	vacations, err := store.VacationsIn(k.config.Store).Of(userID)
	if err != nil {
		return err
	}
	var events []hall.Event
	if len(vacations) > 0 {
		events = append(events, hall.VacationChanged{Vacation: vacations[len(vacations)-1]})
	}
	change := found.event(userID)
	return k.do(func() hall.Outcome {
		for _, event := range events {
			k.apply(event)
		}
		switch newest := k.online.Of(userID); {
		case found.deleted || found.gone:
			k.hangUp(online.SignedOut, newest...)
		case found.Banned:
			for _, c := range newest {
				k.always(func() { c.Tell(found.Ban().Notice("banned", "banned you")) })
			}
			k.hangUp(online.Banned, newest...)
			k.apply(hall.Moderated{UserID: userID, Removed: lines})
		default:
			k.hangUp(online.SignedOut, found.revoked...)
			k.hangUpChanged(found.Identity)
		}
		return k.apply(change)
	}, append(events, change)...).Err
}

// lockUsers is held from a reading of the store about some users until the hall has acted on it, so that
// an older reading never lands on a newer one.
func (k *Keeper) lockUsers(userIDs ...string) (unlock func()) {
	var indexes []uint32
	for _, id := range userIDs {
		indexes = append(indexes, crc32.ChecksumIEEE([]byte(id))%uint32(len(k.userMutexes)))
	}
	indexes = slices.Compact(slices.Sorted(slices.Values(indexes)))
	for _, i := range indexes {
		k.userMutexes[i].Lock()
	}
	return func() {
		for _, i := range indexes {
			k.userMutexes[i].Unlock()
		}
	}
}

type accountState struct {
	wire.User
	// revoked lists the connections whose tokens have ended.
	revoked []*online.Connection
	// gone says that the user can never sign in again.
	gone, deleted bool
	// roomIDs lists the rooms of a deleted user's games.
	roomIDs []string
}

func (a accountState) event(userID string) hall.Event {
	switch {
	case a.deleted:
		return hall.Deleted{UserID: userID, RoomIDs: a.roomIDs}
	case a.gone:
		return hall.Gone{UserID: userID}
	case a.Banned:
		return hall.Banned{UserID: userID, Moderation: a.Ban()}
	}
	return hall.Renamed{User: a.Identity}
}

func (k *Keeper) readAccount(userID string, connections []*online.Connection) (found accountState, err error) {
	data := k.config.Store
	good := map[string]bool{}
	for _, c := range connections {
		if !good[c.TokenHash] {
			user, _, err := data.UserByToken(c.TokenHash, time.Now())
			if errors.Is(err, store.ErrNotFound) {
				found.revoked = append(found.revoked, c)
				continue
			} else if err != nil {
				return found, err
			}
			found.User, good[c.TokenHash] = user, true
		}
	}
	if len(good) > 0 {
		return found, nil
	}
	found.User, err = data.User(userID)
	switch {
	case errors.Is(err, store.ErrNotFound):
		found.deleted = true
		found.roomIDs, err = data.RoomsPlayedIn(userID)
	case err == nil && found.Guest:
		var signedIn bool
		signedIn, err = data.HasToken(userID)
		found.gone = !signedIn
	}
	return found, err
}
