package cluster_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/services"
	"github.com/moonhall/moonhall/wire"
)

type object = halltest.Object

// In tally, two players take turns to say a word, and all see the latest.
const tally = `return { title = "Tally", players = 2, daily = true,
  options = {
    { key = "moves", label = "Moves", number = { min = 1, max = 100000 }, default = 4 },
    { key = "seconds", label = "Seconds", number = { min = 0, max = 600 }, default = 0 },
    { key = "solo", label = "Seat 1 says all", choices = { false, true }, default = false },
  },
  play = function(room)
    room.public.n = 0
    room:send("dealt", {})
    room:on("leave", function(p) room.public.left = p end)
    room:on("grow", function() room.public.large = string.rep("0123456789", 150000) end)
    for n = 1, room.options.moves do
      local timeout = room.options.seconds > 0 and room.options.seconds
      local p = room.players[room.options.solo and 1 or (n - 1) % 2 + 1]
      room.public.last = p:ask({ name = "word", text = { max = 60 }, timeout = timeout, default = "silence", undo = true })
      room.public.n = n
      if n % 6 == 0 then room:delay(0.05) end
    end
    return { winners = { room.players[1] } }
  end }`

// rig is a cluster of real processes.
type rig struct {
	t        testing.TB
	postgres *services.Postgres
	nats     *services.NATS
	data     string
	games    string
	flags    []string
	nodes    []*halltest.Process
	admin    string
}

// A test that waits for a lease has a short one. Any other has one that no
// overloaded machine lets lapse.
const (
	shortLease = "--lease=3s"
	longLease  = "--lease=2m"
)

func newRig(t testing.TB, postgresSettings ...string) *rig {
	r := &rig{t: t, postgres: services.StartPostgres(t, postgresSettings...), nats: services.StartNATS(t)}
	r.data, r.games = r.postgres.NewURL(t), halltest.Games(t, map[string]string{"tally/game.lua": tally, "blitz/game.lua": halltest.BlitzRules})
	return r
}

func skipIfShort(t testing.TB) {
	if testing.Short() {
		t.Skip("it runs the built binary and waits for leases")
	}
}

func startCluster(t testing.TB, nodes int, flags ...string) *rig {
	skipIfShort(t)
	r := newRig(t)
	r.start(nodes, flags...)
	return r
}

func (r *rig) start(nodes int, flags ...string) {
	r.flags = flags
	for range nodes {
		r.add(r.games)
	}
	r.signAdminUp()
	r.t.Cleanup(func() {
		for _, node := range r.nodes {
			if strings.Contains(node.Log(), services.Password) {
				r.t.Error("a node logged a password")
			}
		}
	})
}

func (r *rig) signAdminUp() {
	admin := r.nodes[0].SignUp("/api/guest", object{"name": "Root"})
	r.admin = admin.Token
	scalar[bool](r, `UPDATE users SET admin = TRUE WHERE id = $1 RETURNING admin`, admin.ID)
	r.awaitWhole()
}

func nodeName(index int) string { return fmt.Sprint("node", index) }

func (r *rig) add(games string) *halltest.Process {
	name := nodeName(len(r.nodes))
	node := halltest.Start(r.t, append([]string{
		"serve", games, "--data", r.data + "&application_name=" + name, "--nats", r.nats.URL(), "--node-name", name, "--no-rate-limits",
	}, r.flags...)...)
	r.nodes = append(r.nodes, node)
	return node
}

// roster is what the admin API of a node says, or nil if it cannot.
func (r *rig) roster(via *halltest.Process) []wire.NodeStatus {
	var reply struct{ Nodes []wire.NodeStatus }
	_ = json.Unmarshal([]byte(via.HTTP("GET", "/api/admin/nodes?limit=200", r.admin, nil).Body), &reply)
	return reply.Nodes
}

// awaitWhole waits until every node serves, and the hall knows it.
func (r *rig) awaitWhole() {
	r.t.Helper()
	halltest.Eventually(r.t, "every node serves", func() bool {
		if slices.ContainsFunc(r.nodes, func(node *halltest.Process) bool { return health(node).Status != http.StatusOK }) {
			return false
		}
		roster := r.roster(r.nodes[0])
		return len(roster) == len(r.nodes) && !slices.ContainsFunc(roster, func(node wire.NodeStatus) bool { return !node.Serving })
	})
}

func health(node *halltest.Process) halltest.Response { return node.HTTP("GET", "/healthz", "", nil) }

// find returns the index of the first node of which something is true.
func (r *rig) find(holds func(wire.NodeStatus) bool) (index int) {
	r.t.Helper()
	halltest.Eventually(r.t, "the node is found", func() bool {
		index = slices.IndexFunc(r.roster(r.nodes[0]), holds)
		return index >= 0
	})
	return index
}

func (r *rig) holder() int { return r.find(func(node wire.NodeStatus) bool { return node.Hall }) }

func (r *rig) ownerOf(c *halltest.Client) int {
	return r.find(func(node wire.NodeStatus) bool {
		return slices.ContainsFunc(node.Rooms, func(room wire.NodeRoom) bool { return room.ID == c.Room.ID })
	})
}

// table starts a game of tally between new guests on two nodes.
func (r *rig) table(first, second int, options object) (ann, bo *halltest.Client) {
	r.t.Helper()
	ann, bo = r.nodes[first].Guest("Ann"), r.nodes[second].Guest("Bo")
	halltest.Seat(object{"game": "tally", "options": options}, ann, bo)
	return ann, bo
}

// tableOn makes tables until a node gets one.
func (r *rig) tableOn(owner, first, second int, options object) (ann, bo *halltest.Client) {
	r.t.Helper()
	for range 2 * len(r.nodes) {
		ann, bo = r.table(first, second, options)
		if r.ownerOf(ann) == owner {
			return ann, bo
		}
	}
	r.t.Fatal("games are not spread over the nodes")
	return nil, nil
}

// say answers as a client should: after an unknown outcome, the next whole view
// shows whether the ask is still open.
func say(t testing.TB, c *halltest.Client, word string) {
	t.Helper()
	for ask := c.Ask().ID; len(c.Asks) > 0 && c.Asks[0].ID == ask; {
		reply := c.Request("answer", object{"ask": ask, "value": word})
		if reply.Type == "ok" {
			return
		}
		if reply.Code != "unavailable" {
			t.Fatal(reply.Raw)
		}
		for c.Next("a whole view").View == nil {
		}
	}
}

func awaitWord(c *halltest.Client, word string) {
	c.Until("the word "+word, func() bool { return c.Public()["last"] == word })
}

func same[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// scalar is the one value of a query of the store.
func scalar[T any](r *rig, query string, args ...any) T {
	r.t.Helper()
	return services.Scalar[T](r.t, r.data, query, args...)
}

func (r *rig) isMember(index int) bool {
	time.Sleep(50 * time.Millisecond) // it is polled, and each look is a new connection
	return scalar[bool](r, `SELECT EXISTS (SELECT FROM nodes WHERE name = $1)`, nodeName(index))
}
