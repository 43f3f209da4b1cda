package room

import (
	"slices"
	"strconv"

	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/world"
)

// frames decides what each viewer gets of a room, and changes none of its play.
type frames struct {
	room *Room
	// heldMillis is for how long the game's time will still stand.
	heldMillis int64
}

func (r *Room) frames() frames { return frames{room: r} }

// Frame returns the protocol's step message for what the last step showed a
// viewer, or nil if it showed them nothing: even an empty frame would tell that
// something happened.
func (r *Room) Frame(viewer int) []byte { return r.frames().step(viewer) }

// Frames gives many viewers their Frame of one step, and encodes one for all who get nothing of their own.
type Frames struct {
	frames
	// apart holds the seats that may get something of their own.
	apart   world.Seats
	common  []byte
	encoded bool
}

// Frames is good until the next step. The game's time will stand still for heldMillis yet.
func (r *Room) Frames(heldMillis int64) Frames {
	f := Frames{frames: frames{r, heldMillis}}
	f.apart = f.seatsApart()
	return f
}

// For is Frame. Nobody may change what it returns.
func (f *Frames) For(viewer int) []byte {
	if viewer == world.Watcher || f.apart.Has(viewer) {
		return f.step(viewer)
	}
	if !f.encoded {
		f.common, f.encoded = f.step(viewer), true
	}
	return f.common
}

// seatsApart must cover all in which step tells one seat from another.
func (f frames) seatsApart() world.Seats {
	r, step := f.room, &f.room.step
	if step.whole || step.ended || step.resent != nil {
		return r.world.Everyone()
	}
	apart := step.asksChanged | step.actionsChanged | step.channelsChanged | step.released | step.undoWithdrawn | r.timeouts.late
	if r.undos.told != world.Watcher {
		apart |= world.Only(r.undos.told)
	}
	for _, list := range [][]notice{step.events, step.log} {
		for i := range list {
			apart |= list[i].to
		}
	}
	patched := r.seats.where(func(s *seat) bool { return !s.private.Patch.IsEmpty() })
	return apart | r.seats.where(func(s *seat) bool { return s.sees != s.before.sees || s.sees&patched != 0 })
}

// Snapshot returns the step message that brings a viewer from nothing to the
// game as it stands at a time.
func (r *Room) Snapshot(viewer int, now int64) []byte { return r.frames().snapshot(viewer, now) }

// HeldSnapshot is Snapshot for a game whose time will stand still for a while yet.
func (r *Room) HeldSnapshot(viewer int, now, heldMillis int64) []byte {
	return frames{r, heldMillis}.snapshot(viewer, now)
}

func (f frames) step(viewer int) []byte {
	r, step := f.room, &f.room.step
	if !step.out.Ran {
		return nil
	}
	if step.resent != nil && step.resent[viewer] {
		return f.snapshot(viewer, r.now)
	}
	w := beginFrame(r.now)
	empty := w.Len()
	if step.whole {
		f.writeView(w, viewer)
	} else {
		f.writePatch(w, viewer)
	}
	writeNotices(w, "events", step.events, viewer)
	writeNotices(w, "log", step.log, viewer)
	everything := step.whole || step.ended
	if everything || step.asksChanged.Has(viewer) {
		r.asks.write(w, viewer, r.now-f.heldMillis)
	}
	if step.marksChanged {
		r.asks.writeMarked(w)
	}
	if everything || step.actionsChanged.Has(viewer) {
		r.actions.write(w, viewer)
	}
	if step.whole || step.channelsChanged.Has(viewer) {
		r.channels.write(w, viewer)
	}
	if step.released.Has(viewer) {
		w.Key("released").Bool(true)
	}
	if w.Len() == empty && !step.undoWithdrawn.Has(viewer) {
		w.Discard()
		return nil
	}
	return f.end(w, viewer)
}

func (f frames) snapshot(viewer int, now int64) []byte {
	r := f.room
	if now < r.now || r.state != Playing {
		now = r.now
	}
	w := beginFrame(now)
	f.writeView(w, viewer)
	r.notices.writeRecentLog(w, viewer)
	r.asks.write(w, viewer, now-f.heldMillis)
	if r.asks.marked != 0 && r.state == Playing {
		r.asks.writeMarked(w)
	}
	r.actions.write(w, viewer)
	if r.conduct.released.Has(viewer) {
		w.Key("released").Bool(true)
	}
	r.channels.write(w, viewer)
	return f.end(w, viewer)
}

func beginFrame(now int64) *view.Writer {
	return view.NewWriter().Object().Key("type").String("step").Key("now").Seconds(now)
}

func (f frames) end(w *view.Writer, viewer int) []byte {
	f.room.undos.write(w, viewer)
	if f.room.timeouts.late.Has(viewer) {
		w.Key("timed_out").Bool(true)
	}
	if f.heldMillis > 0 && f.room.state == Playing {
		w.Key("held_ms").Int(int(f.heldMillis))
	}
	if result := f.room.ending.result; result != nil {
		w.Key("result").Node(result)
	}
	return w.Message()
}

// sight gives the seats whose private views a viewer gets, now and before the step.
func (f frames) sight(viewer int) (sees, saw world.Seats) {
	if viewer == world.Watcher {
		return 0, 0
	}
	s := f.room.seats.at(viewer)
	return s.sees, s.before.sees
}

func (f frames) writeView(w *view.Writer, viewer int) {
	sees, _ := f.sight(viewer)
	w.Key("view").Object().Key("public").Node(f.room.public.Table).Key("private").Object()
	for _, s := range f.room.seats {
		if sees.Has(s.Seat) {
			w.Key(strconv.Itoa(s.Seat)).Node(s.private.Table)
		}
	}
	w.End().End()
}

func (f frames) writePatch(w *view.Writer, viewer int) {
	r := f.room
	sees, saw := f.sight(viewer)
	patched := func(s *seat) bool { return sees.Has(s.Seat) && !s.private.Patch.IsEmpty() }
	if r.public.Patch.IsEmpty() && sees == saw && !slices.ContainsFunc(r.seats, patched) {
		return
	}
	w.Key("patch").List().Insert(r.public.Patch)
	for _, s := range r.seats {
		switch {
		case (sees &^ saw).Has(s.Seat):
			s.private.WriteAdd(w)
		case (saw &^ sees).Has(s.Seat):
			s.private.WriteRemove(w)
		case sees.Has(s.Seat):
			w.Insert(s.private.Patch)
		}
	}
	w.End()
}

// dropUnchangedLists spares a viewer a list that changed and changed back within
// the step. It would say nothing but that a step happened.
func (f frames) dropUnchangedLists() {
	r, step := f.room, &f.room.step
	for _, s := range r.seats {
		keep := func(changed *world.Seats, sent *view.Digest, sum func(viewer int) view.Digest) {
			if !changed.Has(s.Seat) {
				return
			}
			now := sum(s.Seat)
			if now == *sent {
				*changed &^= s.only()
			}
			*sent = now
		}
		keep(&step.asksChanged, &s.sent.asks, r.asks.digest)
		keep(&step.actionsChanged, &s.sent.actions, r.actions.digest)
		keep(&step.channelsChanged, &s.sent.channels, r.channels.digest)
	}
}

// KeepsApart says whether seats hold secrets from one another, in their private views, logs or channels.
func (r *Room) KeepsApart(seats []int) bool {
	secrets := func(seat int) view.Digest {
		viewer := r.seats.at(seat)
		return view.NewDigest().Node(viewer.private.Table).Int(viewer.log.latest()).Word(uint64(r.channels.digest(seat)))
	}
	first := secrets(seats[0])
	return r.state == Playing && slices.ContainsFunc(seats[1:], func(seat int) bool { return secrets(seat) != first })
}

// digestViewers sums up all that each viewer has of the game, the watcher first.
func (f frames) digestViewers() []view.Digest {
	r := f.room
	common := view.NewDigest().Node(r.public.Table).Int(r.notices.recent.latest()).Word(uint64(r.asks.marked))
	digests := []view.Digest{common}
	for _, viewer := range r.seats {
		d := common.Int(viewer.log.latest()).Word(uint64(r.actions.digest(viewer.Seat))).Word(uint64(r.channels.digest(viewer.Seat)))
		for _, s := range r.seats {
			if viewer.sees.Has(s.Seat) {
				d = d.Node(s.private.Table)
			}
		}
		for _, a := range r.asks.open {
			if r.asks.holder(a) == viewer {
				d = a.held.digest(a.digest(d.String(r.asks.id(a))))
			}
		}
		digests = append(digests, d)
	}
	return digests
}

// resendChanged gives the whole view to those for whom going back has changed
// anything. The others never saw the move, and do not hear of this either.
func (f frames) resendChanged(had []view.Digest) {
	for viewer, has := range f.digestViewers() {
		f.room.step.resent = append(f.room.step.resent, has != had[viewer])
	}
}
