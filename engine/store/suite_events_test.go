package store_test

import (
	"fmt"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

func eventsAreStoredWithWhatTheyTellOf(f *fixture) {
	ann, bo := f.user("Ann", false), f.user("Bo", false)
	unheard := f.begin(ann, bo).GameID
	f.commit(asking(move(unheard, 0), turnOf(1, 1, hour)))
	f.commit(lastMove(unheard, 1, 1))
	f.same(got(f.CountRows("events")), 0)

	events := store.EventsIn(f.Store)
	events.WantTurns()
	f.same([]bool{got(events.WantResults(true)), got(events.WantResults(true))}, []bool{false, true})
	room := f.begin(ann, bo)
	id := room.GameID
	f.commit(asking(move(id, 0), turnOf(1, 1, hour)))
	f.commit(asking(move(id, 1))) // she looks at it, and then away again
	f.commit(asking(move(id, 2), turnOf(1, 1, hour), turnOf(2, 2, game.Never)))
	f.commit(asking(move(id, 3), turnOf(2, 2, game.Never)))
	turns := got(events.Untried(9))
	f.same([]any{len(turns), got(events.StillWaits(turns[0])), got(events.StillWaits(turns[1]))}, []any{2, false, true})
	f.same([]int64{turns[0].Turn.DeadlineAt - turns[0].At, turns[1].Turn.DeadlineAt}, []int64{hour, 0})

	f.commit(lastMove(id, 4, 1))
	f.commit(lastMove(id, 5, 2))
	f.ok(f.VoidGame(id, wire.Moderation{}))
	all, told := got(events.Untried(9)), []string{}
	for _, event := range all {
		told = append(told, fmt.Sprint(event.Type, " ", event.Turn.Seat))
	}
	f.same(told, []string{"turn 1", "turn 2", "result 0", "voided 0"})
	f.same(all[2].At, got(f.Game(id)).EndedAt)

	all[2].RetryAt, all[3].RetryAt = time.Now().Add(-time.Second), time.Now().Add(time.Hour)
	f.ok(events.Settle(all))
	again := got(events.DueAgain(9))
	f.same([]any{len(got(events.Untried(9))), len(again), again[0].ID, again[0].Tries}, []any{0, 1, all[2].ID, 1})

	// A game outlasts its retention until its events have been heard, or nobody is going to post them.
	f.ok(f.SaveHall([]hall.Write{hall.DeleteRoom{RoomID: room.ID}}))
	sweep := store.Sweep{Now: time.Now().Add(2 * store.EventLife), Retention: time.Hour, Reports: true}
	f.ok(f.Sweep(f.t.Context(), sweep))
	f.ok(errOf(f.Game(id)))
	sweep.Events = true
	f.ok(f.Sweep(f.t.Context(), sweep))
	f.fails(errOf(f.Game(id)), store.ErrNotFound)
}
