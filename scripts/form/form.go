// Package form reads the tables of settings that a designer writes, such as an ask's
// spec, and words what is wrong with them. It knows no particular table.
package form

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/spelling"
	"github.com/moonhall/moonhall/scripts/text"
	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// Reader opens the forms of one game.
type Reader struct {
	World     *world.World
	Texts     *text.Reader
	Publisher *view.Publisher

	memos memos
}

// Form is one table. It keeps the first mistake, so that its reader can go straight down the keys.
type Form struct {
	*Reader
	what  Name
	table *lua.LTable
	err   *error
}

// Name is what a form is called in its mistakes. Few forms have any, so it is worded only then.
type Name struct {
	Words string
	// Item is its position from 1, if the words name a list. Value is described after the words, unless it is nil.
	Item  int
	Value lua.LValue
}

func (f Form) name() string {
	switch {
	case f.what.Item > 0:
		return fmt.Sprintf("%s[%d]", f.what.Words, f.what.Item)
	case f.what.Value != nil:
		return f.what.Words + " " + f.World.Describe(f.what.Value)
	}
	return f.what.Words
}

// NoSettings is an empty form's table. Nobody may change it.
var NoSettings = vm.NewTable(0, 0)

// Open checks that value is a table with none but the given keys. what names it in the
// mistakes, of which the first goes to *err.
func (r *Reader) Open(what string, value lua.LValue, keys []string, err *error) Form {
	return r.open(Name{Words: what}, value, keys, err)
}

func (r *Reader) open(what Name, value lua.LValue, keys []string, err *error) Form {
	f := Form{r, what, NoSettings, err}
	t, ok := value.(*lua.LTable)
	if !ok || r.World.Player(t) != nil {
		f.Fail("must be a table with keys such as %s, not %s", strings.Join(keys[:min(len(keys), 3)], ", "), r.World.Describe(value))
		return f
	}
	f.table = t
	if len(vm.List(t)) > 0 {
		f.Fail("has a value with no key; write key = value, with keys from: %s", strings.Join(keys, ", "))
	}
	for key := range vm.Fields(t) {
		if name, ok := key.(lua.LString); !ok {
			f.Fail("has %s as a key; the keys are: %s", r.World.Describe(key), strings.Join(keys, ", "))
		} else if !slices.Contains(keys, string(name)) {
			f.checkOwn(fmt.Errorf("%s has the unknown key %q; %s", f.name(), string(name), spelling.SuggestKey(string(name), keys)), string(name))
		}
	}
	f.table = r.WithInherited(t, keys)
	return f
}

const maxInheritance = 16

// WithInherited adds the settings that t gets through __index, so that a
// validate kept in a base table is not silently skipped.
func (r *Reader) WithInherited(t *lua.LTable, keys []string) *lua.LTable {
	if t.Metatable == lua.LNil {
		return t
	}
	flat := vm.NewTable(0, len(keys))
	for depth := 0; t != nil && depth < maxInheritance; depth++ {
		for _, key := range keys {
			value := t.RawGetString(key)
			if value != lua.LNil && flat.RawGetString(key) == lua.LNil && !slices.Contains(r.World.Dialect.NotInherited, key) {
				vm.SetField(flat, key, value)
			}
		}
		metatable, ok := t.Metatable.(*lua.LTable)
		if !ok {
			break
		}
		t, _ = metatable.RawGetString("__index").(*lua.LTable)
	}
	return flat
}

// Inner opens the table under a key.
func (f Form) Inner(key string, keys []string) Form {
	inner := f.Beside(Name{Words: key}, f.Get(key), keys)
	// A value that is no table has no line of its own, so the key gets the blame.
	if mistake, ok := errors.AsType[*Mistake](*f.err); ok && mistake.Table == NoSettings {
		mistake.Table, mistake.Complaint = f.table, key
	}
	return inner
}

// Beside opens another table, whose mistakes count as this one's.
func (f Form) Beside(what Name, value lua.LValue, keys []string) Form {
	return f.open(what, value, keys, f.err)
}

// Table is the form's own, with what it inherits.
func (f Form) Table() *lua.LTable { return f.table }

// Fail notes a mistake, in words that follow the form's name.
func (f Form) Fail(format string, args ...any) {
	complaint := fmt.Sprintf(format, args...)
	f.checkOwn(errors.New(f.name()+" "+complaint), complaint)
}

// Wrong notes that a key's value is not what is wanted.
func (f Form) Wrong(key, wanted string) {
	f.Fail("needs %s to be %s, not %s", key, wanted, f.World.Describe(f.Get(key)))
}

// Check notes an error, which may be nil.
func (f Form) Check(err error) {
	if *f.err == nil {
		*f.err = err
	}
}

func (f Form) checkOwn(err error, complaint string) {
	if err != nil {
		f.Check(&Mistake{err, f.table, complaint})
	}
}

// Failed says whether there has been a mistake.
func (f Form) Failed() bool { return *f.err != nil }

// Get is Lua's nil for a key that is not given.
func (f Form) Get(key string) lua.LValue { return f.table.RawGetString(key) }

// Has says whether a key is given.
func (f Form) Has(key string) bool { return f.Get(key) != lua.LNil }

// String reads one that no player reads, or "".
func (f Form) String(key string) string {
	value, ok := f.Get(key).(lua.LString)
	if !ok && f.Has(key) {
		f.Wrong(key, "a string")
	}
	f.checkUncut(key, string(value))
	return string(value)
}

// RequiredString is String for one that may not be empty.
func (f Form) RequiredString(key string) string {
	value := f.String(key)
	if value == "" {
		f.Fail(`needs %s = "..."`, key)
	}
	return value
}

// Text reads what a player is to read.
func (f Form) Text(key string) text.Text {
	value := f.Get(key)
	if value == lua.LNil {
		return text.Text{}
	}
	words, ok := f.Texts.Words(value)
	if !ok || value.Type() == lua.LTNumber {
		f.Wrong(key, "a string")
	}
	f.checkUncut(key, words.String())
	return words
}

func (f Form) checkUncut(key, value string) {
	if f.Texts.IsCut(value) {
		f.Fail("has %s, which %s", key, text.CutComplaint)
	}
}

// Flag is false for a key that is not given.
func (f Form) Flag(key string) bool {
	flag, ok := f.Get(key).(lua.LBool)
	if !ok && f.Has(key) {
		f.Wrong(key, "true or false")
	}
	return bool(flag)
}

// Number reads one that must be given.
func (f Form) Number(key string) float64 {
	number, ok := f.Get(key).(lua.LNumber)
	switch size := math.Abs(float64(number)); {
	case !ok || !(size <= f.World.Dialect.MaxNumber):
		f.Wrong(key, "a finite number")
	case size > world.MaxExact:
		f.Wrong(key, "between -2^53 and 2^53, where every whole number is exact")
	default:
		return float64(number)
	}
	return 0
}

// Required as the fallback of Count says that the key must be given.
const Required = -1

// Count reads a whole number, from least up.
func (f Form) Count(key string, least, fallback int) int {
	if !f.Has(key) && fallback != Required {
		return fallback
	}
	number, ok := f.Get(key).(lua.LNumber)
	if !ok || !(number >= lua.LNumber(least) && number <= math.MaxInt32) || float64(number) != math.Trunc(float64(number)) {
		f.Wrong(key, "a whole number from "+strconv.Itoa(least))
		return least
	}
	return int(number)
}

// Function returns nil if the key is not given.
func (f Form) Function(key string) lua.LValue {
	if fn, ok := f.Get(key).(*lua.LFunction); ok {
		return fn
	}
	if f.Has(key) {
		f.Wrong(key, "a function")
	}
	return nil
}

// List reads one that must be given.
func (f Form) List(key string) []lua.LValue {
	list, err := f.World.List(key, f.Get(key))
	f.checkOwn(err, key)
	return list
}

// Seats reads a list of players.
func (f Form) Seats(what, key string, fallback world.Seats) world.Seats {
	if !f.Has(key) {
		return fallback
	}
	set, err := f.World.SeatSet(what, f.Get(key))
	f.Check(err)
	return set
}
