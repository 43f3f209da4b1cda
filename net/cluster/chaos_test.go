package cluster_test

import (
	"encoding/json"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/services"
	"github.com/moonhall/moonhall/scripts/game"
)

var full = flag.Bool("full", false, "run TestChaos with 300 tables and 20 rounds")

const movesInAGame = 14

// audit has the database itself note which process made each claim and each append.
const audit = `
CREATE TABLE audit (game TEXT, process TEXT, claim BOOLEAN, epoch BIGINT, first INTEGER, next INTEGER, owned BOOLEAN);
CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
	INSERT INTO audit VALUES (new.id, current_setting('application_name'), new.epoch <> old.epoch, new.epoch, old.steps, new.steps, new.node IS NOT NULL);
	RETURN NULL;
END $$;
CREATE TRIGGER audit AFTER UPDATE ON games FOR EACH ROW WHEN (new.steps <> old.steps OR new.epoch <> old.epoch) EXECUTE FUNCTION note()`

func TestChaos(t *testing.T) {
	tables, rounds := 30, 1
	if *full {
		tables, rounds = 300, 20
	}
	r := startCluster(t, 3, shortLease)
	services.Exec(t, r.data, audit)
	pace := time.Duration(tables) * 3 * time.Millisecond // so that all of them make some 300 moves a second
	c := r.startBots(tables, object{"moves": movesInAGame}, func(int) <-chan time.Time { return time.After(pace/2 + rand.N(pace)) })
	c.awaitMoves(c.progress(), 1, "the start")
	blitz := halltest.StartBlitz(t, 12, r.nodes[0].Hall, r.nodes[1].Hall, r.nodes[2].Hall)

	random := rand.New(rand.NewPCG(5, 6))
	for round := range rounds {
		// Rounds take turns at which fault hits the holder of the hall.
		victim := func(fault int) int {
			if (round+fault)%2 == 0 {
				return r.holder()
			}
			return (r.holder() + 1 + random.IntN(2)) % 3
		}
		outage := func() { time.Sleep(time.Duration(random.IntN(4000)) * time.Millisecond) } // at times past the lease
		for _, fault := range []struct {
			name   string
			strike func()
		}{
			{"kill -9", func() {
				node := r.nodes[victim(0)]
				node.Kill()
				c.awaitMoves(c.progress(), 2, "a node has died")
				node.Restart()
			}},
			{"SIGSTOP", func() {
				index := victim(1)
				freeze(t, r.nodes[index].PID())
				halltest.Eventually(t, "it is evicted", func() bool { return !r.isMember(index) })
				signal(t, r.nodes[index].PID(), syscall.SIGCONT)
			}},
			{"a restart of NATS", func() { r.nats.Kill(); outage(); r.nats.Start() }},
			{"a restart of PostgreSQL", func() { r.postgres.Crash(); outage(); r.postgres.Start() }},
			{"SIGTERM", func() {
				node := r.nodes[victim(0)]
				node.Stop()
				node.Restart()
			}},
		} {
			fault.strike()
			r.awaitWhole()
			c.awaitMoves(c.progress(), 2, fault.name)
		}
		t.Logf("round %d is over, with %d games begun", round+1, scalar[int](r, `SELECT count(*) FROM games`))
	}

	c.lastGames.Store(true)
	blitz.Check()
	halltest.Eventually(t, "every game finishes", func() bool {
		return !slices.ContainsFunc(c.bots, func(b *bot) bool { return !b.finished.Load() }) &&
			scalar[int](r, `SELECT count(*) FROM games WHERE state = 'playing' AND game = 'tally'`) == 0
	})
	c.stopAll()
	checkJournals(r, c)
	checkOwners(r)
	checkResults(r)
}

// checkJournals holds what the bots were told against the journals.
func checkJournals(r *rig, c *botTables) {
	t := r.t
	data, err := store.Visit(r.data)
	if err != nil {
		t.Fatal(err)
	}
	defer data.Close()
	games, err := data.Games("tally", store.Page{Limit: math.MaxInt32})
	if err != nil {
		t.Fatal(err)
	}
	words, gameOf := map[string][]string{}, map[string]string{}
	for _, recorded := range games {
		same(t, "the state of "+recorded.ID, recorded.State, game.Finished)
		record, err := data.Record(recorded.ID)
		if err != nil {
			t.Fatal(err)
		}
		words[recorded.ID] = []string{""} // turn 0 has none
		for _, entry := range record.Entries {
			var word string
			if entry.Kind == game.Answer && json.Unmarshal(entry.Value, &word) == nil {
				same(t, "another game with the word "+word, gameOf[word], "")
				words[recorded.ID], gameOf[word] = append(words[recorded.ID], word), recorded.ID
			}
		}
		same(t, "the moves of "+recorded.ID, len(words[recorded.ID])-1, movesInAGame)
	}
	steps := 0
	for _, b := range c.bots {
		for word, gameID := range b.accepted {
			same(t, "the game with the accepted word "+word, gameOf[word], gameID)
		}
		for gameID, seen := range b.seen {
			for n, word := range seen {
				same(t, "a word in the journal of "+gameID, words[gameID][n], word)
				steps++
			}
		}
	}
	t.Logf("%d games, %d moves, %d steps seen by clients", len(games), len(gameOf), steps)
}

func checkOwners(r *rig) {
	for fault, query := range map[string]string{
		"appends by another process than the one that made the claim": `SELECT count(*) FROM audit AS append
			LEFT JOIN audit AS claim ON claim.claim AND (claim.game, claim.epoch, claim.process) = (append.game, append.epoch, append.process)
			WHERE NOT append.claim AND (claim.game IS NULL OR NOT append.owned)`,
		"appends that overlap, leave a gap or come of an older claim": `SELECT count(*) FROM (
			SELECT first <> lag(next, 1, 0) OVER game OR epoch < lag(epoch, 1, 0::bigint) OVER game AS bad FROM audit WHERE NOT claim
			WINDOW game AS (PARTITION BY game ORDER BY first, next)) AS appends WHERE bad`,
		"games with steps that no append accounts for": `SELECT count(*) FROM games
			LEFT JOIN (SELECT game AS id, sum(next - first) AS added FROM audit GROUP BY game) AS appends USING (id) WHERE added IS DISTINCT FROM steps`,
	} {
		same(r.t, fault, scalar[int](r, query), 0)
	}
	moved := scalar[int](r, `SELECT count(*) FROM (SELECT FROM audit WHERE NOT claim GROUP BY game HAVING count(DISTINCT process) > 1) AS moved`)
	r.t.Logf("%d games were played on more than one node", moved)
	if moved == 0 {
		r.t.Error("the faults moved no game")
	}
}

func checkResults(r *rig) {
	same(r.t, "users whose standing is not the sum of their games", scalar[int](r, `SELECT count(*) FROM standings FULL JOIN (
		SELECT user_id, count(*) AS games, count(*) FILTER (WHERE seat = 1) AS won, sum(rating_change) AS change
		FROM players JOIN games ON games.id = game_id WHERE game = 'tally' GROUP BY user_id
	) AS played USING (user_id)
	WHERE ((rated_games, wins, losses, draws) = (games, won, games - won, 0) AND abs(rating - 1500 - change) < 1e-6) IS NOT TRUE`), 0)
	same(r.t, "games that moved no rating", scalar[int](r, `SELECT count(*) FROM players JOIN games ON games.id = game_id
		WHERE game = 'tally' AND rating_change = 0`), 0)
}
