// Package scheduler runs games on room threads: one for each core, each serving
// many rooms from a mailbox and a timer heap. It keeps two rules. A room belongs
// to one thread, which never waits for a socket or a disk. And nothing leaves a
// room before the steps that came before it are committed.
package scheduler

import (
	"cmp"
	"context"
	"encoding/json"
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

// Timing holds the waits that an operator may set.
type Timing struct {
	BotPause      time.Duration `help:"About how long a bot seems to think."`
	RecoveryGrace time.Duration `help:"Time that players get to come back after an outage, and then the least that an open ask has left."`
	StandInAfter  time.Duration `help:"Time offline after which a bot answers a player's timed asks."`
	SleepAfter    time.Duration `help:"Idle time after which a game with nobody connected leaves memory, unless a timer would soon bring it back."`
	CommitWindow  time.Duration `help:"Longest wait for more moves to share a commit; long timers may wait four times that. A quiet server does not wait."`
	Checkpoint    time.Duration `help:"How often a quiet server stores the time while a timer runs: the most that a crash gives back."`
	Heartbeat     time.Duration `help:"How often the server checks whether it has been frozen, as a virtual machine can be. 0 turns that off."`
	CallTimeout   time.Duration `help:"Time that a host function gets for room:call."`
}

// DefaultTiming suits games between people.
func DefaultTiming() Timing {
	return Timing{
		BotPause:      800 * time.Millisecond,
		RecoveryGrace: 15 * time.Second,
		StandInAfter:  90 * time.Second,
		SleepAfter:    10 * time.Second,
		CommitWindow:  10 * time.Millisecond,
		Checkpoint:    4 * time.Second,
		Heartbeat:     250 * time.Millisecond,
		CallTimeout:   10 * time.Second,
	}
}

const waitForEachWrite = 200 * time.Microsecond

// AwaitMoreWrites follows a commit of so many writes. A commit costs as much as
// several moves, so after a busy one the next waits a little, and takes in more.
func (t Timing) AwaitMoreWrites(writes int) {
	const busyWrites = 4
	if writes >= busyWrites {
		time.Sleep(min(t.CommitWindow, time.Duration(writes)*waitForEachWrite))
	}
}

// Config sets up a Scheduler.
type Config struct {
	Journal Journal
	Logger  *slog.Logger
	Limits  game.Limits
	Timing  Timing
	// Strict lets a bot's error or a cut string fail its game, as a designer would want.
	Strict bool
	// Threads is the number of room threads; 0 means one for each core.
	Threads int
	// WorkerCores is how many cores long work may use; 0 means half of them.
	WorkerCores int
	// ClockMillis is the last reading that was given to Journal.Commit.
	ClockMillis int64
	// Call serves room:call, on a goroutine of its own.
	Call func(ctx context.Context, gameID string, call game.Call) (json.RawMessage, error)
}

// Scheduler owns the room threads and the goroutine that commits for them.
type Scheduler struct {
	config     Config
	clock      *clock
	threads    []*thread
	nextThread atomic.Uint32
	committer  *committer
	workers    *workers
	copies     copyCache
	throttle   throttle
	crashGuard crashGuard
	// outage is the last time in which players who were offline could not come back.
	outage atomic.Pointer[outage]
	stats  counters

	// background counts loads, thoughts and host calls, which stop when ctx does.
	background sync.WaitGroup
	longSteps  sync.WaitGroup
	ctx        context.Context
	stop       context.CancelFunc
}

// New starts the room threads.
func New(config Config) *Scheduler {
	if config.Threads == 0 {
		config.Threads = runtime.GOMAXPROCS(0)
	}
	cores := cmp.Or(config.WorkerCores, max(1, runtime.GOMAXPROCS(0)/2))
	s := &Scheduler{
		config: config, clock: newClock(config.ClockMillis, config.Timing.Heartbeat), workers: newWorkers(cores),
		copies:   copyCache{maxBytes: cores * copyBytesPerCore, byUser: map[string]*userCopies{}},
		throttle: throttle{restedAt: map[string]time.Time{}},
	}
	s.crashGuard = crashGuard{scheduler: s, suspect: make(chan struct{}, 1), counted: map[*Room]struct{}{}}
	s.outage.Store(&outage{})
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.committer = startCommitter(s)
	for range config.Threads {
		s.threads = append(s.threads, startThread(s))
	}
	if config.Timing.Heartbeat > 0 {
		s.background.Go(s.watchForFreezes)
	}
	return s
}

// Close stops all rooms, and commits and releases what they had already done.
func (s *Scheduler) Close() {
	s.stop()
	for _, t := range s.threads {
		<-t.stopped
	}
	s.longSteps.Wait()
	s.crashGuard.uncountAll()
	s.committer.close()
	s.background.Wait()
	for _, t := range s.threads {
		for g := range t.games {
			t.closeGame(g)
		}
	}
}

// Paused says whether play is waiting for the journal to take commits again.
func (s *Scheduler) Paused() bool { return s.clock.paused() }

func (s *Scheduler) gameConfig(yield func() bool) game.Config {
	return game.Config{
		Limits: s.config.Limits, BotPauseMillis: s.config.Timing.BotPause.Milliseconds(), Yield: yield,
		ForgiveBots: !s.config.Strict, ForgiveText: !s.config.Strict, ForgiveInputs: !s.config.Strict,
	}
}

type counters struct{ awake, steps, commits, failedCommits, delayedRequests atomic.Int64 }

// Stats are figures for an operator.
type Stats struct {
	// These say what there is now.
	AwakeRooms, ThinkingBots, WaitingBots, BotCopyBytes int64
	// These only grow.
	Steps, Commits, FailedCommits, DelayedRequests int64
}

// Stats returns the current figures.
func (s *Scheduler) Stats() Stats {
	thinking, waiting := s.workers.thoughts()
	return Stats{
		AwakeRooms: s.stats.awake.Load(), ThinkingBots: int64(thinking), WaitingBots: int64(waiting), BotCopyBytes: int64(s.copies.size()),
		Steps: s.stats.steps.Load(), Commits: s.stats.commits.Load(), FailedCommits: s.stats.failedCommits.Load(),
		DelayedRequests: s.stats.delayedRequests.Load(),
	}
}
