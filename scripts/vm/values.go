package vm

import (
	"fmt"
	"maps"
	"math"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/number"
)

// FormatNumber writes a number as tostring does.
func FormatNumber(x float64) string { return number.Format(x) }

// isNil is quicker than comparing interfaces.
func isNil(value lua.LValue) bool {
	_, ok := value.(*lua.LNilType)
	return ok
}

const smallestBoxed = -128

// boxed holds the common integers, since putting a number in an interface allocates.
var boxed = func() (all [2048]lua.LValue) {
	for i := range all {
		all[i] = lua.LNumber(i + smallestBoxed)
	}
	return all
}()

func boxInt(n int) lua.LValue {
	if i := uint(n - smallestBoxed); i < uint(len(boxed)) {
		return boxed[i]
	}
	return lua.LNumber(n)
}

func box(x float64) lua.LValue {
	// Comparing bits keeps -0 apart from 0.
	if n := int(x); uint(n-smallestBoxed) < uint(len(boxed)) && math.Float64bits(float64(n)) == math.Float64bits(x) {
		return boxed[n-smallestBoxed]
	}
	return lua.LNumber(x)
}

// numberTextCost is the work of writing or reading a fraction.
const numberTextCost = 8

// toNumber converts as arithmetic does.
func (s *Sandbox) toNumber(value lua.LValue) (float64, bool) {
	switch value := value.(type) {
	case lua.LNumber:
		return float64(value), true
	case lua.LString:
		s.charge(numberTextCost + len(value))
		x, ok := number.Parse(string(value))
		// Many digits and extreme exponents take strconv's slow path.
		if size := math.Abs(x); ok && (len(value) > 19 || len(value) > 5 && (size < 1e-300 || size > 1e300)) {
			s.charge(verySlowCallCost)
		}
		return x, ok
	}
	return 0, false
}

// asString converts as concatenation does.
func asString(value lua.LValue) (string, bool) {
	switch value := value.(type) {
	case lua.LString:
		return string(value), true
	case lua.LNumber:
		return number.Format(float64(value)), true
	}
	return "", false
}

// toString is asString, charged.
func (s *Sandbox) toString(value lua.LValue) (string, bool) {
	if x, ok := value.(lua.LNumber); ok && x != lua.LNumber(int32(x)) {
		s.budget -= numberTextCost
	}
	return asString(value)
}

// display is tostring.
func (t *luaThread) display(value lua.LValue) lua.LValue {
	if method := t.metamethod(value, "__tostring"); !isNil(method) {
		return t.apply(method, value)
	}
	var key any
	switch v := value.(type) {
	case lua.LString:
		return value
	case lua.LNumber:
		text, _ := t.toString(value)
		return t.newString(text)
	case *lua.LTable:
		key = weak.Make(v)
	case *lua.LFunction:
		key = weak.Make(v)
	case *lua.LUserData:
		key = weak.Make(v)
	case *lua.LState:
		key = weak.Make(v)
	default:
		return lua.LString(value.String())
	}
	t.charge(slowCallCost / 2)
	t.HostChanges()
	if t.identities == nil {
		t.identities = &identities{numbers: map[any]int{}}
	}
	return t.newString(fmt.Sprintf("%s: 0x%08x", value.Type(), t.identities.of(key)))
}

// newString charges for a string that is known to be of modest size.
func (s *Sandbox) newString(text string) lua.LValue {
	s.chargeString(len(text))
	return lua.LString(text)
}

// identities numbers objects in the order that tostring first meets them,
// where Lua would show an address. Its keys are weak pointers.
type identities struct {
	numbers map[any]int
	last    int
	sweepAt int
}

func (ids *identities) of(key any) int {
	if id, ok := ids.numbers[key]; ok {
		return id
	}
	if len(ids.numbers) >= ids.sweepAt {
		maps.DeleteFunc(ids.numbers, func(key any, _ int) bool { return collected(key) })
		ids.sweepAt = 2*len(ids.numbers) + 64
	}
	ids.last++
	ids.numbers[key] = ids.last
	return ids.last
}

func collected(key any) bool {
	switch key := key.(type) {
	case weak.Pointer[lua.LTable]:
		return key.Value() == nil
	case weak.Pointer[lua.LFunction]:
		return key.Value() == nil
	case weak.Pointer[lua.LUserData]:
		return key.Value() == nil
	}
	return key.(weak.Pointer[lua.LState]).Value() == nil
}

// closure returns a Go function that keeps values where a count of the room's
// memory finds them.
func (t *luaThread) closure(fn lua.LGFunction, upvalues ...lua.LValue) *lua.LFunction {
	t.charge(allocationCost)
	t.allocate(functionBytes + len(upvalues)*upvalueBytes)
	closure := t.L.NewClosure(fn, upvalues...)
	closure.Env = nil
	for i := 0; t.checkpoint != nil && i < len(upvalues); i++ {
		t.checkpoint.ignore(upvalueIdentity(closure.Upvalues[i]))
	}
	return closure
}

func (t *luaThread) upvalue(n int) lua.LValue { return t.state.currentFrame.Fn.Upvalues[n].Value() }
