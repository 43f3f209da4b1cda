package room

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
)

const defaultTimeoutMillis = 60_000

// askSpec is a checked question. Several seats' asks may share one.
type askSpec struct {
	at              vm.Position
	name            string
	prompt, confirm text.Text
	data            view.Node
	shape           shape.Shape
	optional, undo  bool
	pass            passWords
	public, secret  bool // what the rules say of who may know that it is asked
	// worthAsking says that the shape offers something to choose.
	worthAsking   bool
	timeoutMillis int64 // or Never
	// These are nil when not given.
	fallback, validate, bot lua.LValue
}

// passWords names the pass of an ask, and may put a question before it.
type passWords struct{ label, confirm text.Text }

var passKeys = []string{"label", "confirm"}

func (p passWords) write(w *view.Writer) {
	if !p.label.IsEmpty() || !p.confirm.IsEmpty() {
		w.Key("pass").Object().TextMember("label", p.label).TextMember("confirm", p.confirm).End()
	}
}

var askKeys = shape.Keys("name", "prompt", "confirm", "data", "validate", "optional", "pass", "timeout", "default", "bot", "undo", "public")

func readAskSpec(c *core, value lua.LValue, at vm.Position, alwaysOptional bool) (*askSpec, error) {
	var err error
	f := shape.Spec{Form: c.forms.Open("the ask", value, askKeys, &err), At: at}
	spec := &askSpec{
		at: at, name: f.RequiredString("name"), prompt: f.Text("prompt"), confirm: f.Text("confirm"), timeoutMillis: defaultTimeoutMillis,
		optional: f.Flag("optional") || alwaysOptional, validate: f.Function("validate"), bot: f.Function("bot"),
		undo: f.Flag("undo") && c.runtime.undo, public: f.Flag("public"), secret: f.Get("public") == lua.LFalse,
	}
	if f.Has("pass") {
		words := f.Inner("pass", passKeys)
		spec.optional, spec.pass = true, passWords{words.Text("label"), words.Text("confirm")}
	}
	if timeout := f.Get("timeout"); timeout == lua.LFalse {
		spec.timeoutMillis = Never
	} else if timeout != lua.LNil {
		var problem error
		spec.timeoutMillis, problem = c.world.Millis("timeout (false for none)", timeout)
		f.Check(problem)
	}
	if c.header.TurnSeconds > 0 && spec.timeoutMillis != Never {
		spec.timeoutMillis = int64(c.header.TurnSeconds) * 1000
	}
	if f.Has("data") {
		var problem error
		spec.data, problem = c.publisher.Copy("data", f.Get("data"), at)
		f.Check(problem)
	}
	spec.shape = f.Shape()
	f.Need(spec.shape)
	f.Spend(len(spec.name) + spec.prompt.Bytes() + spec.confirm.Bytes() + spec.pass.label.Bytes() + spec.pass.confirm.Bytes())
	if err != nil {
		return nil, err
	}
	spec.worthAsking = shape.OffersSomething(spec.shape)
	switch {
	case !spec.worthAsking && !spec.optional:
		err = fmt.Errorf("the ask %q has too few choices for any answer; offer some, or set optional = true to pass", spec.name)
	case f.Get("default") == lua.LFalse: // whatever the shape, rules use it to tell a timeout from any answer
		spec.fallback = lua.LFalse
	case spec.worthAsking:
		spec.fallback = f.Default(spec.shape)
	}
	return spec, err
}

func (spec *askSpec) digest(d view.Digest) view.Digest {
	d = d.String(spec.name).Text(spec.prompt).Node(spec.data).TextMember("confirm", spec.confirm)
	d = d.TextMember("pass", spec.pass.label).TextMember("confirm pass", spec.pass.confirm)
	return spec.shape.Digest(d.Flag(spec.optional).Word(uint64(spec.timeoutMillis)))
}
