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

// Listener hears of a room, in order with its frames and after its commits. It
// is called on the scheduler's goroutines, so it must not wait.
type Listener interface {
	// GameChanged is called when the ending, the rules, the controllers, Left or the stored
	// turns may have changed. It must call show,
	// which sends the step's frames, so that it can make the two one event: whoever
	// sees a result may at once act on the game being over.
	GameChanged(status Status, show func())
	// GamePrinted gets a line that the rules gave to print.
	GamePrinted(line string)
}

// Room is one game on a room thread. Its exported methods may be called from
// any goroutine and never wait; calls from one goroutine take effect in order.
type Room struct {
	scheduler *Scheduler
	thread    *thread
	id        string
	epoch     int64
	listener  Listener
	// users holds a user's id for each seat, or "" for a bot.
	users []string
	jobs  roomJobs

	// These belong to the thread. While the room is lent to a long step, its letters
	// wait in backlog.
	lent      bool
	backlog   []letter
	due       int64
	heapIndex int

	// The rest belongs to whoever serves the room: the thread, or that step.
	job *job
	// at is the clock's reading at which the work in hand arrived.
	at int64
	// sender is the viewer whose request is in hand, if one is.
	sender      *Viewer
	twin        *keptTwin
	knownFreeze *freeze
	game        *game.Game // nil while asleep
	// busy says that the game is being loaded or rewritten; work waits in deferred.
	busy     bool
	deferred []letter
	// gone says that the room was closed or set aside, and never loads again.
	gone  bool
	aside *Ending
	// over says that the store had an ending, and newer that this release cannot run the game.
	over, newer bool
	lane        *lane

	position int
	gameClock
	// storedDue is when a sleeping game must wake.
	storedDue int64
	// storedTurns is nil while it is unknown what the store has.
	storedTurns []Turn
	lastActive  int64
	attempts    int

	seats []presence
	// left lists the seats that were left, in order. The game has heard of leftTold of them.
	left     []int
	leftTold int
	viewers  []*Viewer
	doubt    *doubt
	calls    map[string]bool // the keys of the host calls that are out
}

func (s *Scheduler) newRoom(id string, seats int, users []string, listener Listener) *Room {
	r := &Room{
		scheduler: s, id: id, listener: listener, seats: make([]presence, seats), heapIndex: -1, storedDue: never,
		users: users, knownFreeze: s.clock.lastFreeze.Load(), thread: s.threads[int(s.nextThread.Add(1))%len(s.threads)],
	}
	r.lane = &lane{room: r}
	return r
}

// Open makes the room for a game whose header the journal already has. Attach
// the viewers who should see its first step, then call Begin. users is as in Recovered.
func (s *Scheduler) Open(header game.Header, users []string, listener Listener) *Room {
	r := s.newRoom(header.ID, len(header.Seats), users, listener)
	r.busy, r.storedTurns = true, []Turn{}
	for i := range r.seats {
		r.seats[i].offlineAt = s.clock.now()
	}
	return r
}

// Begin runs the first step of a room from Open.
func (r *Room) Begin(rules *game.Rules, header game.Header) {
	r.post(func() {
		if !r.gone {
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
	// Epoch is that of the Claim, where there are several owners.
	Epoch int64
	// Over says that the store has an ending, which is final.
	Over bool
	// Runtime is the header's. A game of a newer one waits, untouched.
	Runtime int
}

// Adopt makes the room for a stored game. It sleeps until it is needed.
func (s *Scheduler) Adopt(stored Recovered, listener Listener) *Room {
	r := s.newRoom(stored.ID, stored.Seats, stored.Users, listener)
	r.storedDue, r.attempts, r.epoch = stored.Due, stored.Attempts, stored.Epoch
	r.over, r.newer, r.left = stored.Over, stored.Runtime > game.Runtime, slices.Clone(stored.Left)
	restart := s.outageSince(s.clock.now())
	for i := range r.seats {
		r.seats[i] = presence{offlineAt: restart.until, outage: restart}
	}
	switch {
	case r.over || r.newer:
		r.storedDue = never
	case len(stored.Left) > 0: // the game may not have heard of it yet
		r.storedDue = min(r.storedDue, s.clock.now())
	case r.storedDue <= s.clock.now()+game.StandInTimeoutMillis || r.storedDue == never && stored.Runtime != 1:
		// Due may date from when everyone was there, and the game has yet to hear that they are not.
		r.storedDue = min(r.storedDue, restart.until+s.config.Timing.StandInAfter.Milliseconds())
	}
	r.post(func() {}) // puts it in the timer heap
	return r
}

// Close drops the room from memory. With abandon, it also ends a game that
// is still running.
func (r *Room) Close(abandon bool) {
	r.post(func() {
		if abandon && !r.gone {
			r.aside = &Ending{State: Abandoned}
			r.commitAside()
		}
		r.gone, r.viewers = true, nil
		r.setGame(nil)
		r.resume()
	})
}

// Wake is room:wake from outside the rules. reply gets nil if they were waiting.
func (r *Room) Wake(name string, data json.RawMessage, reply func(error)) {
	r.postToGame(reply, func() { r.accept(game.Input{Kind: game.Wake, Name: name, Value: data}, reply) })
}

// Inspect lends the game and the game time to look, on the room's thread, and
// then calls reply, once all that look could see is committed.
func (r *Room) Inspect(look func(g *game.Game, now int64), reply func(error)) {
	r.postToGame(reply, func() {
		look(r.game, r.now())
		r.send(parcel{reply: reply})
	})
}

func (r *Room) post(work func()) { r.thread.post(r, work) }

func (r *Room) postToGame(reply func(error), work func()) {
	r.post(func() { r.withGame(reply, work) })
}

// withGame does work once the game is in memory. If it never will be, reply is
// told, unless it is nil.
func (r *Room) withGame(reply func(error), work func()) {
	switch {
	case r.gone:
		r.send(parcel{reply: reply, verdict: game.ErrStale})
	case r.newer:
		r.send(parcel{reply: reply, verdict: ErrNewerRuntime})
	case r.game != nil && !r.busy:
		work()
	default:
		r.deferred = append(r.deferred, letter{work: func() { r.withGame(reply, work) }, at: r.at})
		r.load()
	}
}

// resume does the work that waited while the room was busy.
func (r *Room) resume() {
	deferred := r.deferred
	r.busy, r.deferred = false, nil
	for _, l := range deferred {
		r.at = l.at
		l.work()
	}
}

func (r *Room) send(p parcel) {
	p.lane, p.write.Epoch = r.lane, r.epoch
	r.scheduler.outbox.send(p)
}

func (r *Room) setGame(g *game.Game) {
	if r.game != nil {
		r.thread.discard(r.game)
		r.scheduler.twins.forget(r.twin)
		r.scheduler.stats.awake.Add(-1)
	}
	r.game, r.twin, r.calls, r.doubt = g, nil, nil, nil
	if g != nil {
		g.SetYield(r.yield)
		r.thread.keep(g, r)
		r.scheduler.stats.awake.Add(1)
	}
}
