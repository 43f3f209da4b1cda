package store_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

func aSubjectHasOneUser(f *fixture) {
	identities, subject := store.IdentitiesIn(f.Store), store.Subject{Issuer: store.ServiceIssuer, ID: "1"}
	errs := make([]error, 4)
	var racing sync.WaitGroup
	for i := range errs {
		racing.Go(func() {
			errs[i] = identities.Create(subject, newUser(fmt.Sprint("Ann", i), false))
		})
	}
	racing.Wait()
	ann := got(identities.User(subject.Issuer, subject.ID))
	for i, err := range errs {
		if ann.Name != fmt.Sprint("Ann", i) {
			f.fails(err, store.ErrIdentityTaken)
		}
	}
	f.same(got(f.CountRows("users")), 1)
	f.ok(identities.AddToken(ann.ID, tokenFor("in use")))
	f.ok(f.ExtendToken(tokenFor("in use")))
	for n := range store.MaxSignIns + 1 {
		f.ok(identities.AddToken(ann.ID, store.Token{Hash: fmt.Sprint("later", n), ExpiresAt: time.Now().Add(2 * time.Hour)}))
	}
	f.same(got(f.CountRows("tokens")), store.MaxSignIns+1)
	_, kept, err := f.UserByToken("in use", time.Now())
	f.same(got(kept, err).Unused, false)
	// Those in use are bounded too.
	f.ok(f.Exec(`UPDATE tokens SET unused = FALSE`))
	f.ok(identities.AddToken(ann.ID, tokenFor("last")))
	f.same(got(f.CountRows("tokens")), store.MaxSignIns+1)
	_, _, err = f.UserByToken("in use", time.Now())
	f.fails(err, store.ErrNotFound)

	guest := f.user("Bo", true)
	f.fails(identities.Link(subject, guest.ID, "Bo"), store.ErrIdentityTaken)
	f.ok(f.DeleteUser(ann.ID))
	f.ok(identities.Link(subject, guest.ID, "Bo"))
	f.same(got(identities.User(subject.Issuer, subject.ID)).Identity, store.Identity{ID: guest.ID, Name: "Bo"})
}

// feed reads all that comes after a position, two at a time.
func (f *fixture) feed(after int64) (ids []string, last int64) {
	for {
		results, next, err := store.ResultsIn(f.Store).Feed(after, 2)
		f.ok(err)
		for _, result := range results {
			ids = append(ids, result.GameID)
		}
		after = next
		if len(results) < 2 {
			return ids, after
		}
	}
}

func theFeedSkipsNoResult(f *fixture) {
	ann, bo := f.user("Ann", false), f.user("Bo", false)
	var games []string
	for n := range 6 {
		games = append(games, f.begin(ann, bo).GameID)
		if n < 5 {
			f.commit(lastMove(games[n], 0, 1))
			f.ok(f.Exec(`UPDATE games SET ended_at = $2 WHERE id = $1`, games[n], 100+n))
		}
	}
	var readers sync.WaitGroup
	seen, lasts := make([][]string, 3), make([]int64, 3)
	for i := range seen {
		readers.Go(func() { seen[i], lasts[i] = f.feed(0) })
	}
	readers.Wait()
	f.same(seen, [][]string{games[:5], games[:5], games[:5]})

	// A slow node commits an ending with an earlier time than those that have been read.
	f.commit(lastMove(games[5], 0, 2))
	f.ok(f.Exec(`UPDATE games SET ended_at = 1 WHERE id = $1`, games[5]))
	f.ok(f.VoidGame(games[0], wire.Moderation{}))
	later, _ := f.feed(lasts[0])
	f.same(later, []string{games[5], games[0]})
	f.same(got(store.ResultsIn(f.Store).Of(games[0])).Voided, true)
}

func TestARestoreKeepsWhatABackEndHasDone(t *testing.T) {
	path, backup := filepath.Join(t.TempDir(), "moonhall.db"), filepath.Join(t.TempDir(), "backup.db")
	f := openFixture(t, path)
	bo := f.user("Bo", false)
	f.ok(store.ServiceKeysIn(f.Store).Add(store.ServiceKey{Name: "leaked"}, "1"))
	f.ok(store.Backup(path, backup))
	f.ok(store.ServiceKeysIn(f.Store).Remove("leaked"))
	f.ok(store.ServiceKeysIn(f.Store).Add(store.ServiceKey{Name: "new"}, "2"))
	ann := newUser("Ann", false)
	f.ok(store.IdentitiesIn(f.Store).Create(store.Subject{Issuer: store.ServiceIssuer, ID: "1"}, ann))
	room, key := f.begin(ann, bo), store.MatchPrefix+"final"
	f.ok(f.SaveHall([]hall.Write{hall.SaveBooking{Key: key, Group: wire.MatchGroup, RoomID: room.ID}, hall.SettleBooking{Key: key, GameID: room.GameID}}))
	f.commit(lastMove(room.GameID, 0, 1))
	f.ok(f.Close())

	got(store.Restore(backup, path))
	f.Store = got(store.Open(path))
	f.same(got(store.ServiceKeysIn(f.Store).List()), []store.ServiceKey{{Name: "new"}})
	result := got(store.ResultsIn(f.Store).Of(room.GameID))
	f.same([]string{result.Key, result.Seats[0].Subject}, []string{"final", "1"})
}

func aTaskThatIsAskedForAgainIsDoneAgain(f *fixture) {
	f.ok(f.AskRevival("game"))
	f.ok(f.AskRevival("game"))
	underWay := got(f.Tasks(9))
	f.same(len(underWay), 1)
	f.ok(f.AskRevival("game"))
	f.ok(f.TasksDone(underWay))
	again := got(f.Tasks(9))
	f.same(len(again), 1)
	f.ok(f.TasksDone(again))
	f.same(len(got(f.Tasks(9))), 0)
}

func aMatchOutlastsItsGame(f *fixture) {
	ann, bo := f.user("Ann", false), f.user("Bo", false)
	room, key, users := f.begin(ann, bo), store.MatchPrefix+"final", []string{ann.ID, bo.ID}
	f.ok(f.SaveHall([]hall.Write{
		hall.SaveBooking{Key: key, Group: wire.MatchGroup, RoomID: room.ID, Game: "nim", UserIDs: users}, hall.SettleBooking{Key: key, GameID: room.GameID},
	}))
	f.commit(lastMove(room.GameID, 0, 1))
	f.ok(f.SaveHall([]hall.Write{hall.DeleteRoom{RoomID: room.ID}}))
	f.ok(f.Sweep(f.t.Context(), store.Sweep{Now: time.Now().Add(time.Minute), Retention: time.Second, Reports: true}))
	f.same(got(store.ResultsIn(f.Store).Match("final")),
		wire.Match{Key: "final", RoomID: room.ID, Game: "nim", Users: users, State: wire.Finished, GameID: room.GameID})
	f.same(strings.Contains(f.personal(bo)["kept_seats"], room.ID), true)
}

func onlyWhatIsABackEndsLeavesEvents(f *fixture) {
	events, ann := store.EventsIn(f.Store), newUser("Ann", false)
	got(events.WantResults(true))
	f.ok(store.IdentitiesIn(f.Store).Create(store.Subject{Issuer: store.ServiceIssuer, ID: "1"}, ann))
	f.ok(f.DeleteUser(ann.ID))
	f.ok(f.DeleteUser(f.user("Bo", false).ID))
	for range 2 { // as after a commit whose end is unknown
		f.ok(f.SaveHall([]hall.Write{
			hall.SaveBooking{Key: "missed", Group: wire.MatchGroup}, hall.SettleBooking{Key: "missed"},
			hall.SaveBooking{Key: "begun", Group: wire.MatchGroup}, hall.SettleBooking{Key: "begun", GameID: "game"},
			hall.SaveBooking{Key: "table", Group: "cup"}, hall.SettleBooking{Key: "table"},
		}))
	}
	var told []string
	for _, event := range got(events.Untried(9)) {
		told = append(told, event.Type+" "+event.About)
	}
	slices.Sort(told)
	f.same(told, []string{"called_off missed", "user_deleted " + ann.ID})
}
