package room

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/refusal"
	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// actions holds the handlers from room:on.
type actions struct {
	*core
	list []*action
	// offersMade numbers the offers.
	offersMade int
}

type action struct {
	name    string
	handler lua.LValue
	at      vm.Position
	// variants holds one for everyone, or if source is a function one for each seat.
	variants []variant
	// source is the spec that is read again after each step, or nil if it cannot change.
	source lua.LValue
	labels shape.Labels
}

// variant is an action as some players have it.
type variant struct {
	players world.Seats
	// shown is empty without a spec, and any value is then let through.
	shown    view.Fragment
	shape    shape.Shape
	validate lua.LValue
	// offer is the text that tells its players of it while they are away, or "".
	offer string
}

const maxActions = 256

var actionKeys = shape.Keys("label", "confirm", "offer", "players", "validate")

// fromEngine leaves the name "join" to the players of a game that has no late_join.
func (as *actions) fromEngine(name string) bool {
	return as.rules.Info.LateJoin && name == journal.Join.String() ||
		name == journal.Leave.String() || name == journal.Offline.String() || name == journal.Online.String()
}

func (as *actions) named(name string) *action {
	for _, a := range as.list {
		if a.name == name {
			return a
		}
	}
	return nil
}

// variantFor returns the action as a viewer has it, which may be not at all.
func variantFor(variants []variant, viewer int) (v variant, has bool) {
	for _, v := range variants {
		if v.players.Has(viewer) {
			return v, true
		}
	}
	return variant{}, false
}

// on is room:on(name, spec?, handler). With no handler it removes the action.
func (as *actions) on(L *lua.LState) int {
	a := &action{name: as.world.CheckName(L, "room:on"), at: as.world.Sandbox.Where(L), handler: L.Get(3)}
	spec := lua.LNil
	if L.Get(4) != lua.LNil {
		spec, a.handler = L.Get(3), L.Get(4)
	}
	if a.handler != lua.LNil && a.handler.Type() != lua.LTFunction {
		L.RaiseError("room:on needs a function(p, value) last, not %s", as.world.Describe(a.handler))
	}
	switch {
	case as.fromEngine(a.name) || a.handler == lua.LNil:
	case spec == lua.LNil:
		a.variants = []variant{{players: as.world.Everyone()}}
	case spec.Type() == lua.LTFunction && as.runtime.currentActions:
		a.source = spec
	default:
		v, err := as.readVariant(a, spec)
		as.world.Must(L, err)
		a.variants = []variant{v}
		if as.runtime.currentActions {
			a.source = changeableCopy(as.forms.WithInherited(spec.(*lua.LTable), actionKeys))
		}
	}

	as.step.digest = as.step.digest.String("on").String(a.name).Flag(a.handler != lua.LNil)
	old := as.named(a.name)
	if old == nil {
		if len(as.list) >= maxActions {
			L.RaiseError("a room has at most %d actions; remove one with room:on(name, nil)", maxActions)
		}
		old = &action{name: a.name}
		as.list = append(as.list, old)
	}
	as.replaceVariants(old, a.variants)
	*old = *a
	as.list = slices.DeleteFunc(as.list, func(a *action) bool { return a.handler == lua.LNil })
	return 0
}

// changeableCopy copies the top of a spec, which the rules may use again for another,
// and shares the lists below it. It gives nil for one that has none.
func changeableCopy(spec *lua.LTable) lua.LValue {
	copied, changeable := vm.NewTable(0, 4), false
	for key, value := range vm.Fields(spec) {
		vm.Set(copied, key, value)
		changeable = changeable || value.Type() == lua.LTTable
	}
	if !changeable {
		return nil
	}
	return copied
}

func (as *actions) replaceVariants(a *action, variants []variant) {
	for _, s := range as.seats {
		before, _ := variantFor(a.variants, s.Seat)
		after, _ := variantFor(variants, s.Seat)
		if !before.shown.Equal(after.shown) {
			as.step.actionsChanged |= s.only()
		}
		if before.offer != after.offer {
			as.step.offersChanged = true
		}
	}
	a.variants = variants
}

// actionSpec is a checked one.
type actionSpec struct {
	variant
	label, confirm text.Text
}

func (as *actions) readVariant(a *action, given lua.LValue) (variant, error) {
	spec, err := form.Recall(&as.forms, given, form.Use{At: a.at}, func() (*actionSpec, bool, error) {
		spec, err := as.readSpec(a, given)
		return spec, given == a.source, err // which no other action has
	})
	if err != nil {
		return variant{}, err
	}
	d := as.step.digest.String("action").Text(spec.label).Word(uint64(spec.players))
	d = d.TextMember("confirm", spec.confirm).TextMember("offer", text.Plain(spec.offer))
	if spec.shape != nil {
		d = spec.shape.Digest(d)
	}
	as.step.digest = d
	return spec.variant, nil
}

func (as *actions) readSpec(a *action, given lua.LValue) (*actionSpec, error) {
	var err error
	a.labels.BeginReading()
	f := shape.Spec{Form: as.forms.Open("the action", given, actionKeys, &err), At: a.at, Labels: &a.labels}
	label, confirm := f.Text("label"), f.Text("confirm")
	v := variant{shape: f.Shape(), validate: f.Function("validate"), players: f.Seats("the action's players", "players", as.world.Everyone())}
	v.offer = readOffer(f.Form)
	f.Spend(len(a.name) + label.Bytes() + confirm.Bytes())
	if err != nil {
		return nil, err
	}
	if !shape.Answerable(v.shape) {
		v.players = 0
	}
	w := view.NewWriter().Object().Key("name").String(a.name).TextMember("label", label).TextMember("confirm", confirm)
	if v.shape != nil {
		v.shape.Write(w)
	}
	v.shown = w.End().Fragment()
	return &actionSpec{v, label, confirm}, nil
}

// refresh makes the variants that stay current anew.
func (as *actions) refresh() error {
	if !slices.ContainsFunc(as.list, func(a *action) bool { return a.source != nil }) {
		return nil
	}
	for _, a := range slices.Clone(as.list) {
		source := a.source
		if source == nil {
			continue
		}
		variants, err := as.readVariants(a, source)
		if err != nil {
			return as.world.ErrorAt(a.at, err)
		}
		if a.source == source { // else the function has replaced its own action
			as.replaceVariants(a, variants)
		}
	}
	return nil
}

func (as *actions) readVariants(a *action, source lua.LValue) (variants []variant, err error) {
	if source.Type() == lua.LTTable {
		v, err := as.readVariant(a, source)
		return []variant{v}, err
	}
	for _, s := range as.seats {
		spec, _, err := as.world.Call("a function that makes an action", source, s.Table)
		if err != nil {
			return nil, err
		}
		if !lua.LVAsBool(spec) {
			continue
		}
		a.labels = shape.Labels{} // the function makes its labels anew
		v, err := as.readVariant(a, spec)
		if err != nil {
			return nil, err
		}
		v.players &= s.only()
		variants = append(variants, v)
	}
	return variants, nil
}

func (as *actions) admit(s *seat, in journal.Input) (work, *Refusal) {
	var v variant
	a, has := as.named(in.Name), false
	if a != nil {
		v, has = variantFor(a.variants, s.Seat)
	}
	if !has {
		return nil, &Refusal{Code: CodeUnknownAction, Message: fmt.Sprintf("you have no action named %.40q", in.Name)}
	}
	handler := a.handler // validate may replace it
	value, err := lua.LNil, error(nil)
	switch {
	case v.shape != nil:
		value, err = as.decode(v.shape, in.Value)
	case v.shown.IsEmpty():
		value, err = as.freeValue(in.Value, as.world.ParseInput)
	case len(in.Value) > 0 && string(in.Value) != "null":
		err = fmt.Errorf("%s takes no value", a.name)
	}
	if err != nil {
		return nil, invalid(err)
	}
	return func() error {
		valid, reason, err := as.validate(v.validate, value, s)
		if valid && err == nil {
			var verdict lua.LValue
			as.step.handler = handler
			verdict, reason, err = as.world.Call("a handler", handler, s.Table, value)
			valid = verdict != lua.LFalse
		}
		if !valid && err == nil {
			as.step.out.Refusal = refusal.ByRules(&as.texts, reason, "that action is not allowed now")
		}
		return err
	}, nil
}

// hear runs the rules' handler for what the engine tells of a seat.
func (as *actions) hear(kind journal.Kind, s *seat) error {
	a := as.named(kind.String())
	if a == nil {
		return nil
	}
	as.step.handler = a.handler
	_, _, err := as.world.Call("a handler", a.handler, s.Table)
	return err
}

func (as *actions) write(w *view.Writer, viewer int) {
	w.Key("actions").List()
	for _, a := range as.list {
		v, _ := variantFor(a.variants, viewer)
		w.Insert(v.shown)
	}
	w.End()
}

func (as *actions) digest(viewer int) (d view.Digest) {
	for _, a := range as.list {
		if v, _ := variantFor(a.variants, viewer); !v.shown.IsEmpty() {
			d = d.Fragment(v.shown)
		}
	}
	return d
}

func (as *actions) visitValues(visit func(...lua.LValue)) {
	for _, a := range as.list {
		visit(a.handler, a.source)
		for _, v := range a.variants {
			visit(v.validate)
			if v.shape != nil {
				v.shape.VisitValues(visit)
			}
		}
	}
}
