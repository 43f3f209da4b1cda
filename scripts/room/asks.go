package room

import (
	"encoding/base64"
	"encoding/binary"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/world"
)

// asks holds the questions that are open, oldest first.
type asks struct {
	*core
	timers *timers
	open   []*ask
	// undos counts the game's so far, which keeps the ids of undone asks dead.
	undos int
	// marked holds the seats that everyone is shown to have replied.
	marked world.Seats
}

// ask is a question that is open for one seat.
type ask struct {
	*askSpec
	seat     *seat
	number   int // among the seat's asks
	serial   int
	deadline int64
	// botPause is undrawn until botAt needs it, and at most longestPause.
	plannedAt, botPause, longestPause int64
	group                             *askGroup
	cachedID                          string
	// revision counts the times that it has been given a new id.
	revision int
	// undos is the game's count of them when it got its id.
	undos int
	// botRefusals counts the answers from the bots' copy that the game itself has refused.
	botRefusals int
	// held is nil until it has a reply that may be revised.
	held *heldReply
}

// needsBot says whether an input of a kind leaves the answer to a bot.
func (a *ask) needsBot(kind journal.Kind) bool {
	return a.held == nil && (kind == journal.BotTurn || kind == journal.Timeout && a.fallback == nil && !a.optional)
}

func (as *asks) add(s *seat, spec *askSpec, group *askGroup) {
	s.askCount++
	a := &ask{askSpec: spec, seat: s, number: s.askCount, serial: as.nextSerial(), deadline: as.after(spec.timeoutMillis), group: group, undos: as.undos}
	as.planBot(a)
	as.open = append(as.open, a)
	group.open++
	as.noteAsked(a)
	as.conduct.asked |= s.only()
	as.step.asksChanged |= world.Only(s.playedBy)
	as.step.digest = spec.digest(as.step.digest.String("ask").Int(s.Seat))
}

const undrawn = -1

// planBot starts the pause after which a bot would answer an ask, well inside the deadline.
func (as *asks) planBot(a *ask) {
	a.plannedAt, a.botPause, a.longestPause = as.now, undrawn, (a.deadline-as.now)/2
}

// botAt is when that pause ends, which varies like a person's time. Most asks never need it drawn.
func (as *asks) botAt(a *ask) int64 {
	if a.botPause == undrawn {
		pause := as.config.BotPauseMillis
		if pause > 0 {
			// Everyone can time a bot, so this must tell nothing of the seed or of the ask's number.
			jitter := as.header.Seed.Derive("pause", int64(a.seat.Seat), int64(a.number))
			pause = pause/2 + int64(binary.LittleEndian.Uint64(jitter[:])%uint64(pause))
		}
		a.botPause = max(0, min(pause, a.longestPause))
	}
	return a.plannedAt + a.botPause
}

func (as *asks) close(which func(*ask) bool) {
	as.open = slices.DeleteFunc(as.open, func(a *ask) bool {
		if !which(a) {
			return false
		}
		a.group.open--
		if a.held != nil {
			a.group.held--
		}
		as.step.asksChanged |= world.Only(a.seat.playedBy)
		return true
	})
}

// holder is the seat of whoever answers an ask.
func (as *asks) holder(a *ask) *seat { return as.seats.holder(a.seat) }

// noteAsked starts the count of an absence, if its holder is away and the game waits for them.
func (as *asks) noteAsked(a *ask) {
	if a.held == nil {
		as.holder(a).noteAsked(as.now)
	}
}

// repliedTo returns the ask that an input names, or nil.
func (as *asks) repliedTo(in journal.Input) *ask {
	for _, a := range as.open {
		if a.seat.Seat == in.Seat && a.number == in.ID {
			return a
		}
	}
	return nil
}

// id is hashed, since whoever takes control of a seat would otherwise learn
// how often it has been asked in secret.
func (as *asks) id(a *ask) string {
	if a.cachedID == "" {
		sum := as.header.Seed.Derive("ask "+as.header.ID, int64(as.header.Timeline), int64(a.seat.Seat), int64(a.number))
		if a.revision > 0 || a.undos > 0 {
			sum = sum.Derive("revision", int64(a.revision), int64(a.undos))
		}
		a.cachedID = base64.RawURLEncoding.EncodeToString(sum[:12])
	}
	return a.cachedID
}

func (as *asks) renewID(a *ask) {
	a.revision, a.undos, a.cachedID = a.revision+1, as.undos, ""
	as.step.asksChanged |= world.Only(a.seat.playedBy)
}

// refresh makes the asks that stay current anew.
func (as *asks) refresh() error {
	if !slices.ContainsFunc(as.open, func(a *ask) bool { return a.group.source != nil }) {
		return nil
	}
	for _, a := range slices.Clone(as.open) {
		if a.group.source == nil || !slices.Contains(as.open, a) {
			continue
		}
		spec, err := a.group.makeSpec(a.group.source, a.seat, a.at)
		switch {
		case err != nil:
			return as.world.ErrorAt(a.at, err)
		case spec != nil && spec.worthAsking:
			as.update(a, spec)
		case a.held != nil:
			a.makeFinal()
		default:
			a.group.record(a, lua.LNil, howPassed)
			a.group.resumeIfDone()
		}
	}
	return nil
}

// update keeps an ask's clock. If it looks different it gets a new id, since an
// answer that is on its way may name a choice by a position that has moved.
func (as *asks) update(a *ask, spec *askSpec) {
	spec = new(*spec) // others may share it
	spec.timeoutMillis = a.timeoutMillis
	before, after := a.digest(view.NewDigest()), spec.digest(view.NewDigest())
	if a.held != nil && a.shape.Digest(view.NewDigest()) != spec.shape.Digest(view.NewDigest()) {
		a.held.sent = nil
	}
	a.askSpec = spec
	if before != after {
		as.renewID(a)
		as.step.digest = as.step.digest.String("revise").Int(a.seat.Seat).Word(uint64(after))
	}
}

func (as *asks) write(w *view.Writer, viewer int, now int64) {
	w.Key("asks").List()
	for _, a := range as.open {
		if a.seat.playedBy != viewer {
			continue
		}
		w.Object().Key("id").String(as.id(a)).Key("seat").Int(a.seat.Seat).Key("name").String(a.name)
		w.TextMember("prompt", a.prompt).TextMember("confirm", a.confirm)
		if a.data != nil {
			w.Key("data").Node(a.data)
		}
		if a.deadline == Never {
			w.Key("remaining_ms").Raw("null")
		} else {
			w.Key("remaining_ms").Int(int(max(0, a.deadline-now)))
		}
		if a.optional {
			w.Key("optional").Bool(true)
		}
		if a.group.revisable {
			w.Key("revise").Bool(true)
		}
		a.held.write(w)
		a.pass.write(w)
		a.shape.Write(w)
		w.End()
	}
	w.End()
}

func (as *asks) digest(viewer int) (d view.Digest) {
	for _, a := range as.open {
		if a.seat.playedBy == viewer {
			d = a.held.digest(d.Int(a.serial).Int(a.revision))
		}
	}
	return d
}

func (as *asks) visitValues(visit func(...lua.LValue)) {
	for _, a := range as.open {
		visit(a.fallback, a.validate, a.bot, a.group.source)
		a.shape.VisitValues(visit)
		if a.held != nil {
			visit(a.held.value)
		}
	}
}
