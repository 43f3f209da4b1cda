package game

import (
	"bytes"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// action is a handler from room:on.
type action struct {
	name    string
	handler lua.LValue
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

// roomOn is room:on(name, spec?, handler). With no handler it removes the action.
func roomOn(L *lua.LState) int {
	g := checkRoom(L, "on")
	a := &action{name: g.checkName(L, 2, "room:on"), players: g.everyone()}
	spec, handler := lua.LNil, L.Get(3)
	if L.Get(4) != lua.LNil {
		spec, handler = L.Get(3), L.Get(4)
	}
	if handler != lua.LNil && handler.Type() != lua.LTFunction {
		L.RaiseError("room:on needs a function(p, value) last, not %s", g.describe(handler))
	}
	if a.handler = handler; fromEngine(a.name) || handler == lua.LNil {
		a.players = 0
	} else if spec != lua.LNil {
		g.must(L, g.readActionSpec(L, a, spec))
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
	if bytes.Equal(old.shown, a.shown) {
		g.step.actionsChanged |= old.viewers() ^ a.viewers()
	} else {
		g.step.actionsChanged |= old.viewers() | a.viewers()
	}
	*old = *a
	g.actions = slices.DeleteFunc(g.actions, func(a *action) bool { return a.handler == lua.LNil })
	return 0
}

func (a *action) viewers() seatSet {
	if a.shown == nil {
		return 0
	}
	return a.players
}

func (g *Game) readActionSpec(L *lua.LState, a *action, spec lua.LValue) error {
	var err error
	at := g.sandbox.Where(L)
	f := g.openForm("the action", spec, actionKeys, &err)
	label, confirm := f.text("label"), f.text("confirm")
	a.shape, a.validate = readShape(f, at, 0), f.function("validate")
	if f.has("players") {
		var problem error
		a.players, problem = g.seatSetOf("the action's players", f.get("players"))
		f.check(problem)
	}
	f.check(g.spend(len(a.name)+len(label)+len(confirm), at))
	if err != nil {
		return err
	}
	if !answerable(a.shape) {
		a.players = 0
	}
	g.step.digest = digestText(g.step.digest.text("action").text(label).word(uint64(a.players)), "confirm", confirm)
	a.shown = appendString([]byte(`{"name":`), a.name)
	a.shown = appendText(appendText(a.shown, "label", label), "confirm", confirm)
	if a.shape != nil {
		a.shown, g.step.digest = a.shape.appendTo(a.shown), a.shape.digestTo(g.step.digest)
	}
	a.shown = append(a.shown, '}')
	return nil
}

func (g *Game) admitAction(s *seat, in Input) (func() error, *Refusal) {
	found := g.action(in.Name)
	if found == nil || !found.players.has(s.number) {
		return nil, &Refusal{CodeUnknownAction, fmt.Sprintf("you have no action named %.40q", in.Name)}
	}
	a := *found // the handler may replace it
	value, err := lua.LNil, error(nil)
	switch {
	case a.shape != nil:
		value, err = g.decodeInput(a.shape, in.Value)
	case a.shown == nil:
		value, err = g.freeValue(in.Value)
	case len(in.Value) > 0 && string(in.Value) != "null":
		err = fmt.Errorf("%s takes no value", a.name)
	}
	if err != nil {
		return nil, &Refusal{CodeInvalid, err.Error()}
	}
	return func() error {
		valid, reason, err := g.validate(a.validate, value, s)
		if valid && err == nil {
			var verdict lua.LValue
			g.step.handler = a.handler
			verdict, reason, err = g.callback("a handler", a.handler, s.table, value)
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
		if a.viewers().has(viewer) {
			b = append(appendComma(b), a.shown...)
		}
	}
	return append(b, ']')
}
