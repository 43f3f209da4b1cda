package scheduler

import (
	"encoding/json"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
)

const never = game.Never

// Status is what the owner of a room may need to know of its game.
type Status struct {
	Ending // State is game.Playing until there is one
	// Rules is nil if the game was set aside.
	Rules *game.Rules
	// Controllers lists, for each seat in order, the seat whose holder plays it.
	Controllers []int
	// Turns lists the people who are asked.
	Turns []Turn
}

// Listener is told of a room's changes, in order with its frames and after its commits.
// It is called on the scheduler's goroutines, so it must not wait.
type Listener interface {
	// GameChanged is called when any part of the status may have changed. It must call
	// show, which sends the step's frames. That lets it order its own work around them,
	// since a player who sees a result may at once act on the game being over.
	GameChanged(status Status, show func())
	// GamePrinted gets a line that the rules gave to print.
	GamePrinted(line string)
}

// Room drives one game on a room thread: it gives the game its inputs, each at the
// right time, and passes its outputs to the committer. Its exported methods may be called
// from any goroutine and never wait; calls from one goroutine take effect in order.
type Room struct {
	scheduler *Scheduler
	thread    *thread
	id        string
	epoch     int64
	listener  Listener
	// slot belongs to the thread, and jobs to the workers.
	slot threadSlot
	jobs roomJobs

	// The rest belongs to the goroutine that runs the room's task.
	state  roomState
	people attendance
	stored storedState
	// vacations is nil until one of its people has had one.
	vacations *vacations
	// sequence keeps what leaves the room in order.
	sequence *sequence
	// deferred holds the tasks that wait for the room to be awake.
	deferred []task
	// forcedEnding is set if the game was abandoned or set aside.
	forcedEnding *Ending

	// at is the clock's reading when the current task arrived, sender the viewer who
	// asked for it, if any, and job its share of the workers, once it has run long.
	at     int64
	sender *Viewer
	job    *job

	// game is nil unless the room is awake or rewriting, and the rest goes with it.
	game *game.Game
	gameClock
	// position is the number of the game's entries.
	position   int
	lastActive int64
	botCopy    *keptCopy
	penalty    *pendingPenalty
	devices    *devices        // nil unless people share one
	calls      map[string]bool // the keys of the host calls under way
}

// storedState is what the store has of a game, besides its entries.
type storedState struct {
	// due is when the game must wake, if it sleeps.
	due int64
	// turns is nil while it is unknown.
	turns    []Turn
	attempts int
	ended    bool
	// dueLowered says that the game must wake sooner than the store says.
	dueLowered bool
}

func (s *Scheduler) newRoom(id string, seats int, users []string, listener Listener) *Room {
	r := &Room{
		scheduler: s, id: id, listener: listener, thread: s.threads[int(s.nextThread.Add(1))%len(s.threads)],
		slot: threadSlot{heapIndex: -1}, stored: storedState{due: never},
		people: attendance{scheduler: s, users: users, seats: make([]presence, seats), knownFreeze: s.clock.lastFreeze.Load()},
	}
	r.sequence = &sequence{room: r}
	return r
}

// Open makes the room for a game whose header the journal already has. Attach
// the viewers who should see its first step, then call Begin. users is as in Recovered.
func (s *Scheduler) Open(header game.Header, users []string, listener Listener) *Room {
	r := s.newRoom(header.ID, len(header.Seats), users, listener)
	r.state, r.stored.turns = stateNew, []Turn{}
	for i := range r.people.seats {
		r.people.seats[i].offlineAt = s.clock.now()
	}
	return r
}

// Begin runs the first step of a room from Open.
func (r *Room) Begin(rules *game.Rules, header game.Header) {
	r.post(func() {
		if r.state == stateNew {
			r.install(game.New(rules, header, r.scheduler.gameConfig(nil)), 0, 0)
		}
	})
}

// Recovered describes a game that an earlier process ran.
type Recovered struct {
	ID    string
	Seats int
	// Users holds the id of each seat's user, or "" for a bot. Long work is charged to them.
	Users []string
	// Due is the last Write.Due, and 0 for a game that has no entries.
	Due int64
	// Attempts counts the BeginReplay writes since the last EndReplay.
	Attempts int
	// Left lists the seats whose people have left for good, in that order.
	Left []int
	// Latecomers lists those who have taken bots' seats.
	Latecomers []Latecomer
	// Removed lists those of them whose people an operator took out.
	Removed []int
	// Epoch is that of the Claim, where there are several owners.
	Epoch int64
	// Over says that the store has an ending, which is final.
	Over bool
	// Runtime is the header's. A game of a newer one waits, untouched.
	Runtime int
	// Slept says that the game was closed after SleepsFor, so that its players have had no outage.
	Slept bool
}

// Adopt makes the room for a stored game. It sleeps until it is needed.
func (s *Scheduler) Adopt(stored Recovered, listener Listener) *Room {
	r := s.newRoom(stored.ID, stored.Seats, stored.Users, listener)
	r.state, r.epoch, r.people.left = stateAsleep, stored.Epoch, slices.Clone(stored.Left)
	r.people.latecomers = slices.Clone(stored.Latecomers)
	r.people.removed = slices.Clone(stored.Removed)
	r.stored = storedState{due: stored.Due, attempts: stored.Attempts, ended: stored.Over}
	restart := s.outageSince(s.clock.now())
	absence := presence{offlineAt: restart.until, outage: restart}
	if stored.Slept {
		absence = presence{offlineAt: restart.from - s.config.Timing.StandInAfter.Milliseconds()}
	}
	for i := range r.people.seats {
		r.people.seats[i] = absence
	}
	switch {
	case stored.Runtime > game.Runtime:
		r.state = stateNeedsUpgrade
	case stored.Over:
		r.stored.due = never
	case stored.Slept:
	case len(stored.Left) > 0: // that may not have been reported to the game yet
		r.stored.due = min(r.stored.due, s.clock.now())
	case r.stored.due <= s.clock.now()+game.StandInTimeoutMillis || r.stored.due == never && game.JudgesConduct(stored.Runtime):
		// Due may date from when everyone was there, so the game must wake to learn that they are not.
		r.stored.due = min(r.stored.due, restart.until+s.config.Timing.StandInAfter.Milliseconds())
	}
	r.stored.dueLowered = r.stored.due < stored.Due
	r.post(func() {}) // puts it in the timer heap
	return r
}

// Close drops the room from memory. With abandon, it also ends a game that
// is still running.
func (r *Room) Close(abandon bool) {
	r.post(func() {
		if abandon && r.state != stateClosed {
			r.forcedEnding = &Ending{State: Abandoned}
			r.commitForcedEnding()
		}
		r.becomeClosed()
	})
}

// Wake is room:wake from outside the rules. reply gets nil if they were waiting.
func (r *Room) Wake(name string, data json.RawMessage, reply func(error)) {
	r.postToGame(reply, func() { r.accept(game.Input{Kind: game.Wake, Name: name, Value: data}, reply) })
}

// Inspect calls look on the room's thread, with the game and the game time. It calls
// reply once all that look could see is committed.
func (r *Room) Inspect(look func(g *game.Game, now int64), reply func(error)) {
	r.postToGame(reply, func() {
		look(r.game, r.now())
		r.send(commitItem{reply: reply})
	})
}

func (r *Room) post(work func()) { r.thread.post(r, work) }

func (r *Room) postToGame(reply func(error), work func()) {
	r.post(func() { r.withGame(reply, work) })
}

func (r *Room) send(item commitItem) {
	item.sequence, item.write.Epoch = r.sequence, r.epoch
	r.scheduler.committer.send(item)
}
