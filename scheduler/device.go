package scheduler

import (
	"bytes"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// A game's time stands still while a seat with a timed ask waits for its device. With
// nobody elsewhere to keep waiting, that may last all day.
const (
	passingMillis      = 2 * 60_000
	passingAloneMillis = 24 * 3600_000
)

var errNotOnDevice = &game.Refusal{Code: game.CodeInvalid, Message: "that seat is not played on this device"}

// devices is the part of a room whose game has people who share one. The viewer of
// the seat that they share it with is shown one of their seats at a time.
type devices struct {
	room *Room
	// seats lists those of each shared device by the first, whose user is connected.
	seats map[int][]int
	// alone says that one device has all the people.
	alone bool
	// told is the last wire.Device that each viewer was sent.
	told map[*Viewer][]byte
	// asked are the devices' turns as of the last step. Each change renews heldUntil, a reading of the clock.
	asked     []game.Turn
	heldUntil int64
	holding   bool
}

// newDevices gives nil for a game in which nobody shares one.
func newDevices(r *Room) *devices {
	players := r.game.Header().Seats
	if !slices.ContainsFunc(players, func(p game.Seat) bool { return p.Shares != 0 }) {
		return nil
	}
	d, connected := &devices{room: r, seats: map[int][]int{}, told: map[*Viewer][]byte{}}, 0
	for i, p := range players {
		switch {
		case p.Shares != 0 && d.seats[p.Shares] == nil:
			d.seats[p.Shares] = []int{p.Shares, i + 1}
		case p.Shares != 0:
			d.seats[p.Shares] = append(d.seats[p.Shares], i+1)
		case !p.Bot:
			connected++
		}
	}
	d.alone = connected == 1
	return d
}

// sharePresence makes the people at a device come and go with its connection.
func (d *devices) sharePresence() {
	all := d.room.people.seats
	for own, seats := range d.seats {
		for _, seat := range seats[1:] {
			if all[seat-1].isOffline() != all[own-1].isOffline() {
				all[seat-1] = all[own-1]
				all[seat-1].offlineReported, all[seat-1].fullyReported = false, false
			}
		}
	}
}

// conceal gives a watcher's view to the devices that have secrets, and at which nobody has said who they are.
// It goes before any frame is made, and returns the viewers that it has changed.
func (d *devices) conceal() (turned []*Viewer) {
	for _, v := range d.room.people.viewers {
		if seats := d.seats[v.seat]; seats != nil && !v.claimed && v.shown != game.Watcher && d.room.game.KeepsApart(seats) {
			v.shown, turned = game.Watcher, append(turned, v)
		}
	}
	return turned
}

// waiting lists the asked seats of a viewer's device, going round from the one after that which is shown.
func (d *devices) waiting(v *Viewer) []int {
	waiting, count := []int{}, len(d.room.people.seats)
	for i := range count {
		seat := (v.shown+i)%count + 1
		if _, asked := d.room.game.TurnOf(seat); asked && seat != v.shown && slices.Contains(d.seats[v.seat], seat) {
			waiting = append(waiting, seat)
		}
	}
	return waiting
}

// next is the seat to which a viewer's device should be passed, or the watcher's.
func (d *devices) next(v *Viewer) int {
	waiting := d.waiting(v)
	if _, asked := d.room.game.TurnOf(v.shown); asked || len(waiting) == 0 {
		return game.Watcher
	}
	return waiting[0]
}

// around returns the frames of a step or of whole views, and then those that the devices need.
// It also serves a room that has none.
func (d *devices) around(encode func() []frame) []frame {
	if d == nil {
		return encode()
	}
	turned := d.conceal()
	frames := encode()
	return append(frames, d.follow(turned)...)
}

// follow turns each device that has no secrets to whoever is asked.
func (d *devices) follow(turned []*Viewer) []frame {
	for _, v := range d.room.people.viewers {
		if seats := d.seats[v.seat]; seats != nil {
			if next := d.next(v); next != game.Watcher && !d.room.game.KeepsApart(seats) {
				v.shown, v.claimed, turned = next, false, append(turned, v)
			}
		}
	}
	return d.frames(turned)
}

// frames brings the viewers up to date, of whom some have turned to another seat. A view goes ahead of the
// word that it is there, so that no client drops its curtain on the last one.
func (d *devices) frames(turned []*Viewer) []frame {
	r := d.room
	if d.holdTime() {
		for _, v := range r.people.viewers { // their countdowns allowed for the hold
			if _, asked := r.game.TurnOf(v.shown); asked && !slices.Contains(turned, v) {
				turned = append(turned, v)
			}
		}
	}
	frames := framesFor(turned, r.snapshot)
	told := map[*Viewer][]byte{}
	for _, v := range r.people.viewers {
		if d.seats[v.seat] == nil {
			continue
		}
		told[v] = wire.Encode(d.describe(v))
		if !bytes.Equal(told[v], d.told[v]) {
			frames = append(frames, frame{v, told[v]})
		}
	}
	d.told = told
	return frames
}

func (d *devices) describe(v *Viewer) wire.Device {
	g, seats := d.room.game, d.seats[v.seat]
	described := wire.Device{
		Seats: seats, You: []int{}, Waiting: d.waiting(v), PassTo: d.next(v),
		Secret: g.KeepsApart(seats), Held: d.holding && d.alone,
	}
	if v.shown != game.Watcher {
		described.You = append(described.You, v.shown)
	}
	for i, controller := range g.Controllers() {
		if controller == v.shown && i+1 != v.shown {
			described.You = append(described.You, i+1)
		}
	}
	return described
}

// holdTime stops or starts the game's time, and says whether it has started it. It stays as it is while no
// device is connected, since a phone may lock while it is passed.
func (d *devices) holdTime() (released bool) {
	r, now := d.room, d.room.scheduler.clock.now()
	d.renewHold(now)
	deadline, connected := never, false
	for _, v := range r.people.viewers {
		connected = connected || d.seats[v.seat] != nil
		for _, seat := range d.waiting(v) {
			turn, _ := r.game.TurnOf(seat)
			deadline = min(deadline, turn.Deadline)
		}
	}
	switch {
	case deadline != never && d.heldUntil > now:
		at := max(r.game.Now(), min(r.timeAt(r.at), deadline-1))
		r.gameClock, d.holding = gameClock{origin: max(r.origin, d.heldUntil-at), floor: at, heldFor: r.game.Asks()}, true
	case connected && d.holding:
		r.origin, r.heldFor, d.holding = min(r.origin, now-r.floor), nil, false
		return true
	}
	return false
}

// renewHold allows the time anew with each change of the devices' asks. Passing to and fro gains none.
func (d *devices) renewHold(now int64) {
	players := d.room.game.Header().Seats
	asked := slices.DeleteFunc(d.room.game.Turns(), func(t game.Turn) bool { return players[t.Seat-1].Shares == 0 && d.seats[t.Seat] == nil })
	switch {
	case d.alone:
		d.heldUntil = now + passingAloneMillis
	case !slices.Equal(asked, d.asked):
		d.asked, d.heldUntil = asked, now+passingMillis
	}
}

// PassTo shows the viewer another seat of a shared device.
func (v *Viewer) PassTo(seat int, reply func(error)) {
	v.request(reply, func(reply func(error)) {
		r := v.room
		if r.devices == nil || !slices.Contains(r.devices.seats[v.seat], seat) {
			r.send(commitItem{reply: reply, err: errNotOnDevice})
			return
		}
		v.shown, v.claimed = seat, true
		frames := r.devices.frames([]*Viewer{v})
		r.send(commitItem{frames: frames, reply: reply})
	})
}
