package view

import (
	"encoding/json"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// Publisher reads the values that the steps of one game send, within the limits.
type Publisher struct {
	World *world.World
	Texts *text.Reader

	// These are the current step's.
	bytesLeft, values int
	overwritten       []overwritten
}

// BeginStep refills what a step may send.
func (p *Publisher) BeginStep() {
	p.bytesLeft, p.values, p.overwritten = p.World.Limits.StepBytes, 0, nil
}

// Values counts those that the step has published.
func (p *Publisher) Values() int { return p.values }

// TakeBack mends the tables of the step before, where a step that failed has written to them.
func (p *Publisher) TakeBack() {
	for _, item := range slices.Backward(p.overwritten) {
		*item.slot = item.old
	}
}

// BytesLeft is how many more the step may send.
func (p *Publisher) BytesLeft() int { return p.bytesLeft }

// Weigh counts bytes against what one step may send. The next Spend checks the sum.
func (p *Publisher) Weigh(bytes int) { p.bytesLeft -= bytes }

// Spend is Weigh, with the error if they are too many.
func (p *Publisher) Spend(bytes int, at vm.Position) error {
	p.Weigh(bytes)
	if p.bytesLeft < 0 {
		return p.World.LimitError(at, "step-bytes", p.World.Limits.StepBytes, "this step sends too much")
	}
	return nil
}

// Copy publishes a value once, as part of the current step. name is how the designer would write it.
func (p *Publisher) Copy(name string, value lua.LValue, at vm.Position) (Node, error) {
	return p.CopyItem(name, 0, value, at)
}

// CopyItem is Copy for the item of a list, from 1.
func (p *Publisher) CopyItem(name string, item int, value lua.LValue, at vm.Position) (Node, error) {
	r := p.newReading(name, p.bytesLeft)
	r.fresh, r.item = 1, item
	copied := r.read(nil, nil, value, false)
	p.bytesLeft = r.bytesLeft
	return copied, r.release(at, "step-bytes", p.World.Limits.StepBytes)
}

// Loosely gives those parts of a value that could be sent, and counts nothing.
func (p *Publisher) Loosely(value lua.LValue) json.RawMessage {
	r := p.newReading("", math.MaxInt32)
	r.fresh = 1
	copied := r.read(nil, nil, value, false)
	_ = r.release(vm.Position{}, "", 0) // what cannot be sent is left out
	return JSON(copied)
}

// Root is a table of the rules that is published after each step, such as room.public.
type Root struct {
	// Table is what it held after the last step, and Patch how that step changed it.
	Table *Table
	Patch Fragment
	// before is Table at the start of the step.
	before *Table
	// source is the table that it was read from, and marks those of all its tables. Most steps
	// leave most private views alone, and these tell so without missing the cache for each.
	source *lua.LTable
	marks  vm.Marks
	// name is how the designer would write it, and pointer how a patch does.
	name, pointer string
}

// NewRoot returns one that is empty. The pointer needs no escapes.
func NewRoot(name, pointer string) Root {
	return Root{Table: Empty, before: Empty, name: name, pointer: pointer}
}

// BeginStep forgets the patch, but keeps its buffer if that is small.
func (root *Root) BeginStep() {
	buffer := root.Patch.json[:0]
	if cap(buffer) > 512 {
		buffer = nil
	}
	root.before, root.Patch = root.Table, Fragment{json: buffer}
}

// TakeBack leaves the root as it was at BeginStep.
func (root *Root) TakeBack() {
	root.Table, root.Patch, root.source = root.before, Fragment{}, nil
}

// WriteAdd writes the operation of a patch that gives a viewer the whole root.
func (root *Root) WriteAdd(w *Writer) { w.operation("add", root.pointer, nil, root.Table) }

// WriteRemove writes the operation that takes it from them.
func (root *Root) WriteRemove(w *Writer) { w.operation("remove", root.pointer, nil, nil) }

// Update brings a root up to date with the rules' table. With whole, no patch is wanted.
func (p *Publisher) Update(root *Root, value lua.LValue, whole bool, at vm.Position) error {
	t, ok := value.(*lua.LTable)
	if ok && t == root.source && !p.World.Sandbox.Changed(root.marks) {
		return nil
	}
	if !ok || p.World.Player(value) != nil {
		return p.World.Sandbox.ErrorAt(at, "%s is %s, but must stay a table; put the value in a field of it", root.name, p.World.Describe(value))
	}
	limit := p.World.Limits.ViewBytes
	r := p.newReading(root.name, limit)
	r.pointer = root.pointer
	if whole {
		r.fresh = 1
	}
	updated := r.read(root.Table, root.source, value, true)
	r.bytesLeft = min(r.bytesLeft, limit-nodeBytes(updated))
	patch := r.patch
	if err := r.release(at, "view-bytes", limit); err != nil {
		return err
	}
	root.Table, root.source, root.marks = updated.(*Table), t, vm.MarkOf(t)|originOf(updated).marks
	if patch == nil {
		return nil
	}
	if patch.Len() > limit { // the reading has given up on it
		patch = NewWriter()
		patch.operation("replace", root.pointer, nil, updated)
	}
	root.Patch = patch.fragmentIn(root.Patch.json)
	return nil
}
