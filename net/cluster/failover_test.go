package cluster_test

import (
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/internal/halltest"
)

func signal(t testing.TB, pid int, which syscall.Signal) {
	t.Helper()
	if err := syscall.Kill(pid, which); err != nil {
		t.Fatal(err)
	}
}

// freeze returns once all of a child's threads have stopped, which on a busy
// machine is long enough after the signal for it to commit a move.
func freeze(t testing.TB, pid int) {
	t.Helper()
	signal(t, pid, syscall.SIGSTOP)
	var status syscall.WaitStatus
	if _, err := syscall.Wait4(pid, &status, syscall.WUNTRACED, nil); err != nil || !status.Stopped() {
		t.Fatal("it did not stop: ", status, err)
	}
}

func TestADeadNodesGamesGoOnWithNobodyThereAndOnTheirOwnRules(t *testing.T) {
	t.Parallel()
	r := startCluster(t, 1, shortLease, "--recovery-grace=0s")
	ann, bo := r.table(0, 0, object{"moves": 3, "seconds": 2})
	gameID := ann.Room.GameID
	other := r.add(halltest.Games(t, map[string]string{"tally/game.lua": strings.ReplaceAll(tally, "silence", "newer")}))
	r.nodes[0].Kill()
	halltest.Eventually(t, "its timers have ended the game", func() bool {
		return scalar[string](r, `SELECT state FROM games WHERE id = $1`, gameID) == "finished"
	})
	back := other.Resume(bo.User)
	same(t, "the default of the rules that it began on", back.Public()["last"], "silence")
	back.AwaitState("finished")
}

func TestDrainingTheHolderCostsOthersNoReconnect(t *testing.T) {
	t.Parallel()
	r := startCluster(t, 3, longLease) // so that no takeover can stand in for a handover
	holder := r.holder()
	second, third := (holder+1)%3, (holder+2)%3
	ann, bo := r.tableOn(holder, holder, second, nil)
	ann.Answer("before")
	queued, follower, waiting := r.nodes[second].Guest("Queued"), r.nodes[third].Guest("Follower"), r.nodes[third].Guest("Waiting")
	queued.OK("queue", object{"game": "tally"})
	follower.OK("rooms", object{"live": true})
	roomID := waiting.OK("create", object{"game": "tally"})["room_id"].(string)
	awaitWord(bo, "before")

	r.nodes[holder].Stop()
	same(t, "the close code", ann.AwaitClose(), websocket.CloseServiceRestart)
	ann = r.nodes[third].Resume(ann.User)
	say(t, bo, "after")
	awaitWord(ann, "after")

	late := r.nodes[second].Guest("Late")
	late.OK("join", object{"room_id": roomID})
	waiting.Until("a second seat", func() bool { return len(waiting.Room.Seats) == 2 })
	follower.Until("the news", func() bool { return strings.Contains(follower.Transcript(), late.ID) })
	late.OK("queue", object{"game": "tally"})
	queued.AwaitState("playing")
	same(t, "welcomes", strings.Count(bo.Transcript(), `"welcome"`), 1)
}

func TestAFrozenNodeLosesItsGamesAndItsPlayersAndJoinsAgain(t *testing.T) {
	t.Parallel()
	r := startCluster(t, 2, shortLease)
	frozen := r.holder()
	ann, bo := r.tableOn(frozen, frozen, 1-frozen, nil)
	ask := ann.Ask().ID
	freeze(t, r.nodes[frozen].PID())
	if _, err := ann.Post("answer", object{"ask": ask, "value": "too late"}); err != nil {
		t.Fatal(err)
	}
	halltest.Eventually(t, "it is evicted", func() bool { return !r.isMember(frozen) })
	back := r.nodes[1-frozen].Resume(ann.User)
	same(t, "the ask", back.Ask().ID, ask)
	say(t, back, "in time")
	signal(t, r.nodes[frozen].PID(), syscall.SIGCONT)
	ann.AwaitClose()
	same(t, "the frozen node told of its move", strings.Contains(ann.Transcript(), "too late"), false)
	r.awaitWhole()
	bo = r.nodes[frozen].Resume(bo.User)
	same(t, "the word", bo.Public()["last"], "in time")
	say(t, bo, "onward")
	awaitWord(back, "onward")
}

func TestPlayPausesWhileAServiceIsAway(t *testing.T) {
	t.Parallel()
	r := startCluster(t, 2, longLease, "--recovery-grace=0s")
	for _, service := range []struct {
		name        string
		stop, start func()
	}{{"NATS", r.nats.Kill, r.nats.Start}, {"PostgreSQL", r.postgres.Crash, r.postgres.Start}} {
		ann, bo := r.table(0, 1, object{"seconds": 600})
		service.stop()
		for _, node := range r.nodes {
			halltest.Eventually(t, "healthz names "+service.name, func() bool {
				reply := health(node)
				return reply.Status == http.StatusServiceUnavailable && strings.Contains(reply.Body, service.name)
			})
			halltest.Eventually(t, "the clock has stopped", func() bool {
				return strings.Count(node.Log(), "cannot store moves") > strings.Count(node.Log(), "play resumes")
			})
		}
		ann.Refused("unavailable", "answer", object{"ask": ann.Ask().ID, "value": "lost"})
		same(t, "the room list", r.nodes[0].HTTP("GET", "/api/rooms", "", nil).Status, http.StatusServiceUnavailable)
		service.start()
		for ann.Next("a whole view").View == nil {
		}
		say(t, ann, "resumed")
		awaitWord(bo, "resumed")
		r.awaitWhole()
	}
	same(t, "the claims", scalar[int](r, `SELECT max(epoch) FROM games`), 1)
}

func TestALongOutageUsesNoGameTime(t *testing.T) {
	t.Parallel()
	r := startCluster(t, 2, shortLease, "--recovery-grace=0s")
	began := time.Now()
	ann, bo := r.table(0, 1, object{"seconds": 600})
	r.nats.Kill()
	same(t, "the close code once the lease has lapsed", ann.AwaitClose(), websocket.CloseServiceRestart)
	bo.AwaitClose()
	halltest.Eventually(t, "both clocks have stopped", func() bool {
		return strings.Contains(r.nodes[0].Log(), "cannot store moves") && strings.Contains(r.nodes[1].Log(), "cannot store moves")
	})
	const outage = 2 * time.Second
	time.Sleep(outage)
	r.nats.Start()
	r.awaitWhole()
	used := 600*time.Second - time.Duration(*r.nodes[1].Resume(ann.User).Ask().RemainingMS)*time.Millisecond
	if possible := time.Since(began) - outage; used > possible {
		t.Errorf("the ask has lost %v, but play was possible for %v at most", used, possible)
	}
}

func TestAPlayerWhoIsBackAtOnceIsNotChargedForTheirDeadNode(t *testing.T) {
	t.Parallel()
	r := startCluster(t, 2, longLease, "--recovery-grace=10m") // a grace that shows whether it was given
	stays := r.holder()
	ann, _ := r.tableOn(stays, 1-stays, stays, object{"seconds": 300})
	ann.Ask()
	r.nodes[1-stays].Kill()
	ann = r.nodes[stays].Resume(ann.User)
	same(t, "she has the grace", *ann.Ask().RemainingMS > 300_000, true)
	say(t, ann, "in time")
}
