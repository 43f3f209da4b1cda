package game

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// readViews brings the published views up to date with the rules' tables.
func (g *Game) readViews() error {
	var err error
	at := g.stepEnd()
	g.public, g.step.patch, err = g.readView(at, g.public, g.room.RawGetString("public"), "room.public", "/public", g.step.patch)
	for _, s := range g.seats {
		if err != nil {
			break
		}
		s.private, s.patch, err = g.readView(at, s.private, s.table.RawGetString("private"), s.privateName, s.privatePointer, s.patch)
	}
	g.sandbox.ForgetChanges()
	if err != nil {
		return err
	}
	return g.checkBoards(at)
}

func (g *Game) readView(at vm.Position, old *composite, value lua.LValue, name, pointer string, patch []byte) (*composite, []byte, error) {
	if _, ok := value.(*lua.LTable); !ok || g.seatOf(value) != nil {
		return old, nil, g.sandbox.ErrorAt(at, "%s is %s, but must stay a table; put the value in a field of it", name, g.describe(value))
	}
	p := g.newPublisher(name, g.limits.ViewBytes)
	p.pointer, p.patch = pointer, patch
	if g.step.whole {
		p.fresh = 1
	}
	view := p.read(old, value, true)
	p.bytesLeft, patch = min(p.bytesLeft, g.limits.ViewBytes-nodeBytes(view)), p.patch
	if err := p.release(at, "view-bytes", g.limits.ViewBytes); err != nil {
		return old, nil, err
	}
	if len(patch) > g.limits.ViewBytes { // the publisher has given up on it
		patch = appendPatchOp(nil, "replace", pointer, view)
	}
	return view.(*composite), patch, nil
}

// listDigests sum up the lists that a viewer was last sent.
type listDigests struct{ asks, actions, channels digest }

// dropUnchangedLists spares a viewer a list that changed and changed back within
// the step. It would say nothing but that a step happened.
func (g *Game) dropUnchangedLists() {
	step := &g.step
	for _, s := range g.seats {
		keep := func(changed *seatSet, sent *digest, sum func(viewer int) digest) {
			if !changed.has(s.number) {
				return
			}
			now := sum(s.number)
			if now == *sent {
				*changed &^= only(s.number)
			}
			*sent = now
		}
		keep(&step.asksChanged, &s.sent.asks, g.digestAsks)
		keep(&step.actionsChanged, &s.sent.actions, g.digestActions)
		keep(&step.channelsChanged, &s.sent.channels, g.digestChannels)
	}
}

func (g *Game) digestAsks(viewer int) (d digest) {
	for _, a := range g.asks {
		if a.seat.playedBy == viewer {
			d = d.number(a.serial).number(a.revision)
		}
	}
	return d
}

func (g *Game) digestActions(viewer int) (d digest) {
	for _, a := range g.actions {
		if o, _ := a.offerTo(viewer); o.shown != nil {
			d = d.text(string(o.shown))
		}
	}
	return d
}

func (g *Game) digestChannels(viewer int) digest {
	return newDigest().text(string(g.appendChannels(nil, viewer)))
}
