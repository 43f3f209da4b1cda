package shape

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/form"
	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
)

// Part is one item of fields or one_of, or an option.
type Part struct {
	Key            string
	label, confirm text.Text
	Shape          Shape // nil in a one_of item that takes no value
	// Preset is the default in wire form, or nil.
	Preset any
}

// Parts is a list of them.
type Parts []Part

var partKeys []string

// partBytes is high enough to keep the search for repeated keys short.
const partBytes = 512

// Parts reads the list under a key.
func (spec Spec) Parts(key string) Parts {
	var list Parts
	items := spec.List(key)
	list = slices.Grow(list, min(len(items), 8))
	for i, item := range items {
		if item == lua.LFalse && spec.World.Dialect.SkipsFalseParts {
			continue
		}
		inner := spec.beside(form.Name{Words: key, Item: i + 1}, item, partKeys)
		inner.depth++
		p := Part{Key: inner.RequiredString("key"), label: inner.Text("label"), confirm: inner.Text("confirm")}
		p.Shape = inner.Shape()
		if key != "one_of" || inner.Has("default") {
			inner.Need(p.Shape)
		}
		if key != "one_of" && !inner.Failed() && (!p.confirm.IsEmpty() || p.Shape.Size().Staged) {
			inner.Fail("has next or confirm, which cannot be used within %s; use them in the ask itself, or in a part of its one_of", key)
		}
		if slices.ContainsFunc(list, func(other Part) bool { return other.Key == p.Key }) {
			inner.Fail("repeats the key %q", p.Key)
		}
		p.Preset = inner.preset(p.Shape)
		inner.Spend(len(p.Key) + p.label.Bytes() + p.confirm.Bytes() + partBytes)
		if inner.Failed() {
			break
		}
		list = append(list, p)
	}
	return list
}

// Keys lists those of the parts.
func (list Parts) Keys() []string {
	keys := make([]string, len(list))
	for i, p := range list {
		keys[i] = p.Key
	}
	return keys
}

func (list Parts) sum() Size {
	sum := Size{Answers: Finite}
	for _, p := range list {
		if p.Shape != nil {
			size := p.Shape.Size()
			sum = Size{max(sum.Answers, size.Answers), sum.Choices + size.Choices, sum.Staged || size.Staged, sum.Derived || size.Derived}
		}
	}
	return sum
}

// VisitValues is Shape's.
func (list Parts) VisitValues(visit func(...lua.LValue)) {
	for _, p := range list {
		if p.Shape != nil {
			p.Shape.VisitValues(visit)
		}
	}
}

// WriteList writes the parts as a client gets them.
func (list Parts) WriteList(w *view.Writer) *view.Writer {
	w.List()
	for _, p := range list {
		w.Object().Key("key").String(p.Key).TextMember("label", p.label).TextMember("confirm", p.confirm)
		if p.Shape != nil {
			p.Shape.Write(w)
		}
		writePreset(w, p.Preset)
		w.End()
	}
	return w.End()
}

func (list Parts) digestList(d view.Digest) view.Digest {
	for _, p := range list {
		d = d.String(p.Key).Text(p.label).TextMember("confirm", p.confirm)
		if p.Shape != nil {
			d = p.Shape.Digest(d)
		}
	}
	return d.Int(len(list))
}
