package keeper

import (
	"context"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/wire"
)

// Rooms lists the public rooms that wait or play.
func (k *Keeper) Rooms(query wire.RoomQuery) (wire.RoomPage, error) {
	return k.list(online.NewFilter(query, false))
}

// AllRooms lists every room, for an operator.
func (k *Keeper) AllRooms(query wire.RoomQuery) (wire.RoomPage, error) {
	return k.list(online.NewFilter(query, true))
}

// Where finds a user, but knows nothing of sleeping rooms.
func (k *Keeper) Where(userID string) wire.Whereabouts {
	return withHall(k, func(h *hall.Hall) wire.Whereabouts { return h.Where(userID) })
}

// Locate is Where for many, with sleeping rooms.
func (k *Keeper) Locate(userIDs []string) ([]wire.Whereabouts, error) {
	places := make([]wire.Whereabouts, len(userIDs))
	for i, id := range userIDs {
		places[i] = k.Where(id)
	}
	return places, k.addSleepingSeats(userIDs, places)
}

// Stats counts users, rooms, games and places in queues.
func (k *Keeper) Stats() wire.Stats {
	stats := withHall(k, (*hall.Hall).Stats)
	stats.Online = k.online.Count()
	return stats
}

// CloseRoom sends all in a room to the hall, and abandons its game.
func (k *Keeper) CloseRoom(roomID string, by wire.Moderation) error {
	if err := k.operate(hall.Visit{RoomID: roomID}); err != nil {
		return err
	}
	if gameID := withHall(k, func(h *hall.Hall) string { return h.GameWithLeavers(roomID) }); gameID != "" {
		k.awaitStatus(gameID)
	}
	return k.operate(hall.CloseRoom{RoomID: roomID, Moderation: by})
}

// statusPatience keeps a game that cannot run from holding up the operator who closes it.
const statusPatience = 5 * time.Second

// awaitStatus wakes a game, and returns once its status has been posted to the hall.
// Only the game knows which of its leavers have lost, and which were free to go.
func (k *Keeper) awaitStatus(gameID string) {
	done := make(chan error, 1)
	k.runner.Turns(gameID, true, func([]scheduler.Turn, bool) { done <- nil })
	ctx, cancel := context.WithTimeout(context.Background(), statusPatience)
	defer cancel()
	_ = k.await(ctx, done) // without a status, the last one stands
}

// Kick takes a user out of a room, or with "" out of the one that is their place.
func (k *Keeper) Kick(userID, roomID string, by wire.Moderation) error {
	return k.operate(hall.Kick{UserID: userID, RoomID: roomID, Moderation: by})
}

// Announce gives everyone a notice, under an operator's name unless that is "".
func (k *Keeper) Announce(text, by string) error { return k.operate(hall.Announce{Text: text, By: by}) }

// TellModerated tells a user what a moderator has done, and takes removed lines back from their readers.
func (k *Keeper) TellModerated(told hall.Moderated) error { return k.operate(told) }

func (k *Keeper) operate(event hall.Event) error {
	if err := k.Healthy(); err != nil {
		return err
	}
	return k.submit(event).Err
}
