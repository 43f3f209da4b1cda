package store_test

import (
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// sleepingRoom makes one that is the place of its first user.
func (f *fixture) sleepingRoom(listed wire.Room, wakeAt int64, users ...store.User) hall.SavedRoom {
	room := f.begin(users...)
	room.Code, listed.ID, listed.Game = listed.Code, room.ID, room.Game
	for i, user := range users {
		room.Seats = append(room.Seats, hall.Seat{UserID: user.ID, Name: user.Name})
		listed.Seats = append(listed.Seats, wire.Seat{Seat: i + 1, UserID: user.ID, Name: user.Name})
	}
	writes := []hall.Write{hall.SetPlace{UserID: users[0].ID, RoomID: room.ID}, hall.SaveRoom{Room: room}, hall.SleepRoom{Room: &listed, WakeAt: wakeAt}}
	f.ok(f.SaveHall(writes))
	f.ok(f.SaveHall(writes)) // as after an unknown outcome
	return room
}

func sleepingRoomsAreFoundAndWoken(f *fixture) {
	ann, bo, cy := f.user("Ann", false), f.user("Bö", true), f.user("Cy", true)
	public := f.sleepingRoom(wire.Room{State: wire.Playing}, 5000, ann, bo)
	private := f.sleepingRoom(wire.Room{State: wire.Playing, Code: "ABCDEF"}, game.Never, cy, ann)
	over := f.sleepingRoom(wire.Room{State: wire.Finished, Name: "a\x00b"}, 7000, bo, cy)
	f.reopen()
	sleepers, start := store.SleepersIn(f.Store), got(f.LoadHall())
	f.same([]any{len(start.Rooms) + len(start.Places) + len(start.Users), start.SleepingOn, start.SleepingCodes, start.NextWake},
		[]any{0, map[string]int{firstRules.Hash: 3}, []string{"ABCDEF"}, int64(5000)})

	read := func(wanted hall.Wanted) (ids []string) {
		for _, room := range got(sleepers.Read(wanted)).Rooms {
			ids = append(ids, room.ID)
		}
		return ids
	}
	f.same(read(hall.Wanted{RoomIDs: []string{public.ID, "\x00\xff"}, Codes: []string{"ABCDEF"}}), []string{public.ID, private.ID})
	f.same(read(hall.Wanted{GameIDs: []string{over.GameID}, PlacesOf: []string{bo.ID}, SharesOf: []string{ann.ID}}), []string{over.ID})
	f.same(read(hall.Wanted{RoomsOf: []string{cy.ID}}), []string{private.ID, over.ID})
	due := got(sleepers.Read(hall.Wanted{DueBy: 6000, SharesOf: []string{cy.ID}}))
	f.same([]any{due.Rooms[0].SavedRoom, due.Places, due.Users, due.NextWake}, []any{public, []hall.SetPlace{{UserID: ann.ID, RoomID: public.ID}}, []store.Identity{ann.Identity, bo.Identity}, int64(7000)})
	f.same(due.Shares, map[string]hall.Share{ann.ID: {Held: 2, Needed: 2}, bo.ID: {Held: 2, Needed: 1}, cy.ID: {Held: 2, Needed: 1}})

	f.same(got(sleepers.Find(wire.RoomQuery{Game: "nim", Limit: 9}, false, "")), []string{public.ID})
	f.same(got(sleepers.Find(wire.RoomQuery{Search: "bö", Limit: 9}, true, "")), []string{over.ID, public.ID})
	f.same(got(sleepers.Find(wire.RoomQuery{State: wire.Playing, After: over.ID, Limit: 9}, true, public.ID)), []string{private.ID})

	f.ok(f.SaveHall([]hall.Write{hall.WakeRoom{Room: public}}))
	f.same(read(hall.Wanted{RoomIDs: []string{public.ID}, RoomsOf: []string{ann.ID}}), []string{private.ID})
	start = got(f.LoadHall())
	f.same([]any{len(start.Rooms), len(start.Places), start.Shares}, []any{1, 1, map[string]hall.Share{ann.ID: {Held: 1, Needed: 1}, bo.ID: {Held: 1}}})
	f.ok(sleepers.WakeAll())
	f.same([]int{len(got(f.LoadHall()).Rooms), len(got(sleepers.RoomsOf(cy.ID)))}, []int{3, 0})
}
