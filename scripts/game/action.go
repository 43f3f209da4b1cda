package game

import (
	"bytes"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// action is a handler from room:on.
type action struct {
	name    string
	handler lua.LValue
	at      vm.Position
	// offers holds one for everyone, or if source is a function one for each seat.
	offers []offer
	// source is the spec that is read again after each step, or nil if it cannot change.
	source lua.LValue
	texts  choiceTexts
}

// offer is an action as some players have it.
type offer struct {
	players seatSet
	// shown is its JSON. Without a spec it is nil, and any value is let through.
	shown    []byte
	shape    shape
	validate lua.LValue
}

const maxActions = 256

var actionKeys = withShapeKeys("label", "confirm", "players", "validate")

func fromEngine(name string) bool {
	return name == Leave.String() || name == Offline.String() || name == Online.String()
}

func (g *Game) action(name string) *action {
	for _, a := range g.actions {
		if a.name == name {
			return a
		}
	}
	return nil
}

// offerTo returns the action as a viewer has it, which may be not at all.
func (a *action) offerTo(viewer int) (o offer, has bool) {
	for _, o := range a.offers {
		if o.players.has(viewer) {
			return o, true
		}
	}
	return offer{}, false
}

// roomOn is room:on(name, spec?, handler). With no handler it removes the action.
func roomOn(L *lua.LState) int {
	g := checkRoom(L, "on")
	a := &action{name: g.checkName(L, 2, "room:on"), at: g.sandbox.Where(L)}
	spec, handler := lua.LNil, L.Get(3)
	if L.Get(4) != lua.LNil {
		spec, handler = L.Get(3), L.Get(4)
	}
	if handler != lua.LNil && handler.Type() != lua.LTFunction {
		L.RaiseError("room:on needs a function(p, value) last, not %s", g.describe(handler))
	}
	switch a.handler = handler; {
	case fromEngine(a.name) || handler == lua.LNil:
	case spec == lua.LNil:
		a.offers = []offer{{players: g.everyone()}}
	case spec.Type() == lua.LTFunction && !g.legacy():
		a.source = spec
	default:
		o, err := g.readOffer(a, spec)
		g.must(L, err)
		if a.offers = []offer{o}; !g.legacy() {
			a.source = changeableCopy(spec.(*lua.LTable), actionKeys)
		}
	}

	g.step.digest = g.step.digest.text("on").text(a.name).flag(handler != lua.LNil)
	old := g.action(a.name)
	if old == nil {
		if len(g.actions) >= maxActions {
			L.RaiseError("a room has at most %d actions; remove one with room:on(name, nil)", maxActions)
		}
		old = &action{name: a.name}
		g.actions = append(g.actions, old)
	}
	g.replaceOffers(old, a.offers)
	*old = *a
	g.actions = slices.DeleteFunc(g.actions, func(a *action) bool { return a.handler == lua.LNil })
	return 0
}

func (g *Game) replaceOffers(a *action, offers []offer) {
	old := *a
	a.offers = offers
	for _, s := range g.seats {
		before, _ := old.offerTo(s.number)
		if after, _ := a.offerTo(s.number); !bytes.Equal(before.shown, after.shown) {
			g.step.actionsChanged |= only(s.number)
		}
	}
}

func (g *Game) readOffer(a *action, spec lua.LValue) (offer, error) {
	var err error
	g.texts = &a.texts
	defer func() { g.texts = nil }()
	a.texts.turn()
	f := g.openForm("the action", spec, actionKeys, &err)
	label, confirm := f.words("label"), f.words("confirm")
	o := offer{players: g.everyone(), shape: readShape(f, a.at, 0), validate: f.function("validate")}
	if f.has("players") {
		var problem error
		o.players, problem = g.seatSetOf("the action's players", f.get("players"))
		f.check(problem)
	}
	f.check(g.spend(len(a.name)+len(label)+len(confirm), a.at))
	if err != nil {
		return offer{}, err
	}
	if !answerable(o.shape) {
		o.players = 0
	}
	g.step.digest = digestText(g.step.digest.text("action").text(label).word(uint64(o.players)), "confirm", confirm)
	o.shown = appendString([]byte(`{"name":`), a.name)
	o.shown = appendText(appendText(o.shown, "label", label), "confirm", confirm)
	if o.shape != nil {
		o.shown, g.step.digest = o.shape.appendTo(o.shown), o.shape.digestTo(g.step.digest)
	}
	o.shown = append(o.shown, '}')
	return o, nil
}

func (g *Game) admitAction(s *seat, in Input) (func() error, *Refusal) {
	var o offer
	a, has := g.action(in.Name), false
	if a != nil {
		o, has = a.offerTo(s.number)
	}
	if !has {
		return nil, &Refusal{Code: CodeUnknownAction, Message: fmt.Sprintf("you have no action named %.40q", in.Name)}
	}
	handler := a.handler // validate may replace it
	value, err := lua.LNil, error(nil)
	switch {
	case o.shape != nil:
		value, err = g.decodeInput(o.shape, in.Value)
	case o.shown == nil:
		value, err = g.freeInput(in.Value)
	case len(in.Value) > 0 && string(in.Value) != "null":
		err = fmt.Errorf("%s takes no value", a.name)
	}
	if err != nil {
		return nil, &Refusal{Code: CodeInvalid, Message: err.Error()}
	}
	return func() error {
		valid, reason, err := g.validate(o.validate, value, s)
		if valid && err == nil {
			var verdict lua.LValue
			g.step.handler = handler
			verdict, reason, err = g.callback("a handler", handler, s.table, value)
			valid = verdict != lua.LFalse
		}
		if !valid && err == nil {
			g.refuse(reason, "that action is not allowed now")
		}
		return err
	}, nil
}

func (g *Game) appendActions(b []byte, viewer int) []byte {
	b = append(appendKey(b, "actions"), '[')
	for _, a := range g.actions {
		if o, _ := a.offerTo(viewer); o.shown != nil {
			b = append(appendComma(b), o.shown...)
		}
	}
	return append(b, ']')
}
