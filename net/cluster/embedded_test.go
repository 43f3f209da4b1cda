package cluster_test

import (
	"context"
	"log/slog"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/cluster"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/wire"
)

// embedCluster runs nodes in the test's process, where the race detector sees them.
// The rig's nodes have no process to signal.
func embedCluster(t *testing.T, count int, adjust func(*rig, *engine.Config, *cluster.Settings)) (*rig, []*cluster.Node) {
	r := newRig(t)
	return r, r.embed(count, adjust)
}

func (r *rig) embed(count int, adjust func(*rig, *engine.Config, *cluster.Settings)) (nodes []*cluster.Node) {
	for index := range count {
		config, log := engine.DefaultConfig(bundle.Dir(r.games), r.data), &halltest.Log{}
		config.Logger = slog.New(slog.NewTextHandler(log, nil))
		settings := cluster.Settings{NATS: r.nats.URL(), NodeName: nodeName(index), Lease: 2 * time.Minute}
		if adjust != nil {
			adjust(r, &config, &settings)
		}
		node, err := cluster.Open(config, settings)
		if err != nil {
			r.t.Fatal(err)
		}
		// This waits for the hall, so the first node holds it.
		if _, err := node.Rooms(wire.RoomQuery{}); err != nil {
			r.t.Fatal(err)
		}
		limits := server.DefaultSettings()
		limits.NoRateLimits = true
		handler := server.NewNode(node.Front, node, limits)
		listener := httptest.NewServer(handler)
		r.t.Cleanup(func() {
			listener.Close()
			if err := node.Close(); err != nil {
				r.t.Error(err)
			}
			handler.Close()
			if r.t.Failed() {
				r.t.Log(log.String())
			}
		})
		nodes, r.nodes = append(nodes, node), append(r.nodes, &halltest.Process{Hall: halltest.Hall{T: r.t, URL: listener.URL}})
	}
	r.signAdminUp()
	return nodes
}

func TestTheGoHostReachesAGameOnAnyNode(t *testing.T) {
	results := make(chan engine.Result, 8)
	r, nodes := embedCluster(t, 3, func(r *rig, config *engine.Config, _ *cluster.Settings) {
		halltest.Write(t, filepath.Join(r.games, "tally", "game.lua"), `return { title = "Host", players = 2, play = function(room)
			room.public.first = room:call("first_user", {})
			room.public.last = room:wait("word")
			return { winners = { room.players[2] } }
		end }`)
		config.OnResult = func(result engine.Result) { results <- result }
		config.Functions = map[string]engine.Function{"first_user": engine.Func(func(_ context.Context, call engine.Call, _ struct{}) (string, error) {
			return call.Users[0], nil
		})}
	})
	for round := range 3 {
		ann, _ := r.table(1, 2, object{})
		ann.Until("the call's result", func() bool { return ann.Public()["first"] == ann.ID })
		if round == 2 {
			same(t, "closing the holder", nodes[r.holder()].Close(), nil)
		}
		var woken bool
		halltest.Eventually(t, "the hall passes the wake on", func() bool {
			var err error
			woken, err = nodes[2].Wake(ann.Room.ID, "word", "hello")
			return err == nil
		})
		same(t, "woken", woken, true)
		awaitWord(ann, "hello")
		result := <-results
		same(t, "the result's room", result.RoomID, ann.Room.ID)
		same(t, "its winner", result.Winners[0], 2)
	}
	same(t, "results heard twice", len(results), 0)
}

func TestSavedRulesReachPlayersOnEveryNode(t *testing.T) {
	r, _ := embedCluster(t, 2, nil)
	ann := r.nodes[1].Guest("Ann")
	ann.OK("create", object{"game": "tally"})
	halltest.Write(t, filepath.Join(r.games, "tally", "game.lua"), strings.Replace(tally, `"Tally"`, `"Newer"`, 1))
	ann.Until("the new title", func() bool { return ann.Room.Title == "Newer" })
}

func TestAFencedGameIsReloadedAndOthersAreUntouched(t *testing.T) {
	r, _ := embedCluster(t, 1, nil)
	ann, bo := r.table(0, 0, nil)
	other, _ := r.table(0, 0, nil)
	scalar[int](r, `UPDATE games SET epoch = epoch + 1 WHERE id = $1 RETURNING epoch`, ann.Room.GameID)
	ann.Refused("unavailable", "answer", object{"ask": ann.Ask().ID, "value": "fenced"})
	other.Answer("unharmed")
	say(t, ann, "reloaded")
	awaitWord(bo, "reloaded")
	same(t, "the fenced move was told", strings.Contains(bo.Transcript(), "fenced"), false)
}

func TestEveryNodeServesTheFilesThatAGameBeganWith(t *testing.T) {
	var art string
	r, _ := embedCluster(t, 2, func(r *rig, _ *engine.Config, _ *cluster.Settings) {
		art = filepath.Join(r.games, "tally", "assets", "art.txt")
		halltest.Write(t, art, "first")
	})
	ann, _ := r.table(0, 1, nil)
	halltest.Write(t, art, "second")
	for _, node := range r.nodes {
		same(t, "the art", node.HTTP("GET", "/games/"+ann.Room.Folder+"/assets/art.txt", "", nil).Body, "first")
	}
}

func TestAResultThatTheHolderNeverHeardFollowsTheHall(t *testing.T) {
	results, deaf := make(chan engine.Result, 8), make(chan engine.Result, 8)
	var calls atomic.Int32
	r, nodes := embedCluster(t, 2, func(_ *rig, config *engine.Config, _ *cluster.Settings) {
		config.OnResult = func(result engine.Result) {
			if calls.Add(1) == 1 {
				deaf <- result
				panic("not now")
			}
			results <- result
		}
	})
	ann, bo := r.table(0, 1, nil)
	ann.OK("leave", nil)
	bo.Request("leave", nil)
	missed := <-deaf
	same(t, "closing the holder", nodes[r.holder()].Close(), nil)
	same(t, "the game that the next holder reports", (<-results).GameID, missed.GameID)
}
