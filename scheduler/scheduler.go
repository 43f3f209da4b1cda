// Package scheduler runs games on room threads: one for each core, each serving
// many rooms from a mailbox and a timer heap. It keeps two rules. A room belongs
// to one thread, which never waits for a socket or a disk. And nothing leaves a
// room before the steps that came before it are committed.
package scheduler

import (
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
	CommitWindow  time.Duration `help:"Longest wait for more moves to share a commit. A quiet server does not wait."`
	Checkpoint    time.Duration `help:"How often a quiet server stores the time while a timer runs: the most that a crash gives back."`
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
	outbox     *outbox
	workers    workers
	replays    replays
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
	s := &Scheduler{config: config, clock: newClock(config.ClockMillis), workers: newWorkers()}
	s.replays.suspects, s.replays.begun = make(chan struct{}, 1), map[*Room]struct{}{}
	s.outage.Store(&outage{})
	s.ctx, s.stop = context.WithCancel(context.Background())
	s.outbox = startOutbox(s)
	for range config.Threads {
		s.threads = append(s.threads, startThread(s))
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
	s.forgiveReplays()
	s.outbox.close()
	s.background.Wait()
	for _, t := range s.threads {
		for g := range t.games {
			t.discard(g)
		}
	}
}

// Paused says whether play is waiting for the journal to take commits again.
func (s *Scheduler) Paused() bool { return s.clock.paused() }

func (s *Scheduler) gameConfig(yield func() bool) game.Config {
	return game.Config{
		Limits: s.config.Limits, BotPauseMillis: s.config.Timing.BotPause.Milliseconds(), Yield: yield,
		ForgiveBots: !s.config.Strict, ForgiveText: !s.config.Strict,
	}
}

type counters struct{ awake, steps, commits, failedCommits atomic.Int64 }

// Stats are figures for an operator. All but AwakeRooms only grow.
type Stats struct{ AwakeRooms, Steps, Commits, FailedCommits int64 }

// Stats returns the current figures.
func (s *Scheduler) Stats() Stats {
	return Stats{s.stats.awake.Load(), s.stats.steps.Load(), s.stats.commits.Load(), s.stats.failedCommits.Load()}
}
