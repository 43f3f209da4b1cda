package store_test

import (
	"fmt"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/wire"
)

// beat plays a rated game, and returns its id.
func (f *fixture) beat(winner, loser store.User) string {
	id := f.begin(winner, loser).GameID
	f.commit(lastMove(id, 0, 1))
	return id
}

func voidedResultsCountForNobody(f *fixture) {
	ann, bo, cheat := f.user("Ann", false), f.user("Bo", false), f.user("Cheat", false)
	f.beat(ann, bo)
	first := f.beat(cheat, ann)
	f.beat(cheat, bo)
	running := f.begin(cheat, bo).GameID
	f.fails(f.VoidGame(running, wire.Moderation{}), store.ErrNotFound)

	f.ok(f.VoidGame(first, wire.Moderation{By: "Op", Reason: "an engine"}))
	f.fails(f.VoidGame(first, wire.Moderation{}), store.ErrAlreadyVoided)
	f.same(f.standing(ann), "1516 1 1 0 0")
	tasks := got(f.Tasks(10))
	told := got(f.Voided(tasks[0]))
	f.same([]any{len(tasks), told.By, told.Reason, told.Games[0].ID, len(told.Games[0].UserIDs)}, []any{1, "Op", "an engine", first, 2})
	played := got(f.History(ann.ID, true, store.Page{Limit: 1}))[0]
	f.same([]any{played.Voided, played.Rated, played.Outcome, played.RatingChange}, []any{true, false, "", 0.0})

	f.commit(lastMove(running, 0, 2))
	f.ok(f.DeleteUser(cheat.ID))
	f.same(got(f.VoidGamesOf(cheat.ID, wire.Moderation{})), 2)
	f.same([]string{f.standing(bo), f.standing(cheat)}, []string{"1484 1 0 1 0", "none"})
	f.fails(errOf(f.VoidGamesOf("nobody", wire.Moderation{})), store.ErrNotFound)
}

func newUsersAreProvisional(f *fixture) {
	young, regular, rival := f.user("Young", true), f.user("Regular", false), f.user("Rival", false)
	setAge := func(age time.Duration) {
		f.ok(f.Exec(`UPDATE users SET created_at = $2 WHERE id = $1`, young.ID, time.Now().Add(-age).UnixMilli()))
	}
	board := func(limit int) (shown string) {
		for _, s := range got(f.Leaderboard("nim", limit)) {
			shown += fmt.Sprint(s.User.Name, ":", s.Provisional, " ")
		}
		return shown
	}
	setAge(23 * time.Hour)
	for range 5 {
		f.beat(regular, rival)
	}
	for n := range 9 {
		f.beat(young, f.user(fmt.Sprint("guest", n), true))
	}
	f.same(f.standing(young), "1600 9 9 0 0")
	before := got(f.Rating(regular.ID, "nim"))
	id := f.beat(regular, young)
	f.same(got(f.Rating(regular.ID, "nim")), before)
	f.ok(f.VoidGame(id, wire.Moderation{}))
	f.same(board(3), "Regular:false Rival:false Young:true ")
	setAge(25 * time.Hour)
	f.same(board(3), "Young:false Regular:false Rival:false ")
}

func aDeletedPlayerIsRatedLikeALeaver(f *fixture) {
	gain := func(name string, deletes bool) float64 {
		stayer, goer := f.user("stays "+name, false), f.user("goes "+name, false)
		for range 5 {
			f.beat(goer, stayer)
		}
		first, second := f.begin(stayer, goer).GameID, f.begin(stayer, goer).GameID
		if deletes {
			f.ok(f.SetBanned(goer.ID, true, wire.Moderation{}))
			f.ok(f.DeleteUser(goer.ID))
		}
		f.commit(lastMove(first, 0, 1))
		f.commit(lastMove(second, 0, 1))
		f.same(f.standing(goer) == "none", deletes)
		return got(f.RatingChanges(first))[0] + got(f.RatingChanges(second))[0]
	}
	byLeaving := gain("a", false)
	f.same([]any{gain("b", true), byLeaving > 32}, []any{byLeaving, true})
}

func lineOf(userID string, forAll bool, readers ...string) hall.SaveLine {
	return hall.SaveLine{RoomID: "room", Line: wire.ChatLine{LineID: store.NewID(), UserID: userID}, Readers: readers, Onlookers: forAll, ForAll: forAll}
}

func aDeletedUsersWordsAreErased(f *fixture) {
	ann, bo := f.user("Ann", false), f.user("Bo", false)
	f.ok(f.SetAdmin(ann.ID, true))
	f.ok(f.SetBanned(bo.ID, true, wire.Moderation{By: "Ann"}))
	notice := func(by, named string) hall.Write {
		return hall.SaveNotice{UserID: bo.ID, Message: wire.Notice{NoticeID: store.NewID(), By: by}, Until: time.Now().Add(time.Hour), NamedUserID: named}
	}
	f.ok(f.SaveHall([]hall.Write{lineOf(ann.ID, true, bo.ID), lineOf(bo.ID, true, bo.ID), notice("", ann.ID), notice("Ann", ""), notice("Anne", "")}))
	end := lastMove(f.begin(ann, bo).GameID, 0, 2)
	end.End.Result = []byte(`{"reason":"Ann resigned"}`)
	f.commit(end)

	f.ok(f.DeleteUser(ann.ID))
	f.fails(f.DeleteUser(ann.ID), store.ErrNotFound)
	played := got(f.History(bo.ID, true, store.Page{Limit: 1}))[0]
	f.same([]string{played.Seats[0].Name, played.Seats[1].Name, string(played.Result)}, []string{"Deleted player", "Bo", `{"reason":"Deleted player resigned"}`})
	f.same([]any{got(f.CountRows("chat")), got(f.CountRows("inbox")), got(f.User(bo.ID)).BannedBy}, []any{1, 1, ""})
}

func leaversOfAClosedGameLose(f *fixture) {
	ann, bo, cy := f.user("Ann", false), f.user("Bo", false), f.user("Cy", false)
	id := f.begin(ann, bo, cy).GameID
	f.ok(f.SaveHall([]hall.Write{hall.Quit{GameID: id, Seat: 2}}))
	f.commit(scheduler.Write{Game: id, Kind: scheduler.SetAside, End: &scheduler.Ending{State: scheduler.Abandoned}})
	f.same([]any{f.standing(ann), f.standing(bo), got(f.Game(id)).Rated}, []any{"none", "1500 0 0 1 0", false})
}

func chatForAllSharesOneLimit(f *fixture) {
	lines := []hall.Write{lineOf("host", false, "host")}
	for n := range 150 {
		guest := fmt.Sprint("guest", n)
		lines = append(lines, lineOf(guest, true, "host", guest))
	}
	f.ok(f.SaveHall(lines))
	f.same(got(f.CountRows("chat")), 1+100)
}
