package game

import (
	"strconv"
	"sync"
)

// A frame is built in a lent space and then copied, so that it takes one
// allocation of its own size.
const frameSpaceBytes = 4 << 10

var frameSpaces = sync.Pool{New: func() any { return new([frameSpaceBytes]byte) }}

// Frame returns the protocol's step message for what the last step showed a
// viewer, or nil if it showed them nothing: even an empty frame would tell that
// something happened. It is valid until the next step.
func (g *Game) Frame(viewer int) []byte {
	step := &g.step
	if !step.out.Ran {
		return nil
	}
	if step.resent != nil && step.resent[viewer] {
		return g.Snapshot(viewer, g.now)
	}
	space := frameSpaces.Get().(*[frameSpaceBytes]byte)
	defer frameSpaces.Put(space)
	b := beginFrame(space[:0], g.now)
	empty := len(b)
	if step.whole {
		b = g.appendView(b, viewer)
	} else {
		b = g.appendPatch(b, viewer)
	}
	b = appendNotices(b, "events", step.events, viewer)
	b = appendNotices(b, "log", step.log, viewer)
	everything := step.whole || step.ended
	if everything || step.asksChanged.has(viewer) {
		b = g.appendAsks(b, viewer, g.now)
	}
	if everything || step.actionsChanged.has(viewer) {
		b = g.appendActions(b, viewer)
	}
	if step.whole || step.channelsChanged.has(viewer) {
		b = g.appendChannels(b, viewer)
	}
	if step.released.has(viewer) {
		b = append(appendKey(b, "released"), "true"...)
	}
	if len(b) == empty && !step.undoWithdrawn.has(viewer) {
		return nil
	}
	return sealFrame(g.endFrame(b, viewer))
}

// Snapshot returns the step message that brings a viewer from nothing to the
// game as it stands at a time.
func (g *Game) Snapshot(viewer int, now int64) []byte { return g.HeldSnapshot(viewer, now, 0) }

// HeldSnapshot is Snapshot for a game whose time will stand still for a while yet.
func (g *Game) HeldSnapshot(viewer int, now, heldMillis int64) []byte {
	if now = max(now, g.now); g.state != Playing {
		now = g.now
	}
	space := frameSpaces.Get().(*[frameSpaceBytes]byte)
	defer frameSpaces.Put(space)
	b := g.appendView(beginFrame(space[:0], now), viewer)
	b = g.appendRecentLog(b, viewer)
	b = g.appendAsks(b, viewer, now-heldMillis)
	b = g.appendActions(b, viewer)
	if g.conduct.released.has(viewer) {
		b = append(appendKey(b, "released"), "true"...)
	}
	return sealFrame(g.endFrame(g.appendChannels(b, viewer), viewer))
}

func beginFrame(b []byte, now int64) []byte {
	return appendNumber(append(b, `{"type":"step","now":`...), float64(now)/1000)
}

func (g *Game) endFrame(b []byte, viewer int) []byte {
	if b = g.appendUndo(b, viewer); g.result != nil {
		b = appendNode(appendKey(b, "result"), g.result)
	}
	return append(b, '}')
}

func (g *Game) appendView(b []byte, viewer int) []byte {
	b = appendNode(append(appendKey(b, "view"), `{"public":`...), g.public)
	b = append(appendKey(b, "private"), '{')
	for _, s := range g.seats {
		if viewer != Watcher && g.seats[viewer-1].sees.has(s.number) {
			b = appendNode(appendKey(b, strconv.Itoa(s.number)), s.private)
		}
	}
	return append(b, '}', '}')
}

func (g *Game) appendPatch(b []byte, viewer int) []byte {
	before := len(b)
	b = append(appendKey(b, "patch"), '[')
	empty := len(b)
	b = append(b, g.step.patch...)
	if viewer != Watcher {
		holder := g.seats[viewer-1]
		for _, s := range g.seats {
			switch sees, saw := holder.sees.has(s.number), holder.before.sees.has(s.number); {
			case sees && !saw:
				b = appendPatchOp(b, "add", s.privatePointer, s.private)
			case saw && !sees:
				b = appendPatchOp(b, "remove", s.privatePointer, nil)
			case sees && len(s.patch) > 0:
				b = append(appendComma(b), s.patch...)
			}
		}
	}
	if len(b) == empty {
		return b[:before]
	}
	return append(b, ']')
}

func (g *Game) appendAsks(b []byte, viewer int, now int64) []byte {
	b = append(appendKey(b, "asks"), '[')
	for _, a := range g.asks {
		if a.seat.playedBy == viewer {
			b = g.appendAsk(b, a, now)
		}
	}
	return append(b, ']')
}
