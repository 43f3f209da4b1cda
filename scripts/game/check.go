package game

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// maxSeconds keeps deadlines far from overflow. It is about 30 years.
const maxSeconds = 1e9

// describe names a Lua value in an error.
func (g *Game) describe(value lua.LValue) string {
	switch v := value.(type) {
	case lua.LString:
		return fmt.Sprintf("the string %.40q", string(v))
	case lua.LNumber:
		return "the number " + vm.FormatNumber(float64(v))
	case *lua.LTable:
		if g.seatOf(v) != nil {
			return "a player"
		}
		if len(vm.List(v)) > 0 {
			return "a list"
		}
	case lua.LBool, *lua.LNilType:
		return v.String()
	}
	return "a " + value.Type().String()
}

// plainList returns the items of a table that has the keys 1 to n and no
// other. They are the table's own, and change with it.
func (g *Game) plainList(what string, value lua.LValue) ([]lua.LValue, error) {
	t, ok := value.(*lua.LTable)
	if !ok || g.seatOf(t) != nil {
		return nil, fmt.Errorf("%s must be a list, in { }, not %s", what, g.describe(value))
	}
	list := vm.List(t)
	if gap := slices.Index(list, lua.LNil); gap >= 0 {
		return nil, fmt.Errorf("%s must be a list with no gaps, but item %d is nil", what, gap+1)
	}
	if len(list) == 0 {
		for key := range vm.Fields(t) {
			return nil, fmt.Errorf("%s must be a list, but has %s as a key", what, g.describe(key))
		}
	}
	return list, nil
}

func (g *Game) millis(what string, value lua.LValue) (int64, error) {
	seconds, ok := value.(lua.LNumber)
	if !ok || !(seconds >= 0 && seconds <= maxSeconds) {
		return 0, fmt.Errorf("%s must be a number of seconds, 0 or more, not %s", what, g.describe(value))
	}
	return int64(math.Round(float64(seconds) * 1000)), nil
}

func (g *Game) checkName(L *lua.LState, index int, what string) string {
	name, ok := L.Get(index).(lua.LString)
	if !ok || name == "" {
		L.RaiseError("%s needs a name first, not %s", what, g.describe(L.Get(index)))
	}
	return string(name)
}

// form reads a table of settings that the designer wrote. It keeps the first
// mistake in *err, so that a reader can go straight down the keys.
type form struct {
	g     *Game
	what  string
	table *lua.LTable
	err   *error
}

var noSettings = vm.NewTable(0, 0)

// openForm checks that value is a table with none but the given keys.
func (g *Game) openForm(what string, value lua.LValue, keys []string, err *error) form {
	f := form{g, what, noSettings, err}
	t, ok := value.(*lua.LTable)
	if !ok || g.seatOf(t) != nil {
		f.fail("must be a table with keys such as %s, not %s", strings.Join(keys[:min(len(keys), 3)], ", "), g.describe(value))
		return f
	}
	if len(vm.List(t)) > 0 {
		f.fail("has a value with no key; write key = value, with keys from: %s", strings.Join(keys, ", "))
	}
	for key := range vm.Fields(t) {
		if name, ok := key.(lua.LString); !ok {
			f.fail("has %s as a key; the keys are: %s", g.describe(key), strings.Join(keys, ", "))
		} else if !slices.Contains(keys, string(name)) {
			f.fail("has the unknown key %q; %s", string(name), Suggest(string(name), keys))
		}
	}
	f.table = t
	return f
}

func (f form) open(key string, keys []string) form {
	return f.g.openForm(key, f.get(key), keys, f.err)
}

func (f form) fail(format string, args ...any) {
	f.check(fmt.Errorf(f.what+" "+format, args...))
}

func (f form) check(err error) {
	if *f.err == nil {
		*f.err = err
	}
}

func (f form) get(key string) lua.LValue { return f.table.RawGetString(key) }

func (f form) has(key string) bool { return f.get(key) != lua.LNil }

func (f form) wrong(key, wanted string) {
	f.fail("needs %s to be %s, not %s", key, wanted, f.g.describe(f.get(key)))
}

func (f form) text(key string) string {
	text, ok := f.get(key).(lua.LString)
	if !ok && f.has(key) {
		f.wrong(key, "a string")
	}
	return string(text)
}

func (f form) requiredText(key string) string {
	text := f.text(key)
	if text == "" {
		f.fail(`needs %s = "..."`, key)
	}
	return text
}

func (f form) flag(key string) bool {
	flag, ok := f.get(key).(lua.LBool)
	if !ok && f.has(key) {
		f.wrong(key, "true or false")
	}
	return bool(flag)
}

func (f form) number(key string) float64 {
	number, ok := f.get(key).(lua.LNumber)
	if !ok || !(math.Abs(float64(number)) <= 1<<52) {
		f.wrong(key, "a finite number")
		return 0
	}
	return float64(number)
}

// required as the fallback of form.count says that the key must be given.
const required = -1

func (f form) count(key string, least, fallback int) int {
	if !f.has(key) && fallback != required {
		return fallback
	}
	number, ok := f.get(key).(lua.LNumber)
	if !ok || !(number >= lua.LNumber(least) && number <= math.MaxInt32) || float64(number) != math.Trunc(float64(number)) {
		f.wrong(key, "a whole number from "+strconv.Itoa(least))
		return least
	}
	return int(number)
}

// function returns nil if the key is not given.
func (f form) function(key string) lua.LValue {
	if fn, ok := f.get(key).(*lua.LFunction); ok {
		return fn
	}
	if f.has(key) {
		f.wrong(key, "a function")
	}
	return nil
}

func (f form) list(key string) []lua.LValue {
	list, err := f.g.plainList(key, f.get(key))
	f.check(err)
	return list
}

// Suggest ends a message about an unknown key with the likely mend.
func Suggest(word string, known []string) string {
	if near := Nearest(word, known); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	if len(known) == 0 {
		return "there are none"
	}
	return "the keys are: " + strings.Join(known, ", ")
}

// Nearest returns the known word that word is likely a misspelling of, or "".
func Nearest(word string, known []string) string {
	best, bestDistance := "", min(3, len(word)/2+1)
	for _, candidate := range known {
		if len(word) > 2*len(candidate) {
			continue
		}
		if distance := editDistance(strings.ToLower(word), candidate); distance < bestDistance {
			best, bestDistance = candidate, distance
		}
	}
	return best
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
