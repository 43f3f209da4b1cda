package store_test

import (
	"encoding/json"
	"math/rand/v2"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

func sleepAt(id string, position int) scheduler.Write {
	return scheduler.Write{Game: id, Kind: scheduler.Sleep, Position: position, Due: game.Never, Origin: 40}
}

// wake reads a game as the scheduler does before a replay.
func (f *fixture) wake(id string) game.Record {
	f.t.Helper()
	f.commit(scheduler.Write{Game: id, Kind: scheduler.BeginReplay})
	record, origin, err := f.Packed(id)
	f.ok(err)
	if len(record.Entries) > 0 {
		f.same(origin, int64(40))
	}
	return record
}

func journalsAreKept(f *fixture) {
	random, ids, lengths := rand.New(rand.NewPCG(1, 2)), []string{f.begin().GameID, f.begin().GameID, f.begin().GameID}, map[string]int{}
	for round := range 120 {
		var writes []scheduler.Write
		for range random.IntN(8) {
			if id := ids[random.IntN(len(ids))]; random.IntN(10) == 0 {
				writes = append(writes, sleepAt(id, lengths[id]))
			} else {
				writes = append(writes, move(id, lengths[id]))
				lengths[id]++
			}
		}
		f.ok(f.Commit(int64(1000+round), writes))
		switch id := ids[random.IntN(len(ids))]; random.IntN(15) {
		case 0:
			f.reopen()
			f.same(f.Clock(), int64(1000+round))
		case 1:
			f.areMoves(f.wake(id), lengths[id])
		default:
			f.has(id, lengths[id])
		}
	}
	f.same(got(f.Record(ids[0])).Header.Seed, game.SeedFrom(1))
	f.fails(errOf(f.Record("unknown")), store.ErrNotFound)
}

func packingKeepsEntries(f *fixture) {
	const commits, batch = 40, 25 // several times SQLite's longest tail
	id := f.begin().GameID
	for commit := range commits {
		var writes []scheduler.Write
		for i := range batch {
			writes = append(writes, move(id, commit*batch+i))
		}
		f.commit(writes...)
	}
	f.has(id, commits*batch)
	f.commit(lastMove(id, commits*batch))
	record, _, err := f.Packed(id)
	f.areMoves(got(record, err), commits*batch+1)
	if rows := got(f.CountRows("packs")); rows > commits/4 {
		f.t.Fatalf("the finished game still takes %d rows", rows)
	}
}

func replacement(f *fixture, id string, moves int) scheduler.Write {
	rules, header := rulesOf("-- the second"), got(f.Record(id)).Header
	header.Rules, header.Timeline = rules.Hash, header.Timeline+1
	w := scheduler.Write{Game: id, Kind: scheduler.Replace, Count: moves, Due: 77, Origin: 40}
	w.Rewrite = &scheduler.Rewritten{Rules: &game.Rules{Bundle: rules}, Record: game.Record{Header: header}}
	for position := range moves {
		w.Entries = entryAt(position).Append(w.Entries)
	}
	return w
}

func replaceRewritesHistory(f *fixture) {
	ann, bo := f.user("Ann", false), f.user("Bo", false)
	id := f.begin(ann, bo).GameID
	f.commit(move(id, 0), move(id, 1), move(id, 2), lastMove(id, 3, 1))
	f.commit(replacement(f, id, 2), move(id, 2))
	f.has(id, 3)
	f.same(f.standing(ann), "1500 0 0 0 0")
	recorded := got(f.Game(id))
	f.same([]any{recorded.State, recorded.Rated, len(recorded.Result), recorded.EndedAt}, []any{game.Playing, false, 0, int64(0)})
	f.same(got(f.Rules(recorded.Rules)), rulesOf("-- the second"))

	f.commit(move(id, 3), lastMove(id, 4, 1), replacement(f, id, 1))
	f.reopen()
	f.has(id, 1)
	f.same(got(f.Record(id)).Header.Timeline, 2)
	f.commit(lastMove(id, 1, 2))
	f.same([]string{f.standing(ann), f.standing(bo)}, []string{"1500 0 0 1 0", "1500 0 1 0 0"})
}

func commitsAreWholeOrNothing(f *fixture) {
	ann := f.user("Ann", false)
	first, second := f.begin(ann).GameID, f.begin().GameID
	f.commit(move(first, 0), move(second, 0))
	failing := replacement(f, second, 0)
	failing.Rewrite.Record.Header.Options = json.RawMessage(`{`)
	if f.Commit(600, []scheduler.Write{move(first, 1), lastMove(first, 2, 1), failing}) == nil {
		f.t.Fatal("a header that cannot be encoded was stored")
	}
	f.areMoves(f.wake(first), 1)
	f.areMoves(f.wake(second), 1)
	f.same(f.standing(ann), "none")

	// The scheduler does the same after a commit that landed without its knowing.
	f.commit(move(first, 1))
	f.areMoves(f.wake(first), 2)
	f.commit(move(first, 2))
	f.reopen()
	f.has(first, 3)
}

func attemptsAreCounted(f *fixture) {
	id := f.begin().GameID
	begin, end := scheduler.Write{Game: id, Kind: scheduler.BeginReplay}, scheduler.Write{Game: id, Kind: scheduler.EndReplay}
	for _, step := range []struct {
		writes []scheduler.Write
		want   int
	}{{[]scheduler.Write{begin}, 1}, {[]scheduler.Write{begin, begin}, 3}, {[]scheduler.Write{end, begin}, 1}, {[]scheduler.Write{begin, end}, 0}} {
		f.commit(step.writes...)
		f.same(got(f.LoadHall()).Rooms[0].Attempts, step.want)
	}
}

func resultsCountOnce(f *fixture) {
	ann, bo := f.user("Ann", false), f.user("Bo", true)
	id := f.begin(ann, bo).GameID
	f.commit(move(id, 0))
	f.same(len(got(f.History(ann.ID, true, store.Page{Limit: 9}))), 0)
	last := lastMove(id, 1, 2)
	abandon := scheduler.Write{Game: id, Kind: scheduler.SetAside, End: &scheduler.Ending{State: scheduler.Abandoned}}
	f.commit(last, abandon)
	f.reopen()
	f.commit(scheduler.Write{Game: id, Kind: scheduler.SetAside, End: last.End})
	f.commit(abandon)

	f.same([]string{f.standing(ann), f.standing(bo)}, []string{"1484 1 0 1 0", "1516 1 1 0 0"})
	f.same(got(f.Rating(bo.ID, "nim")), 1516.0)
	f.same(got(f.Rating(bo.ID, "another")), 1500.0)
	played := got(f.History(bo.ID, false, store.Page{Limit: 9}))
	f.same(len(played), 1)
	f.same([]any{played[0].State, string(played[0].Result), played[0].Seat, played[0].Outcome, played[0].RatingChange},
		[]any{game.Finished, `{"winners":[2]}`, 2, store.Win, 16.0})
	f.same(got(f.SeatIn(id, bo.ID)), 2)
	f.same(got(f.Leaderboard("nim", 9))[0].User, bo.Identity)
	f.ok(f.SetBanned(bo.ID, true, wire.Moderation{}))
	f.same(got(f.Leaderboard("nim", 9))[0].User, ann.Identity)
}

func outcomesAreTold(f *fixture) {
	ann, bo := f.user("Ann", false), f.user("Bo", false)
	drawn, failed, quit := f.begin(ann, bo).GameID, f.begin(ann, bo).GameID, f.begin(ann, bo).GameID
	f.commit(lastMove(drawn, 0), scheduler.Write{Game: failed, Kind: scheduler.SetAside, End: &scheduler.Ending{State: game.Failed, Problem: "why"}})
	f.same(f.standing(ann), "1500 1 0 0 1")
	f.same(got(f.Game(failed)).Problem, "why")
	f.ok(f.SaveHall([]hall.Write{hall.Quit{GameID: quit, Seat: 1}}))
	f.commit(lastMove(quit, 0, 1))
	f.same(f.standing(ann), "1484 2 0 1 1")

	page := got(f.Games("nim", store.Page{After: quit, Limit: 1}))
	f.same([]any{len(page), page[0].ID, page[0].Seats}, []any{1, failed, []game.Seat{{Name: "Ann", UserID: ann.ID}, {Name: "Bo", UserID: bo.ID}}})
	f.same(len(got(f.Games("another", store.Page{Limit: 9}))), 0)
}

func oldGamesExpire(f *fixture) {
	ann := f.user("Ann", false)
	first, second, inItsRoom, running := f.begin(ann), f.begin(ann), f.begin(ann), f.begin(ann)
	f.commit(replacement(f, first.GameID, 0))
	f.commit(lastMove(first.GameID, 0, 1), lastMove(second.GameID, 0, 1), lastMove(inItsRoom.GameID, 0, 1), move(running.GameID, 0))
	f.ok(f.SaveHall([]hall.Write{hall.DeleteRoom{RoomID: first.ID}, hall.DeleteRoom{RoomID: second.ID}}))
	before, later := f.standing(ann), time.Now().Add(2*time.Minute)

	for _, step := range []struct {
		sweep store.Sweep
		games int
	}{
		{store.Sweep{Now: later, Retention: time.Minute}, 4}, // their results are not yet reported
		{store.Sweep{Now: later, Reports: true}, 4},
		{store.Sweep{Now: later, Retention: time.Hour}, 4},
		{store.Sweep{Now: later, Retention: time.Minute}, 2},
	} {
		f.ok(f.Sweep(f.t.Context(), step.sweep))
		f.same(got(f.CountRows("games")), step.games)
	}
	f.reopen()
	f.fails(errOf(f.Record(first.GameID)), store.ErrNotFound)
	f.fails(errOf(f.SeatIn(second.GameID, ann.ID)), store.ErrNotFound)
	f.fails(errOf(f.Rules(rulesOf("-- the second").Hash)), store.ErrNotFound)
	got(f.Rules(firstRules.Hash))
	f.has(inItsRoom.GameID, 1)
	f.has(running.GameID, 1)
	f.same(f.standing(ann), before)
}

func endingsWaitToBeReported(f *fixture) {
	ann := f.user("Ann", false)
	won, failed := f.begin(store.User{}, ann), f.begin()
	end := scheduler.Write{Game: failed.GameID, Kind: scheduler.SetAside, End: &scheduler.Ending{State: game.Failed}}
	f.commit(lastMove(won.GameID, 0, 2), end)
	f.commit(end)
	f.reopen()
	reports := got(f.Unreported(9))
	f.same(reports, []store.Report{
		{
			Key: reports[0].Key, RoomID: won.ID, GameID: won.GameID, Game: "nim", Users: []string{"", ann.ID},
			State: game.Finished, Winners: []int{2}, Result: json.RawMessage(`{"winners":[2]}`),
		},
		{Key: reports[1].Key, RoomID: failed.ID, GameID: failed.GameID, Game: "nim", Users: []string{}, State: game.Failed},
	})
	f.ok(f.Reported(reports[:1]))
	f.same(got(f.Unreported(9)), reports[1:])
}

func unusedSnapshotsAreSwept(f *fixture) {
	shared, own := store.Piece{Path: "assets/a", Size: 1, Hash: "shared"}, store.Piece{Path: "assets/empty", Hash: "own"}
	f.same(got(f.KeepSnapshot("unused", []store.Piece{shared, own})), map[string]bool{"shared": true, "own": true})
	f.ok(f.SaveContents(map[string][]byte{"shared": {0}, "own": {}}))
	f.same(len(got(f.KeepSnapshot("played", []store.Piece{shared}))), 0)
	f.ok(f.SaveHall([]hall.Write{hall.NewGame{Header: game.Header{ID: "g"}, Rules: firstRules, Snapshot: "played"}}))
	for _, step := range [][2]int{{1, 2}, {8, 1}} {
		f.ok(f.Sweep(f.t.Context(), store.Sweep{Now: time.Now().AddDate(0, 0, step[0])}))
		f.same([]int{got(f.CountRows("snapshots")), got(f.CountRows("contents"))}, []int{step[1], step[1]})
	}
	f.same(got(f.Pieces("played", "assets/a")), []store.Piece{shared})
	f.same(got(f.Content("shared")), []byte{0})
}

func timeStandsForAGameThatCannotRun(f *fixture) {
	id := f.begin().GameID
	f.ok(f.Commit(400, []scheduler.Write{move(id, 0)})) // it is 360 ms old, and due in 600
	f.ok(f.Exec(`UPDATE games SET header = '{"runtime":99}'`))
	for _, clock := range []int64{5000, 9000} {
		f.reopen()
		f.same(got(f.LoadHall()).Rooms[0].Runtime, 99)
		f.ok(f.Commit(clock, nil))
	}
	f.ok(f.Exec(`UPDATE games SET header = '{"runtime":1}'`)) // as if a newer release had come
	for range 2 {
		f.reopen()
		_, origin, err := f.Packed(id)
		f.same([]int64{got(origin, err), got(f.LoadHall()).Rooms[0].Due}, []int64{9000 - 360, 9000 + 600})
	}
}

func historyGoesByEnds(f *fixture) {
	ann, bo := f.user("Ann", false), f.user("Bo", false)
	ids := []string{f.begin(ann, bo).GameID, f.begin(ann, bo).GameID, f.begin(ann, bo).GameID}
	for _, i := range []int{1, 2, 0} {
		f.commit(lastMove(ids[i], 0, 1))
		for ended := time.Now().UnixMilli(); time.Now().UnixMilli() == ended; {
			time.Sleep(time.Millisecond)
		}
	}
	after := ""
	for _, i := range []int{0, 2, 1} {
		after = got(f.History(ann.ID, true, store.Page{After: after, Limit: 1}))[0].ID
		f.same(after, ids[i])
	}
	f.same(len(got(f.History(ann.ID, true, store.Page{After: after, Limit: 1}))), 0)
}
