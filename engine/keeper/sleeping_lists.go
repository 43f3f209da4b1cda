package keeper

import (
	"slices"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/wire"
)

// Lists take their sleeping rooms from the store, on the caller's goroutine, and wake none.

func (k *Keeper) preview(roomIDs []string) (*hall.Hall, []*wire.Room, error) {
	saved, err := k.sleepers().Peek(roomIDs)
	if err != nil {
		return nil, nil, err
	}
	rooms, err := k.withRules(saved)
	if err != nil {
		return nil, nil, err
	}
	h, listed := hall.Preview(time.Now(), rooms)
	return h, listed, nil
}

func (k *Keeper) list(filter online.Filter) (wire.RoomPage, error) {
	if err := k.Healthy(); err != nil {
		return wire.RoomPage{}, err
	}
	awake := k.online.Rooms.Find(filter)
	var asleep []*wire.Room
	var floor string // no older room can be on the page
	if len(awake) > filter.Limit {
		floor = awake[filter.Limit].ID
	}
	query := filter.RoomQuery
	query.Limit++
	for more := k.hasSlept.Load() && filter.State != wire.Waiting; more && len(asleep) <= filter.Limit; {
		ids, err := k.sleepers().Find(query, filter.All, floor)
		if err != nil {
			return wire.RoomPage{}, err
		}
		_, rooms, err := k.preview(ids)
		if err != nil {
			return wire.RoomPage{}, err
		}
		asleep = append(asleep, slices.DeleteFunc(rooms, func(room *wire.Room) bool { return !filter.Picks(room) })...)
		more = len(ids) == query.Limit
		if more {
			query.After = ids[len(ids)-1]
		}
	}
	return filter.Page(append(awake, asleep...)), nil
}

// seatsOf is hall.Hall's GamesOf with the sleeping rooms. Those are looked for before and after the hall is
// asked, as a room may wake or go to sleep meanwhile.
func (k *Keeper) seatsOf(userID string) (mine wire.MyGames, err error) {
	before, err := k.sleepingRoomsOf(userID)
	if err != nil {
		return mine, err
	}
	if err := k.do(func() (_ hall.Outcome) { mine = k.hall.GamesOf(userID); return }).Err; err != nil {
		return wire.MyGames{}, err
	}
	after, err := k.sleepingRoomsOf(userID)
	asleep := slices.DeleteFunc(slices.Concat(before, after), func(id string) bool {
		return slices.ContainsFunc(mine.Games, func(held wire.MyGame) bool { return held.RoomID == id })
	})
	if err != nil || len(asleep) == 0 {
		return mine, err
	}
	h, _, err := k.preview(asleep)
	if err != nil {
		return mine, err
	}
	mine.Games = append(mine.Games, h.GamesOf(userID).Games...)
	slices.SortFunc(mine.Games, func(a, b wire.MyGame) int { return strings.Compare(a.RoomID, b.RoomID) })
	return mine, nil
}

func (k *Keeper) sleepingRoomsOf(userID string) ([]string, error) {
	if !k.hasSlept.Load() {
		return nil, nil
	}
	return k.sleepers().RoomsOf(userID)
}

func (k *Keeper) addSleepingSeats(userIDs []string, places []wire.Whereabouts) error {
	if !k.hasSlept.Load() {
		return nil
	}
	asleep, err := k.sleepers().SeatsOf(userIDs)
	for i, id := range userIDs {
		seats := asleep[id]
		places[i].Seats += seats.Held
		if !places[i].Online && places[i].RoomID == "" {
			places[i].RoomID, places[i].Seat = seats.PlaceID, seats.Seat
		}
	}
	return err
}
