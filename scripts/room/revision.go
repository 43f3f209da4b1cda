package room

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/world"
)

// heldReply is the latest reply to an ask that may be revised. Such an ask stays open,
// but nobody waits for it, and no bot answers it.
type heldReply struct {
	value, how lua.LValue
	// sent is the answer in JSON. It is nil for a pass, and once the ask has changed.
	sent []byte
}

// hold keeps a reply until all of the group have given one.
func (a *ask) hold(value, how lua.LValue) {
	step := &a.group.asks.step
	if a.held == nil {
		a.group.held++
	} else {
		step.revised = true
	}
	a.held = &heldReply{value: value, how: how}
	if answer, _ := world.ParseJSON(step.out.Entry.Value); answer != nil {
		a.held.sent = world.Marshal(answer)
	}
	step.asksChanged |= world.Only(a.seat.playedBy)
}

func (as *asks) holdsReply(in journal.Input) bool {
	a := as.repliedTo(in)
	return a != nil && a.held != nil
}

// makeFinal closes an ask with the reply that it holds.
func (a *ask) makeFinal() { a.group.record(a, a.held.value, a.held.how) }

func (group *askGroup) makeAllFinal() {
	for _, a := range slices.Clone(group.asks.open) {
		if a.group == group {
			a.makeFinal()
		}
	}
}

// admitClosing takes what is no person's reply, to an ask that holds one.
func (a *ask) admitClosing(kind journal.Kind) (work, *Refusal) {
	if kind != journal.Timeout {
		return nil, ErrStale
	}
	return func() error {
		a.makeFinal()
		return nil
	}, nil
}

func (h *heldReply) write(w *view.Writer) {
	if h == nil {
		return
	}
	w.Key("answered").Bool(true)
	if h.how == howPassed {
		w.Key("passed").Bool(true)
	} else if h.sent != nil {
		w.Key("answer").Raw(string(h.sent))
	}
}

func (h *heldReply) digest(d view.Digest) view.Digest {
	if h == nil {
		return d
	}
	return d.String(h.how.String()).String(string(h.sent))
}

// markAnswered shows everyone the seats that have replied to those asks that the layout
// names, while their groups wait.
func (as *asks) markAnswered() {
	if len(as.rules.MarkedAsks) == 0 {
		return
	}
	var marked world.Seats
	for _, a := range as.open {
		marked |= a.group.marked
	}
	as.step.marksChanged, as.marked = marked != as.marked, marked
}

func (as *asks) writeMarked(w *view.Writer) {
	w.Key("answered").List()
	for _, seat := range as.seats.in(as.marked) {
		w.Int(seat)
	}
	w.End()
}
