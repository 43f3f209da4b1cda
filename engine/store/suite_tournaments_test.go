package store_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/engine/tournament"
	"github.com/moonhall/moonhall/wire"
)

func tournamentsAreKeptAndExpire(f *fixture) {
	stored, now := f.Tournaments(), time.Now()
	ann, gone := newUser("Ann", true), store.NewID()
	f.ok(f.CreateUser(ann, "", tokenFor("ann")))
	plan := wire.TournamentPlan{Game: "tally", Name: "Cup", Format: wire.Knockout, Players: 2}
	cup := got(tournament.New(now, tournament.Head{ID: store.NewID(), TournamentPlan: plan, Organiser: ann.ID, MinPlayers: 2}))
	save := func() {
		cup.Advance(now)
		changes, _ := cup.TakeChanges()
		f.ok(stored.Save(changes))
		loaded := tournament.Load(got(stored.Load(cup.ID)))
		f.same([]any{loaded.Head, loaded.Standings(), loaded.Tables(1)}, []any{cup.Head, cup.Standings(), cup.Tables(1)})
	}
	f.ok(cup.Join(now, gone, 1500.000001))
	f.ok(cup.Join(now, ann.ID, 1500.000002))
	f.ok(cup.Start())
	save()
	f.same(got(stored.Barred(cup.ID)), []string{gone})
	for _, list := range [][]string{got(stored.Unfinished()), got(stored.EnteredBy(ann.ID)), got(stored.OrganisedBy(ann.ID))} {
		f.same(list, []string{cup.ID})
	}
	current := store.TournamentQuery{Game: "tally", State: "current", UserID: ann.ID, Page: store.Page{Limit: 5}}
	f.same(got(stored.List(current))[0].Organiser.Name, "Ann")

	final := cup.Undecided()[0]
	key := final.Key(cup.ID)
	f.ok(f.SaveHall([]hall.Write{hall.SaveBooking{Key: key, Group: store.TournamentGroup(cup.ID), RoomID: "room"}}))
	f.same(got(stored.Settled()), map[string][]string{})
	f.ok(f.SaveHall([]hall.Write{hall.SettleBooking{Key: key}}))
	f.same(got(stored.Settled()), map[string][]string{cup.ID: {key}})
	cup.Record(final, tournament.Result{Absent: []string{gone}})
	save()
	f.same([]any{cup.State, len(got(stored.Settled())), len(got(stored.List(current)))}, []any{wire.Finished, 0, 0})

	later := store.Sweep{Now: now.AddDate(1, 0, 0)}
	f.ok(f.Sweep(context.Background(), later))
	f.same([]int{len(got(f.Bookings([]string{key}))), len(got(stored.Load(cup.ID)).Tables)}, []int{0, 1})
	later.Retention = time.Hour
	f.ok(f.Sweep(context.Background(), later))
	f.fails(errOf(stored.Load(cup.ID)), store.ErrNotFound)
}

func aReloadIsAsGoodAsALoad(f *fixture) {
	stored, now, random := f.Tournaments(), time.Now(), rand.New(rand.NewPCG(1, 2))
	plan := wire.TournamentPlan{Game: "tally", Format: wire.Swiss, Players: 2}
	cup := got(tournament.New(now, tournament.Head{ID: store.NewID(), TournamentPlan: plan, MinPlayers: 2}))
	var loaded store.LoadedTournament
	for range 80 {
		userID := fmt.Sprint("user", random.IntN(30))
		now = now.Add(time.Duration(random.IntN(4)-1) * time.Millisecond) // a new holder's clock may be behind
		if random.IntN(4) > 0 {
			_ = cup.Join(now, userID, float64(1500+random.IntN(3))) // it refuses those who were removed
		} else {
			f.ok(cup.Leave(userID, []string{tournament.Withdrew, tournament.Withdrew, tournament.Removed}[random.IntN(3)]))
		}
		if changes, changed := cup.TakeChanges(); changed {
			f.ok(stored.Save(changes))
		}
		if random.IntN(2) == 0 {
			loaded = got(stored.Reload(cup.ID, loaded))
			f.same(tournament.Load(loaded.Saved).Standings(), cup.Standings())
		}
	}
}
