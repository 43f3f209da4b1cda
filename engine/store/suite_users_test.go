package store_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

func usersAreKept(f *fixture) {
	ann, guest, namesake := f.user("Ann", false), f.user("Bo 100%", true), f.user("Bo 100%", true)
	f.reopen()
	f.same(got(f.User(ann.ID)), ann)
	f.same(got(f.Account("Ann")), ann)
	f.fails(errOf(f.Account(guest.Name)), store.ErrNotFound)
	f.fails(f.CreateUser(newUser("Ann", true), "Ann", tokenFor("x")), store.ErrNameTaken)
	f.fails(f.Rename(guest.ID, "Ann", "Ann"), store.ErrNameTaken)

	f.same(got(f.Users("", store.Page{Limit: 2})), []store.User{namesake, guest})
	f.same(got(f.Users("", store.Page{After: guest.ID, Limit: 2})), []store.User{ann})
	for search, found := range map[string]int{"aN": 1, "%": 2, "_": 0, ann.ID: 1} {
		f.same(len(got(f.Users(search, store.Page{Limit: 9}))), found)
	}

	guest.Name, guest.Guest, guest.Password = "Bo", false, "new"
	f.ok(f.Upgrade(guest, "bo"))
	f.fails(f.Upgrade(guest, "bo"), store.ErrNotFound)
	f.ok(errors.Join(f.Rename(guest.ID, "Bob", "bob"), f.SetBanned(guest.ID, true, wire.Moderation{}), f.SetAdmin(guest.ID, true)))
	guest.Name, guest.Banned, guest.Admin = "Bob", true, true
	f.same(got(f.Account("bob")), guest)
	f.fails(errOf(f.Account("bo")), store.ErrNotFound)
	f.fails(f.SetBanned("nobody", true, wire.Moderation{}), store.ErrNotFound)
}

func oneAccountGetsAName(f *fixture) {
	const racers = 4
	for round := range 20 {
		name, outcomes := fmt.Sprint("name", round), make(chan error)
		for range racers {
			go func() { outcomes <- f.CreateUser(newUser(name, false), name, tokenFor(store.NewID())) }()
		}
		winners := 0
		for range racers {
			if err := <-outcomes; err == nil {
				winners++
			} else {
				f.fails(err, store.ErrNameTaken)
			}
		}
		f.same(winners, 1)
	}
}

func tokensExpireAndAreRevoked(f *fixture) {
	ann, now := f.user("Ann", false), time.Now()
	good := func(at time.Time) (hashes []string) {
		for _, hash := range []string{"a", "b", "c"} {
			if user, _, err := f.UserByToken(hash, at); !errors.Is(err, store.ErrNotFound) {
				f.same(got(user, err), got(f.User(ann.ID)))
				hashes = append(hashes, hash)
			}
		}
		return hashes
	}
	f.ok(errors.Join(f.AddToken(ann, tokenFor("a")), f.AddToken(ann, tokenFor("b")), f.AddToken(ann, tokenFor("c"))))
	f.ok(f.ExtendToken(store.Token{Hash: "b", ExpiresAt: now.Add(3 * time.Hour)}))
	f.same(good(now.Add(2*time.Hour)), []string{"b"})
	f.ok(errors.Join(f.RevokeTokens("another user", "b"), f.RevokeTokens(ann.ID, "a")))
	f.same(good(now), []string{"b", "c"})
	f.ok(f.SetPassword(ann.ID, "changed", "c"))
	f.fails(f.AddToken(ann, tokenFor("a")), store.ErrNotFound) // checked against the old password
	f.same(good(now), []string{"c"})
	f.ok(f.RevokeTokens(ann.ID, ""))
	f.same(len(good(now)), 0)
}

func onlyUnusedGuestsAreSwept(f *fixture) {
	account, unused, player, seated, current := f.user("a", false), f.user("b", true), f.user("c", true), f.user("d", true), f.user("e", true)
	f.ok(f.SaveHall([]hall.Write{hall.SetPlace{UserID: seated.ID, RoomID: f.begin(player).ID}}))
	f.ok(f.AddToken(current, store.Token{Hash: "long", ExpiresAt: time.Now().Add(9 * time.Hour)}))
	f.ok(f.Sweep(f.t.Context(), store.Sweep{Now: time.Now().Add(2 * time.Hour)}))
	f.same(got(f.Users("", store.Page{Limit: 9})), []store.User{current, seated, player, account})
	f.fails(errOf(f.User(unused.ID)), store.ErrNotFound)
	f.same(got(f.CountRows("tokens")), 1)
}

func anyTextIsTaken(f *fixture) {
	const odd = "a\x00b\xff'; --"
	f.fails(errOf(f.User(odd)), store.ErrNotFound)
	f.same(len(got(f.Users(odd, store.Page{After: odd, Limit: 1}))), 0)
	room := f.begin(f.user("Ann", true))
	room.Options = json.RawMessage(`{"motto":"\u0000 \ud800 \\u \"game_id\":\"x\""}`)
	f.ok(f.SaveHall([]hall.Write{hall.SaveRoom{Room: room}}))
	f.commit(scheduler.Write{Game: room.GameID, Kind: scheduler.SetAside, End: &scheduler.Ending{State: game.Failed, Problem: odd}})
	f.same(strings.HasSuffix(got(f.Game(room.GameID)).Problem, "'; --"), true)
	stored := got(f.LoadHall()).Rooms[0]
	f.same(stored.SavedRoom, room)
	f.same(stored.State, game.Failed)
}

func theHallIsKept(f *fixture) {
	ann, bo := f.user("Ann", false), f.user("Bo", true)
	playing := f.begin(ann)
	waiting := hall.SavedRoom{
		ID: store.NewID(), Game: "nim", Rules: firstRules.Hash, Name: "月", Creator: bo.ID, Host: bo.ID, Code: "ABC", Password: "p",
		Options: json.RawMessage(`{"top":3}`), SeatCount: 3, Seats: []hall.Seat{{UserID: bo.ID, Name: "Bo", Ready: true}, {Name: "Bot 1"}},
	}
	ticket := hall.SaveTicket{UserID: ann.ID, Ticket: hall.Ticket{Queue: wire.Queue{Game: "nim", Players: 2, TurnSeconds: 3600}, Rating: 1516, Since: 7}}
	writes := []hall.Write{
		hall.SaveRules{Bundle: firstRules}, hall.SaveRoom{Room: hall.SavedRoom{ID: "closed"}}, hall.SaveRoom{Room: hall.SavedRoom{ID: waiting.ID}}, hall.SaveRoom{Room: waiting},
		hall.SetPlace{UserID: ann.ID, RoomID: playing.ID}, hall.SetPlace{UserID: bo.ID, RoomID: "closed"}, hall.SetPlace{UserID: bo.ID, RoomID: waiting.ID},
		hall.DeleteRoom{RoomID: "closed"}, hall.SetPlace{UserID: ann.ID},
		ticket, hall.SaveTicket{UserID: bo.ID, Ticket: ticket.Ticket}, hall.DeleteTicket{UserID: bo.ID, Queue: ticket.Queue},
	}
	f.ok(f.SaveHall(writes))
	f.ok(f.SaveHall(writes)) // as after an unknown outcome
	f.commit(move(playing.GameID, 0), move(playing.GameID, 1))
	f.reopen()
	f.same(got(f.LoadHall()), hall.Saved{
		Rooms:   []hall.StoredRoom{{SavedRoom: playing, State: game.Playing, GameRules: firstRules.Hash, Rated: true, Due: 1001}, {SavedRoom: waiting}},
		Places:  []hall.SetPlace{{UserID: bo.ID, RoomID: waiting.ID}},
		Tickets: []hall.SaveTicket{ticket},
		Users:   []store.Identity{ann.Identity, bo.Identity},
		Blocks:  []hall.Block{}, Vacations: []scheduler.Vacation{},
	})
	f.same(got(f.Rules(firstRules.Hash)), firstRules)
	f.fails(errOf(f.Rules("other")), store.ErrNotFound)
}

func aFailedBatchChangesNothing(f *fixture) {
	room := f.begin()
	if f.SaveHall([]hall.Write{hall.DeleteRoom{RoomID: room.ID}, hall.SaveRoom{Room: hall.SavedRoom{ID: "bad", Options: json.RawMessage(`{`)}}}) == nil {
		f.t.Fatal("a room that cannot be encoded was stored")
	}
	f.same(len(got(f.LoadHall()).Rooms), 1)
}

func gamesWithoutRoomsAreAbandoned(f *fixture) {
	kept, left := f.begin(), f.begin()
	f.ok(f.SaveHall([]hall.Write{hall.DeleteRoom{RoomID: left.ID}}))
	got(f.LoadHall())
	f.same(got(f.Game(kept.GameID)).State, game.Playing)
	f.same(got(f.Game(left.GameID)).State, scheduler.Abandoned)
	f.same(got(f.Unreported(9))[0].State, scheduler.Abandoned)
}
