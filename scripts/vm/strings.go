package vm

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func stringLibrary() []entry {
	gmatch := builtin(stringGmatch)
	return []entry{
		{"byte", builtin(stringByte)},
		{"char", builtin(stringChar)},
		{"find", builtin(func(t *luaThread) int { return t.search(true) })},
		{"format", builtin(stringFormat)},
		{"gfind", gmatch},
		{"gmatch", gmatch},
		{"gsub", builtin(stringGsub)},
		{"len", builtin(func(t *luaThread) int { return t.push(boxInt(len(t.checkString(1)))) })},
		{"lower", rewriter(func(text []byte) { flipCase(text, 'A') })},
		{"match", builtin(func(t *luaThread) int { return t.search(false) })},
		{"rep", builtin(stringRep)},
		{"reverse", rewriter(slices.Reverse[[]byte])},
		{"sub", builtin(stringSub)},
		{"upper", rewriter(func(text []byte) { flipCase(text, 'a') })},
	}
}

// characters holds the strings of one byte, which rules take apart strings into.
var characters = func() (all [256]lua.LValue) {
	for i := range all {
		all[i] = lua.LString([]byte{byte(i)})
	}
	return all
}()

// substring copies, so that a short piece does not keep a long string alive.
func (s *Sandbox) substring(piece string) lua.LValue {
	if len(piece) == 1 {
		return characters[piece[0]]
	}
	s.chargeString(len(piece))
	if s.inData(piece) { // which rooms share
		return lua.LString(piece)
	}
	return lua.LString(strings.Clone(piece))
}

// fromStart turns a position that may count from the end into one that does not.
func fromStart(position, length int) int {
	if position < 0 {
		return max(position+length+1, 0)
	}
	return position
}

func slice(text string, first, last int) string {
	first, last = max(fromStart(first, len(text)), 1), min(fromStart(last, len(text)), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func stringByte(t *luaThread) int {
	text, first := t.checkString(1), t.optionalInt(2, 1)
	piece := slice(text, first, t.optionalInt(3, first))
	if len(piece) > maxValues {
		t.fail("string slice too long")
	}
	results := t.grow(len(piece))
	for i := range results {
		results[i] = boxInt(int(piece[i]))
	}
	return len(piece)
}

func stringChar(t *luaThread) int {
	text := make([]byte, t.L.GetTop())
	for i := range text {
		code := t.checkInt(i + 1)
		if code < 0 || code > 255 {
			t.failArgument(i+1, "invalid value")
		}
		text[i] = byte(code)
	}
	return t.push(t.substring(string(text)))
}

func rewriter(rewrite func([]byte)) *lua.LFunction {
	return builtin(func(t *luaThread) int {
		text := t.checkString(1)
		t.chargeString(len(text))
		t.charge(len(text) / slotsPerInstruction)
		bytes := []byte(text)
		rewrite(bytes)
		return t.push(lua.LString(bytes))
	})
}

// flipCase changes the ASCII letters of the alphabet that begins with a.
func flipCase(text []byte, a byte) {
	for i, c := range text {
		if c-a < 26 {
			text[i] ^= 'a' ^ 'A'
		}
	}
}

func stringRep(t *luaThread) int {
	text, count := t.checkString(1), t.checkInt(2)
	if count <= 0 || text == "" {
		return t.push(lua.LString(""))
	}
	t.checkLength(count) // so that the product cannot overflow
	t.chargeString(count * len(text))
	return t.push(lua.LString(strings.Repeat(text, count)))
}

func stringSub(t *luaThread) int {
	return t.push(t.substring(slice(t.checkString(1), t.checkInt(2), t.optionalInt(3, -1))))
}
