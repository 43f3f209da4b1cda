package form

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/vm"
)

const (
	// maxMemos is how many readings a game keeps, and maxMemoTables how many tables one may depend on.
	maxMemos      = 4
	maxMemoTables = 32
)

// memos keeps what was made of the tables that are given again and again, such as the
// spec of every turn's ask. Whether one is kept may only show in the time that a step takes.
type memos struct {
	// seen is a ring of the tables that were read last. It keeps none alive.
	seen [maxMemos]uintptr
	next int
	kept []memo
}

type memo struct {
	use Use
	// tables holds the one that was read, and then those in it.
	tables []*lua.LTable
	marks  vm.Marks
	texts  text.State
	bytes  int
	made   any
}

// Use is all that a reading depends on besides its table.
type Use struct {
	At       vm.Position
	Optional bool
	Depth    int
}

// Recall returns what read makes of a value. It may return what read made of it before, if
// nothing in it has changed since. read says whether its result may serve again.
func Recall[T any](r *Reader, value lua.LValue, use Use, read func() (made T, lasts bool, err error)) (T, error) {
	t, _ := value.(*lua.LTable)
	texts, bytesLeft := r.Texts.State(), r.Publisher.BytesLeft()
	index := slices.IndexFunc(r.memos.kept, func(m memo) bool { return m.tables[0] == t })
	if index >= 0 {
		m := &r.memos.kept[index]
		if made, ok := m.made.(T); ok && m.use == use && m.texts == texts && m.bytes <= bytesLeft && !r.isStale(m) {
			r.Publisher.Weigh(m.bytes)
			return made, nil
		}
		r.memos.kept = slices.Delete(r.memos.kept, index, index+1)
	}
	made, lasts, err := read()
	if err == nil && lasts && t != nil && r.memos.seesAgain(t) {
		r.keep(t, memo{use: use, texts: texts, bytes: bytesLeft - r.Publisher.BytesLeft(), made: made})
	}
	return made, err
}

func (ms *memos) seesAgain(t *lua.LTable) bool {
	if slices.Contains(ms.seen[:], vm.Address(t)) {
		return true
	}
	ms.seen[ms.next], ms.next = vm.Address(t), (ms.next+1)%maxMemos
	return false
}

func (r *Reader) keep(t *lua.LTable, m memo) {
	if !r.addTables(&m, t) {
		return
	}
	if len(r.memos.kept) == maxMemos {
		r.memos.kept = slices.Delete(r.memos.kept, 0, 1)
	}
	r.memos.kept = append(r.memos.kept, m)
}

// addTables lists those in a value. It is false if a reading may depend on more than they
// hold: on what one inherits, or on what a next returns.
func (r *Reader) addTables(m *memo, value lua.LValue) bool {
	t, ok := value.(*lua.LTable)
	if !ok || r.World.Player(t) != nil || slices.Contains(m.tables, t) {
		return true
	}
	if len(m.tables) == maxMemoTables || t.Metatable != lua.LNil || t.RawGetString("next") != lua.LNil || !r.World.Sandbox.Untouched(t) {
		return false
	}
	vm.Watch(t)
	m.tables, m.marks = append(m.tables, t), m.marks|vm.MarkOf(t)
	for _, field := range vm.Fields(t) {
		if !r.addTables(m, field) {
			return false
		}
	}
	return !slices.ContainsFunc(vm.List(t), func(item lua.LValue) bool { return !r.addTables(m, item) })
}

func (r *Reader) isStale(m *memo) bool {
	sandbox := r.World.Sandbox
	return sandbox.Changed(m.marks) && slices.ContainsFunc(m.tables, func(t *lua.LTable) bool { return !sandbox.Untouched(t) })
}

// ForgetStale must come before the sandbox's ForgetChanges.
func (r *Reader) ForgetStale() {
	r.memos.kept = slices.DeleteFunc(r.memos.kept, func(m memo) bool { return r.isStale(&m) })
}

// ForgetAll is for a change that any reading may depend on, such as a player's name.
func (r *Reader) ForgetAll() { r.memos = memos{} }
