package store_test

import (
	"fmt"
	"path/filepath"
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
			errs[i] = identities.Create(subject, newUser(fmt.Sprint("Ann", i), false), tokenFor(fmt.Sprint(i)))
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
	for n := range store.MaxSignIns {
		f.ok(identities.AddToken(ann.ID, store.Token{Hash: fmt.Sprint("later", n), ExpiresAt: time.Now().Add(2 * time.Hour)}))
	}
	f.same(got(f.CountRows("tokens")), store.MaxSignIns)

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
	f.ok(store.IdentitiesIn(f.Store).Create(store.Subject{Issuer: store.ServiceIssuer, ID: "1"}, ann, tokenFor("ann")))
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
