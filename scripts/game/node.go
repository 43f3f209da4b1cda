package game

import (
	"encoding/json"
	"math"
	"strconv"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
)

// node is a Lua value as it was when it was published: a scalar as itself, a
// player as its seat number, and a table as a *composite. Sharing Lua's type
// lets one comparison find that a scalar has not changed.
type node = lua.LValue

// composite is a JSON array, or an object with its keys sorted. Sorting also
// hides the order in which the rules filled a table. Its content never changes, so a
// step that fails half-way leaves the views of the step before.
type composite struct {
	object bool
	flat   bool // it holds no composite
	keys   []string
	values []node
	// sources is a cache, for a list in a view: the table that each flat item was
	// last read from, or nil.
	sources []*lua.LTable
	// index is set for a large table in a view, whose values do change: see large.go.
	index  *itemIndex
	digest digest
	bytes  int // about its size as JSON
}

func (*composite) String() string       { return "published table" }
func (*composite) Type() lua.LValueType { return lua.LTUserData }

// valueBytes is about what a number and its comma take as JSON.
const valueBytes = 4

// nothing is the empty object that each view begins as.
var nothing = newComposite(true, nil, nil)

func newComposite(object bool, keys []string, values []node) *composite {
	d, bytes := newDigest().flag(object), 0
	for _, key := range keys {
		d, bytes = d.text(key), bytes+len(key)+valueBytes
	}
	flat := true
	for _, value := range values {
		d, bytes = d.node(value), bytes+nodeBytes(value)
		_, nested := value.(*composite)
		flat = flat && !nested
	}
	return &composite{object: object, flat: flat, keys: keys, values: values, digest: d, bytes: bytes}
}

const cutText = "is not UTF-8; was it cut inside a character? string.sub and # count bytes"

// isCut says whether a text must be refused, since players could not read it.
// Runtime 1 sent it all the same, and rules that were stored then must still load.
func (g *Game) isCut(text string) bool {
	return !g.config.ForgiveText && !utf8.ValidString(finishedText(text)) && !g.legacy() && (g.header.Runtime != 0 || !g.rules.stored)
}

// asSent is text as a client gets it, where each byte that is not UTF-8 is U+FFFD.
// A key must be kept that way, since the client names it so.
func asSent(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	return string([]rune(text))
}

func nodeBytes(n node) int {
	switch n := n.(type) {
	case lua.LString:
		return valueBytes + len(n)
	case *composite:
		return valueBytes + n.bytes
	}
	return valueBytes
}

func appendNode(b []byte, n node) []byte {
	switch n := n.(type) {
	case lua.LNumber:
		return appendNumber(b, float64(n))
	case lua.LString:
		return appendString(b, string(n))
	case lua.LBool:
		return strconv.AppendBool(b, bool(n))
	case *composite:
		brackets := "[]"
		if n.object {
			brackets = "{}"
		}
		b = append(b, brackets[0])
		for i, value := range n.values {
			b = appendComma(b)
			if n.object {
				b = append(appendString(b, n.keys[i]), ':')
			}
			b = appendNode(b, value)
		}
		return append(b, brackets[1])
	}
	return append(b, "null"...)
}

func appendNumber(b []byte, f float64) []byte {
	if f == math.Trunc(f) && math.Abs(f) <= 1<<53 {
		return strconv.AppendInt(b, int64(f), 10)
	}
	return strconv.AppendFloat(b, f, 'g', -1, 64)
}

func appendInt(b []byte, n int) []byte { return strconv.AppendInt(b, int64(n), 10) }

// appendString copies plain ASCII itself, which is most of every frame.
func appendString(b []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			if finished, recipe, marked := splitText(s); marked {
				return appendMarkedText(b, finished, recipe)
			}
			quoted, _ := json.Marshal(s) // a string always marshals
			return append(b, quoted...)
		}
	}
	return append(append(append(b, '"'), s...), '"')
}

// appendComma separates the next item from the one before, if there is one.
func appendComma(b []byte) []byte {
	if len(b) == 0 || b[len(b)-1] == '[' || b[len(b)-1] == '{' {
		return b
	}
	return append(b, ',')
}

// appendKey begins an object's next member. The key needs no escapes.
func appendKey(b []byte, key string) []byte {
	return append(append(append(appendComma(b), '"'), key...), '"', ':')
}
