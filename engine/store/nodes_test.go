package store_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/internal/services"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// pair is two nodes on one store. The fixture writes the hall as the first.
type pair struct {
	*fixture
	a, b *store.Node
}

func joinPair(t *testing.T, url string) pair {
	shared := got(store.OpenShared(url, time.Hour))
	t.Cleanup(func() { shared.Close() })
	p := pair{fixture: &fixture{t: t, data: url}, a: got(shared.Join("a", "first")), b: got(shared.Join("b", "second"))}
	var err error
	p.Store, _, err = p.a.TakeHall()
	p.ok(err)
	return p
}

func (p pair) lapse(node string) {
	services.Exec(p.t, p.data, `UPDATE nodes SET lease_until = now() - interval '1s' WHERE id = $1`, node)
}

func under(epoch int64, w scheduler.Write) scheduler.Write {
	w.Epoch = epoch
	return w
}

func TestNodesOnPostgres(t *testing.T) {
	server := services.StartPostgres(t)
	for name, test := range map[string]func(pair){
		"a fenced game does not fail its batch": fencedGamesAreLeftOut,
		"standings are locked in one order":     nodesEndTheSameUsersGamesAtOnce,
		"an evicted node writes nothing":        evictedNodesWriteNothing,
		"game time stands still between owners": gameTimeStandsStill,
		"a lone server and nodes keep apart":    loneServersAndNodesKeepApart,
	} {
		t.Run(name, func(t *testing.T) { test(joinPair(t, server.NewURL(t))) })
	}
	t.Run("copy", func(t *testing.T) { copyKeepsEverything(t, server.NewURL(t)) })
	t.Run("a newer format is refused", func(t *testing.T) {
		f := openFixture(t, server.NewURL(t))
		services.Exec(t, f.data, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (99, TRUE)`)
		f.same(strings.Contains(errOf(store.OpenShared(f.data, time.Hour)).Error(), "newer release"), true)
	})
}

func fencedGamesAreLeftOut(p pair) {
	ann := p.user("Ann", false)
	good, moved, reclaimed, behind := p.begin().GameID, p.begin(ann).GameID, p.begin().GameID, p.begin().GameID
	all := []string{good, moved, reclaimed, behind}
	got(p.a.Claim(0, all))
	p.ok(p.a.Commit(0, []scheduler.Write{under(1, move(behind, 0))}))
	p.same(got(p.b.Claim(0, []string{moved}))[0].Node, "a")
	p.ok(p.a.Release(0, []string{moved}))
	p.same(got(p.b.Claim(0, []string{moved})), []store.Claimed{{ID: moved, Node: "b", Epoch: 2}})
	got(p.a.Claim(0, []string{reclaimed}))

	err := p.a.Commit(0, []scheduler.Write{
		under(1, lastMove(moved, 0, 1)), under(1, move(good, 0)), under(1, replacement(p.fixture, reclaimed, 3)), under(1, move(behind, 0)),
		under(2, move(reclaimed, 0)),
	})
	p.same(err, scheduler.Fenced{{Game: moved, Epoch: 1}: true, {Game: reclaimed, Epoch: 1}: true, {Game: behind, Epoch: 1}: true})
	p.same(p.a.Commit(0, []scheduler.Write{under(2, move(moved, 0))}), scheduler.Fenced{{Game: moved, Epoch: 2}: true})
	for id, moves := range map[string]int{good: 1, moved: 0, reclaimed: 1, behind: 1} {
		p.has(id, moves)
	}
	p.same(p.standing(ann), "none")
}

func evictedNodesWriteNothing(p pair) {
	room := p.begin()
	got(p.a.Claim(0, []string{room.GameID}))
	_, _, err := p.b.TakeHall()
	p.fails(err, store.ErrNotFound)
	p.lapse("a")
	got(p.a.Renew()) // in time, as nobody has evicted it
	p.same(len(got(p.b.EvictLapsed())), 0)

	p.lapse("a")
	p.same(got(p.b.Renew()), []store.Member{{ID: "a", Name: "first", Lapsed: true, HoldsHall: true}, {ID: "b", Name: "second"}})
	p.same(got(p.b.EvictLapsed()), []string{"first"})
	p.fails(errOf(p.a.Renew()), store.ErrDeposed)
	p.fails(errOf(p.a.Claim(0, []string{room.GameID})), store.ErrDeposed)
	p.fails(p.a.Commit(0, []scheduler.Write{under(1, move(room.GameID, 0))}), store.ErrDeposed)
	p.fails(p.SaveHall([]hall.Write{hall.DeleteRoom{RoomID: room.ID}}), store.ErrDeposed)
	if _, _, err := p.a.TakeHall(); err == nil {
		p.t.Fatal("an evicted node took the hall")
	}
	hall, _, err := p.b.TakeHall()
	p.same(len(got(got(hall, err).LoadHall()).Rooms), 1)
	p.same(len(got(p.b.Owners())), 0)
	p.has(room.GameID, 0)
}

func gameTimeStandsStill(p pair) {
	timed, untimed := p.begin().GameID, p.begin().GameID
	got(p.a.Claim(30, []string{timed, untimed}))
	p.ok(p.a.Commit(100, []scheduler.Write{under(1, move(timed, 0)), under(1, sleepAt(untimed, 0))}))
	p.ok(p.a.Commit(240, nil)) // the game is 200 ms old, and due in 760
	p.ok(p.a.Leave())
	for range 2 { // as after an unknown outcome
		p.same(got(p.b.Claim(5000, []string{timed}))[0].Due, int64(5760))
	}
	_, origin, err := p.b.Packed(timed)
	p.same(got(origin, err), int64(4800))
	p.same(got(p.b.Claim(5000, []string{untimed}))[0].Due, game.Never)
}

func loneServersAndNodesKeepApart(p pair) {
	id := p.begin().GameID
	got(p.a.Claim(0, []string{id}))
	p.ok(p.a.Commit(240, []scheduler.Write{under(1, move(id, 0))}))
	p.same(strings.Contains(errOf(store.Open(p.data)).Error(), "another Moonhall server"), true)
	p.lapse("a")
	p.lapse("b")
	alone := openFixture(p.t, p.data)
	p.same(got(alone.LoadHall()).Rooms[0].Due-alone.Clock(), int64(760))
	shared := got(store.OpenShared(p.data, time.Hour))
	defer shared.Close()
	p.same(strings.Contains(errOf(shared.Join("c", "third")).Error(), "without --nats"), true)

	// Its lock goes with its connection, as in a restart of PostgreSQL.
	services.Exec(p.t, p.data, `SELECT pg_terminate_backend(pid, 60000) FROM pg_locks WHERE locktype = 'advisory'`)
	got(shared.Join("c", "third"))
	p.fails(alone.Commit(1, []scheduler.Write{move(id, 1)}), store.ErrDeposed)
	p.fails(alone.SaveHall(nil), store.ErrDeposed)
}

func copyKeepsEverything(t *testing.T, url string) {
	source, target := openFixture(t, filepath.Join(t.TempDir(), "moonhall.db")), openFixture(t, url)
	ann, bo := source.user("Ann", false), source.user("Bo", true)
	over, running := source.begin(ann, bo), source.begin(ann, bo)
	source.ok(source.SetAdmin(ann.ID, true))
	source.ok(source.SaveHall([]hall.Write{hall.SetPlace{UserID: bo.ID, RoomID: running.ID}}))
	source.commit(lastMove(over.GameID, 0, 1), move(running.GameID, 0), sleepAt(running.GameID, 1))
	source.commit(move(running.GameID, 1))
	source.reopen()
	got(source.CopyTo(target.Store))
	target.same(strings.Contains(errOf(source.CopyTo(target.Store)).Error(), "not empty"), true)
	target.reopen()

	all := func(f *fixture) []any {
		user, expiry, err := f.UserByToken(ann.ID, time.Now())
		return []any{
			got(user, err), expiry, f.Clock(), got(f.LoadHall()), got(f.Users("", store.Page{Limit: 9})), got(f.Rules(firstRules.Hash)),
			got(f.Games("", store.Page{Limit: 9})), got(f.History(bo.ID, true, store.Page{Limit: 9})), got(f.Leaderboard("nim", 9)),
			got(f.Record(over.GameID)), got(f.Record(running.GameID)),
		}
	}
	target.same(all(target), all(source))
	target.commit(lastMove(running.GameID, 2))
	target.has(running.GameID, 3)
}

func nodesEndTheSameUsersGamesAtOnce(p pair) {
	const rounds, games = 2, 2
	// Each commit dwells on each standing, so that the two meet.
	services.Exec(p.t, p.data, `CREATE FUNCTION dwell() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(0.03); RETURN NEW; END';
		CREATE TRIGGER dwell AFTER INSERT OR UPDATE ON standings FOR EACH ROW EXECUTE FUNCTION dwell()`)
	ann, bo := p.user("Ann", false), p.user("Bo", false)
	for range rounds {
		outcomes, start := make(chan error), make(chan struct{})
		for node, users := range map[*store.Node][]store.User{p.a: {ann, bo}, p.b: {bo, ann}} {
			var writes []scheduler.Write
			for range games {
				id := p.begin(users...).GameID
				got(node.Claim(0, []string{id}))
				writes = append(writes, under(1, lastMove(id, 0, 1)))
			}
			go func() { <-start; outcomes <- node.Commit(0, writes) }()
		}
		close(start)
		p.ok(errors.Join(<-outcomes, <-outcomes))
	}
	p.same(got(p.Standings(ann.ID))[0].Wins, rounds*games)
}
