package scheduler

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
)

// slicer runs jobs on one core, and notes whose each slice is.
type slicer struct {
	*fixture
	mutex sync.Mutex
	order []string
}

func (s *slicer) start(room *roomJobs, user string, kind jobKind, length int) {
	j := s.newJob(room, user, kind)
	go func() {
		for range length {
			j.yield()
			s.mutex.Lock()
			s.order = append(s.order, user)
			s.mutex.Unlock()
		}
		j.end()
	}()
	synctest.Wait()
}

// orderOfSlices queues all that start makes, and then lets it run. Users are one letter long.
func orderOfSlices(t *testing.T, start func(s *slicer)) (order string) {
	inBubble(t, func(f *fixture) {
		s := &slicer{fixture: f}
		release := f.holdWorkers()
		start(s)
		release()
		synctest.Wait()
		order = strings.Join(s.order, "")
	})
	return order
}

func seenRoom() *roomJobs { return &roomJobs{viewers: 1} }

func TestAUserWithManyRoomsGetsOneShare(t *testing.T) {
	for _, kind := range []jobKind{plainJob, thoughtJob} {
		order := orderOfSlices(t, func(s *slicer) {
			for range 50 {
				s.start(seenRoom(), "a", kind, 20)
			}
			s.start(seenRoom(), "b", kind, 5)
		})
		if !strings.HasPrefix(order, "ababababab") {
			t.Errorf("jobs of kind %d ran as %.40s", kind, order)
		}
	}
}

func TestThoseWhoLookGoFirstAndTheRestDoNotStarve(t *testing.T) {
	order := orderOfSlices(t, func(s *slicer) {
		s.start(&roomJobs{}, "u", thoughtJob, 5)
		s.start(seenRoom(), "s", standInJob, 5)
		s.start(seenRoom(), "l", thoughtJob, 16)
	})
	if !strings.HasPrefix(order, "lllllllulllllllsll") {
		t.Error("they ran as", order)
	}
}

func TestWorkFollowsWhereItsUserLooks(t *testing.T) {
	order := orderOfSlices(t, func(s *slicer) {
		left, joined := seenRoom(), &roomJobs{}
		for _, user := range []string{"x", "y", "z"} {
			s.start(&roomJobs{}, user, thoughtJob, 20)
		}
		s.start(seenRoom(), "a", thoughtJob, 1)
		s.start(left, "a", thoughtJob, 20)
		s.start(joined, "b", thoughtJob, 3)
		s.workers.countViewer(left, -1)
		s.workers.countViewer(joined, +1)
	})
	if !strings.HasPrefix(order, "abbbxy") {
		t.Error("they ran as", order)
	}
}

func TestShortReplaysCostTheirSenderTurns(t *testing.T) {
	order := orderOfSlices(t, func(s *slicer) {
		s.start(seenRoom(), "a", thoughtJob, 2)
		s.start(seenRoom(), "b", thoughtJob, 6)
		for range 30 {
			s.workers.charge("a", vm.SliceInstructions/10)
		}
	})
	if order != "bbbababb" {
		t.Error("they ran as", order)
	}
}

// hoarding has a bot that keeps about a megabyte.
const hoarding = `
	local kept
	local function think() kept = ("x"):rep(1e6) return 1 end
	for turn = 1, 9 do
		room.players[2]:ask({ name = "n", choices = { 1 }, bot = think, timeout = false })
		room.public.turn = turn
		room.players[1]:ask({ name = "n", choices = { 1 }, timeout = false })
	end`

func TestFewBotsThinkAtOnceAlsoAfterARestart(t *testing.T) {
	inBubble(t, func(f *fixture) {
		rules := rulesOf(t, hoarding)
		var tables []*table
		for i := range 30 {
			tables = append(tables, f.openFor(rules, fmt.Sprint("user", i), ""))
		}
		f.pass(0)
		f.crash(0)
		for _, tb := range tables {
			tb.adopt()
			tb.seats[0] = tb.sit(1)
		}
		f.pass(0)
		release := f.holdWorkers()
		f.pass(2 * time.Second)
		if stats := f.Stats(); stats.ThinkingBots != foregroundThoughts || stats.WaitingBots != 30-foregroundThoughts {
			t.Errorf("%+v", stats)
		}
		release()
		for _, tb := range tables {
			tb.seats[0].expect("turn", 1.0)
		}
	})
}

func TestBotCopiesAreBoundedAndTheLargestUserGivesWay(t *testing.T) {
	inBubble(t, func(f *fixture) {
		f.copies.maxBytes = 5 << 20
		rules := rulesOf(t, hoarding)
		tables := []*table{f.openFor(rules, "modest", "")}
		f.pass(2 * time.Second)
		for range 10 {
			tables = append(tables, f.openFor(rules, "greedy", ""))
		}
		f.pass(2 * time.Second)
		if bytes := f.Stats().BotCopyBytes; bytes < 4e6 || bytes > 5<<20 || f.copies.byUser["modest"] == nil {
			t.Errorf("copies hold %d bytes, for %v", bytes, f.copies.byUser)
		}
		for _, tb := range tables { // most of whose copies are made anew
			tb.seats[0].answer("1")
			f.pass(2 * time.Second)
			tb.seats[0].expect("turn", 2.0)
			tb.Close(false)
		}
		f.pass(0)
		if bytes := f.Stats().BotCopyBytes; bytes != 0 {
			t.Errorf("%d bytes outlast their games", bytes)
		}
	})
}

func TestLoopedUndosGetAQuarterOfACoreAndDelayNobodyElse(t *testing.T) {
	for _, work := range []int{30_000, 300_000} { // under a slice, and over
		inBubble(t, func(f *fixture) {
			rules := rulesOf(t, fmt.Sprintf(`for _ = 1, %d do end
				while true do room.players[1]:ask({ name = "n", choices = { 1 }, undo = true, timeout = false }) end`, work))
			loopers := []*screen{f.openFor(rules, "looper").seats[0], f.openFor(rules, "looper").seats[0]}
			bystander := f.openFor(rules, "other").seats[0]
			undo := func(s *screen) {
				reply := make(chan error)
				s.answer("1")
				s.Undo(func(err error) { reply <- err })
				if err := <-reply; err != nil {
					t.Fatal(err)
				}
			}
			began, undos := time.Now(), 9_000_000/work
			for i := range undos {
				undo(loopers[i%2])
			}
			if took, replayed := time.Since(began), time.Duration(undos*work)*instructionTime; took < 3*replayed {
				t.Errorf("%v of replays were let through in %v", replayed, took)
			}
			began = time.Now()
			undo(bystander)
			bystander.answer("1")
			if waited := time.Since(began); waited > 0 {
				t.Errorf("one undo of another user waited for %v", waited)
			}
		})
	}
}

func TestDelayedRequestsStayInOrderAndAreAllAnswered(t *testing.T) {
	inBubble(t, func(f *fixture) {
		player := f.openFor(rulesOf(t, counting), "looper").seats[0]
		id := player.ask().ID
		f.throttle.charge("looper", 1e7)
		first, second := player.post(id, "1"), player.post(id, "2")
		if got := []error{<-first, <-second}; !slices.Equal(got, []error{nil, game.ErrStale}) {
			t.Error(got)
		}
		f.throttle.charge("looper", 1e7)
		dropped := player.post(player.ask().ID, "1")
		player.Detach()
		if err := <-dropped; !errors.Is(err, errTooManyInFlight) || f.Stats().DelayedRequests != 3 {
			t.Errorf("%v, with %+v", err, f.Stats())
		}
	})
}

func TestAnOldBotsPanicSparesAReloadedGame(t *testing.T) {
	inBubble(t, func(f *fixture) {
		tb := f.open(rulesOf(t, counting), 1, 0)
		var old *game.Game
		tb.Inspect(func(g *game.Game, _ int64) { old = g }, func(error) {})
		panics := func() { tb.post(func() { tb.onThought(old, nil, nil, errors.New("panic")) }) }
		release := f.holdWorkers()
		tb.Rewrite(func(stored Stored, _ game.Config) (Rewritten, error) {
			return Rewritten{Rules: stored.Rules, Record: stored.Record}, nil
		}, func(error) {})
		panics() // during the reload
		f.pass(0)
		release()
		f.pass(0)
		panics()
		if state := tb.state(); state != game.Playing {
			t.Fatal("it is", state)
		}
		tb.seats[0].answer("1")
	})
}

func TestLoopedInputsThatBreakTheRulesAreThrottledToo(t *testing.T) {
	inBubble(t, func(f *fixture) {
		const work, inputs = 30_000, 100
		looper := f.openFor(rulesOf(t, fmt.Sprintf(`for _ = 1, %d do end
			assert(room.players[1]:ask({ name = "n", choices = { 1, 2 }, timeout = false }) == 2)`, work)), "looper").seats[0]
		began := time.Now()
		for range inputs {
			if err := <-looper.post(looper.ask().ID, "1"); err == nil {
				t.Fatal("the answer was taken")
			}
		}
		if took, replayed := time.Since(began), inputs*work*instructionTime; took < 3*replayed {
			t.Errorf("%v of replays were let through in %v", replayed, took)
		}
	})
}
