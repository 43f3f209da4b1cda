package game

import (
	"encoding/base64"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

const defaultTimeoutMillis = 60_000

// askSpec is a checked question. Several seats' asks may share one.
type askSpec struct {
	at             vm.Position
	name, prompt   string
	confirm        string
	data           node
	shape          shape
	optional, undo bool
	timeoutMillis  int64 // or Never
	// These are nil when not given.
	fallback, validate, bot lua.LValue
}

// ask is a question that is open for one seat.
type ask struct {
	*askSpec
	seat     *seat
	number   int // among the seat's asks
	serial   int
	deadline int64
	botAt    int64
	group    *askGroup
	cachedID string
	// revision counts the times that it has been given a new id.
	revision int
	// undos is the game's count of them when it got its id.
	undos int
	// botRefusals counts the answers of the twin that the game itself has refused.
	botRefusals int
}

// The ways in which an ask closes, as the rules get them.
var (
	howAnswered lua.LValue = lua.LString("answered")
	howPassed   lua.LValue = lua.LString("passed")
	howTimeout  lua.LValue = lua.LString("timeout")
)

var askKeys = withShapeKeys("name", "prompt", "confirm", "data", "validate", "optional", "timeout", "default", "bot", "undo")

func (g *Game) readAskSpec(value lua.LValue, at vm.Position, alwaysOptional bool) (*askSpec, error) {
	var err error
	f := g.openForm("the ask", value, askKeys, &err)
	spec := &askSpec{
		at: at, name: f.requiredText("name"), prompt: f.words("prompt"), confirm: f.words("confirm"), timeoutMillis: defaultTimeoutMillis,
		optional: f.flag("optional") || alwaysOptional, validate: f.function("validate"), bot: f.function("bot"),
		undo: f.flag("undo") && !g.legacy(),
	}
	if timeout := f.get("timeout"); timeout == lua.LFalse {
		spec.timeoutMillis = Never
	} else if timeout != lua.LNil {
		var problem error
		spec.timeoutMillis, problem = g.millis("timeout (false for none)", timeout)
		f.check(problem)
	}
	if g.header.TurnSeconds > 0 && spec.timeoutMillis != Never {
		spec.timeoutMillis = int64(g.header.TurnSeconds) * 1000
	}
	if f.has("data") {
		var problem error
		spec.data, problem = g.copyValue("data", f.get("data"), at)
		f.check(problem)
	}
	spec.shape = readShape(f, at, 0)
	needShape(f, spec.shape)
	f.check(g.spend(len(spec.name)+len(spec.prompt)+len(spec.confirm), at))
	if err != nil {
		return nil, err
	}
	switch {
	case !spec.worthAsking() && !spec.optional:
		err = fmt.Errorf("the ask %q has too few choices for any answer; offer some, or set optional = true to pass", spec.name)
	case f.get("default") == lua.LFalse: // whatever the shape, rules use it to tell a timeout from any answer
		spec.fallback = lua.LFalse
	case spec.worthAsking():
		spec.fallback = readDefault(f, spec.shape)
	}
	return spec, err
}

func (spec *askSpec) worthAsking() bool { return offersSomething(spec.shape) }

func (g *Game) openAsk(s *seat, spec *askSpec, group *askGroup) {
	s.askCount++
	g.serial++
	a := &ask{askSpec: spec, seat: s, number: s.askCount, serial: g.serial, deadline: g.after(spec.timeoutMillis), group: group, undos: g.undo.count}
	a.botAt = g.botTime(a)
	g.asks = append(g.asks, a)
	group.open++
	g.noteAsked(a)
	g.conduct.asked |= only(s.number)
	g.step.asksChanged |= only(s.playedBy)
	g.step.digest = spec.digestTo(g.step.digest.text("ask").number(s.number))
}

func (spec *askSpec) digestTo(d digest) digest {
	d = digestText(d.text(spec.name).text(spec.prompt).node(spec.data), "confirm", spec.confirm)
	return spec.shape.digestTo(d.flag(spec.optional).word(uint64(spec.timeoutMillis)))
}

func (g *Game) renewID(a *ask) {
	a.revision, a.undos, a.cachedID = a.revision+1, g.undo.count, ""
	g.step.asksChanged |= only(a.seat.playedBy)
}

func (g *Game) closeAsks(which func(*ask) bool) {
	g.asks = slices.DeleteFunc(g.asks, func(a *ask) bool {
		if !which(a) {
			return false
		}
		a.group.open--
		g.step.asksChanged |= only(a.seat.playedBy)
		return true
	})
}

// askID is hashed, since whoever takes control of a seat would otherwise learn
// how often it has been asked in secret.
func (g *Game) askID(a *ask) string {
	if a.cachedID == "" {
		sum := g.header.Seed.derive("ask "+g.header.ID, int64(g.header.Timeline), int64(a.seat.number), int64(a.number))
		if a.revision > 0 || a.undos > 0 {
			sum = sum.derive("revision", int64(a.revision), int64(a.undos))
		}
		a.cachedID = base64.RawURLEncoding.EncodeToString(sum[:12])
	}
	return a.cachedID
}

// OpenAsk identifies an ask in an Input.
type OpenAsk struct {
	Seat, ID int
	Name     string
}

// Asks lists the open asks of all seats, oldest first.
func (g *Game) Asks() []OpenAsk {
	asks := make([]OpenAsk, len(g.asks))
	for i, a := range g.asks {
		asks[i] = OpenAsk{a.seat.number, a.number, a.name}
	}
	return asks
}

// FindAsk looks for an id among the asks that a viewer was sent.
func (g *Game) FindAsk(viewer int, id string) (OpenAsk, bool) {
	for _, a := range g.asks {
		if a.seat.playedBy == viewer && g.askID(a) == id && !g.timingOut(a) {
			return OpenAsk{a.seat.number, a.number, a.name}, true
		}
	}
	return OpenAsk{}, false
}

func (g *Game) appendAsk(b []byte, a *ask, now int64) []byte {
	b = appendString(appendKey(append(appendComma(b), '{'), "id"), g.askID(a))
	b = appendInt(appendKey(b, "seat"), a.seat.number)
	b = appendString(appendKey(b, "name"), a.name)
	b = appendText(appendText(b, "prompt", a.prompt), "confirm", a.confirm)
	if a.data != nil {
		b = appendNode(appendKey(b, "data"), a.data)
	}
	if b = appendKey(b, "remaining_ms"); a.deadline == Never {
		b = append(b, "null"...)
	} else {
		b = appendInt(b, int(max(0, a.deadline-now)))
	}
	if a.optional {
		b = append(appendKey(b, "optional"), "true"...)
	}
	return append(a.shape.appendTo(b), '}')
}
