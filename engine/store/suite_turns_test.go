package store_test

import (
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

const hour = 3_600_000

func asking(w scheduler.Write, turns ...scheduler.Turn) scheduler.Write {
	w.Turns = &turns
	return w
}

func turnOf(seat, id int, deadline int64) scheduler.Turn {
	return scheduler.Turn{Turn: game.Turn{Seat: seat, ID: id, Deadline: deadline}, RemainingMillis: deadline}
}

func turnsFollowTheGamesClock(f *fixture) {
	ann, bo := f.user("Ann", false), f.user("Bo", false)
	room := f.begin(ann, bo)
	id := room.GameID
	f.ok(f.Commit(40, []scheduler.Write{asking(move(id, 0), turnOf(2, 1, hour)), asking(move(id, 1), turnOf(1, 2, hour)), move(id, 2)}))
	f.ok(f.Commit(1040, nil))
	for range 2 {
		f.same(got(f.Turns(ann.ID)), []store.Turn{{RoomID: room.ID, GameID: id, Seat: 1, RemainingMillis: hour - 1000}})
		f.same(got(f.Turns(bo.ID)), []store.Turn{})
		f.reopen()
	}
	f.commit(asking(move(id, 3), turnOf(2, 3, game.Never)))
	f.same([]any{len(got(f.Turns(ann.ID))), got(f.Turns(bo.ID))[0].RemainingMillis}, []any{0, game.Never})
	f.commit(asking(move(id, 4), turnOf(1, 4, hour)), lastMove(id, 5, 1))
	f.same(got(f.CountRows("turns")), 0)
}

func alertsAreDueOnce(f *fixture) {
	ann, bo := f.user("Ann", false), f.user("Bo", false)
	id := f.begin(ann, bo).GameID
	f.ok(f.Subscribe(ann.ID, ann.ID, store.Subscription{Endpoint: "ann's"}))
	due := func() (kinds []string) {
		for _, n := range got(f.DueAlerts(9)) {
			kinds = append(kinds, map[string]string{ann.ID: "ann ", bo.ID: "bo "}[n.UserID]+n.Kind)
		}
		return kinds
	}
	both := []scheduler.Turn{turnOf(1, 1, 4*hour), turnOf(2, 2, 4*hour)}
	f.commit(asking(move(id, 0), both...))
	f.same(due(), []string{"ann turn"})
	first := got(f.DueAlerts(9))[0]
	f.same(first.ReminderMillis, int64(hour))
	f.ok(f.AdvanceAlerts([]*store.NextAlert{{After: first, Kind: store.AlertReminder, At: time.Now().Add(time.Hour)}}))
	f.commit(asking(move(id, 1))) // as a live game has it while they look
	f.commit(asking(move(id, 2), both...))
	f.same(len(due()), 0)

	f.ok(f.Subscribe(bo.ID, bo.ID, store.Subscription{Endpoint: "bo's"}))
	f.same(due(), []string{"bo reminder"})
	f.ok(f.RevokeTokens(bo.ID, ""))
	f.same(len(got(f.Subscriptions(bo.ID))), 0)

	f.commit(lastMove(id, 3, 1))
	f.ok(f.AdvanceAlerts([]*store.NextAlert{{After: first}})) // too late to matter
	f.same(due(), []string{"ann end"})
	f.ok(f.AdvanceAlerts([]*store.NextAlert{{After: got(f.DueAlerts(9))[0]}}))
	f.same(got(f.CountRows("turns")), 0)
}

func offersStandBesideTurns(f *fixture) {
	ann, bo := f.user("Ann", false), f.user("Bo", false)
	id := f.begin(ann, bo).GameID
	f.ok(f.SetAlertsForAll(true))
	sendAll := func() (kinds []string) {
		for _, due := range got(f.DueAlerts(9)) {
			kinds = append(kinds, due.Kind)
			f.ok(f.AdvanceAlerts([]*store.NextAlert{{After: due}}))
		}
		slices.Sort(kinds)
		return kinds
	}
	offer := turnOf(1, 1, game.Never)
	offer.Offer = "Draw\x00 offered\xff"
	f.commit(asking(move(id, 0), offer))
	f.same(sendAll(), []string{"offer"})
	f.commit(asking(move(id, 1), turnOf(1, 1, hour), offer))
	f.same(sendAll(), []string{"turn"})
	f.same(len(got(f.Turns(ann.ID))), 2)
	f.commit(lastMove(id, 2, 1))
	f.ok(f.SaveHall([]hall.Write{hall.OfferRematch{GameID: id, Seat: 1}, hall.OfferRematch{GameID: id, Seat: 1}}))
	f.same(len(got(f.Turns(ann.ID))), 0)
	f.same(sendAll(), []string{"end", "end", "rematch"})
	f.same(got(f.CountRows("turns")), 0)
}
