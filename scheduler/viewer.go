package scheduler

import (
	"encoding/json"
	"sync"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

// Sink takes a viewer's frames. Send must not wait, and must not change the
// frame, which other viewers may share.
type Sink interface{ Send(frame []byte) }

// maxInFlight is how many of a viewer's messages may be unanswered. With the
// limit on their size, it bounds mailboxes and the committer in bytes.
const maxInFlight = 64

var (
	errTooManyInFlight = &game.Refusal{Code: game.CodeRateLimited, Message: "too many of your messages are still unanswered"}
	errNoSeat          = &game.Refusal{Code: "forbidden", Message: "you are watching, and have no seat"}
	// ErrNewerRuntime answers whoever comes to a game that this release cannot run.
	ErrNewerRuntime = &game.Refusal{Code: "unavailable", Message: "this game is paused until the server is upgraded; nothing of it is lost"}
	// NewerRuntimeNotice says so to a viewer.
	NewerRuntimeNotice, _ = json.Marshal(map[string]string{"type": "notice", "level": "warning", "text": ErrNewerRuntime.Message})
	// ErrNoChannel is the same for an unknown channel and a forbidden one.
	ErrNoChannel = &game.Refusal{Code: "forbidden", Message: "you cannot write to that channel"}
)

// Viewer is one connection's place at a game. Each reply is called once, in
// order with the frames, and must not wait.
type Viewer struct {
	room *Room
	seat int
	// shown is the seat whose frames it gets: its own, unless its device is shared. It belongs to the room.
	shown int
	// claimed says that someone at the device has asked for that seat.
	claimed  bool
	remote   Remote // nil unless the sink is one
	inFlight atomic.Int32

	// delayed holds the requests that wait for the throttle. It belongs to the room.
	delayed []request

	mutex sync.Mutex
	sink  Sink // nil once detached
}

// request is work for a viewer, which must pass reply on.
type request struct {
	work  func(reply func(error))
	reply func(error)
}

// Attach sends sink the whole view of a seat, or of game.Watcher, and from then
// on each step that changes it.
func (r *Room) Attach(seat int, sink Sink) *Viewer {
	v := &Viewer{room: r, seat: seat, shown: seat, sink: sink}
	v.remote, _ = sink.(Remote)
	r.scheduler.workers.countViewer(&r.jobs, +1)
	r.post(func() {
		if r.state == stateNeedsUpgrade {
			v.send(NewerRuntimeNotice)
		}
		if r.state == stateNeedsUpgrade || r.state == stateClosed {
			return
		}
		r.people.add(v, r.at)
		switch r.state {
		case stateAwake:
			r.sendViews([]*Viewer{v}, nil)
			r.reportPresence()
		case stateRewriting: // whose end credits outages
			r.send(commitItem{frames: r.views([]*Viewer{v})})
		default:
			r.load() // which ends with a view for everyone
		}
	})
	return v
}

// Detach ends the viewer. Its sink gets no frame after this returns.
func (v *Viewer) Detach() { v.detach(func(*presence) {}) }

// Cut is Detach for a connection that was lost through the server's fault, at the given
// time before now. Its player is not charged that time if they are back within the grace.
func (v *Viewer) Cut(ago time.Duration) {
	v.detach(func(p *presence) {
		p.outage = v.room.scheduler.outageSince(v.room.at - ago.Milliseconds())
		p.offlineAt = p.outage.until
	})
}

// detach calls vacated if that leaves a seat with no viewer.
func (v *Viewer) detach(vacated func(*presence)) {
	v.mutex.Lock()
	attached := v.sink != nil
	v.sink = nil
	v.mutex.Unlock()
	if !attached {
		return
	}
	r := v.room
	r.scheduler.workers.countViewer(&r.jobs, -1)
	r.post(func() {
		for _, dropped := range v.delayed {
			r.send(commitItem{reply: dropped.reply, err: errTooManyInFlight})
		}
		v.delayed = nil
		if !r.people.remove(v, r.at) {
			return
		}
		r.lastActive = r.at
		if v.seat != game.Watcher && r.people.seats[v.seat-1].isOffline() {
			vacated(&r.people.seats[v.seat-1])
		}
		r.reportPresence()
	})
}

func (v *Viewer) send(frame []byte) {
	v.mutex.Lock()
	defer v.mutex.Unlock()
	if v.sink != nil {
		v.sink.Send(frame)
	}
}

// request runs work on the room's thread, with a reply that it must pass on.
func (v *Viewer) request(reply func(error), work func(reply func(error))) {
	if v.room.scheduler.Paused() {
		reply(ErrUnavailable)
		return
	}
	if v.inFlight.Add(1) > maxInFlight {
		v.inFlight.Add(-1)
		reply(errTooManyInFlight)
		return
	}
	counted := func(err error) {
		v.inFlight.Add(-1)
		reply(err)
	}
	r := v.room
	r.thread.postMove(r, func() { r.withGame(counted, func() { v.admit(request{work, counted}) }) })
}

// admit runs a request, unless the throttle delays it or one before it.
func (v *Viewer) admit(req request) {
	s := v.room.scheduler
	if len(v.delayed) == 0 && s.throttle.delay(v.room.people.userAt(v.seat)) <= 0 {
		v.run(req)
		return
	}
	s.stats.delayedRequests.Add(1)
	v.delayed = append(v.delayed, req)
	if len(v.delayed) == 1 {
		v.runDelayed()
	}
}

// runDelayed runs the delayed requests in order, each as a task of its own.
func (v *Viewer) runDelayed() {
	r := v.room
	if len(v.delayed) == 0 {
		return
	}
	if delay := r.scheduler.throttle.delay(r.people.userAt(v.seat)); delay > 0 {
		time.AfterFunc(delay, func() { r.post(v.runDelayed) })
		return
	}
	req := v.delayed[0]
	v.delayed = v.delayed[1:]
	r.withGame(req.reply, func() { v.run(req) })
	if len(v.delayed) > 0 {
		r.post(v.runDelayed)
	}
}

func (v *Viewer) run(req request) {
	v.room.sender = v
	req.work(req.reply)
	v.room.sender = nil
}

// Answer replies to an ask with a value, or with pass by passing.
func (v *Viewer) Answer(askID string, value json.RawMessage, pass bool, reply func(error)) {
	v.request(reply, func(reply func(error)) {
		r := v.room
		now := r.catchUp()
		ask, open := r.game.FindAsk(v.shown, askID)
		if !open {
			r.send(commitItem{reply: reply, err: game.ErrStale})
			return
		}
		in := game.Input{Kind: game.Answer, At: now, Seat: ask.Seat, ID: ask.ID, Value: value}
		if pass {
			in.Kind = game.Pass
		}
		r.step(in, reply)
	})
}

// Act sends an action for the viewer's own seat. Whoever controls another seat cannot
// act for it, or they could make a rival resign.
func (v *Viewer) Act(name string, value json.RawMessage, reply func(error)) {
	v.submit(game.Input{Kind: game.Act, Name: name, Value: value}, reply)
}

// Undo takes back the viewer's latest answer.
func (v *Viewer) Undo(reply func(error)) { v.submit(game.Input{Kind: game.Undo}, reply) }

func (v *Viewer) submit(in game.Input, reply func(error)) {
	v.request(reply, func(reply func(error)) {
		r := v.room
		in.Seat = v.shown
		if in.Seat == game.Watcher {
			r.send(commitItem{reply: reply, err: errNoSeat})
			return
		}
		r.accept(in, reply)
	})
}
