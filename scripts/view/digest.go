package view

import (
	"encoding/binary"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/text"
)

// Digest is a running 64-bit hash. It finds a replay that went astray and is
// never shown to players, so it need not resist attack. Its values are stored
// data: what is fed to it, and how, may only change with the runtime.
type Digest uint64

// NewDigest returns that of nothing.
func NewDigest() Digest { return 0x6d6f6f6e68616c6c }

// Word feeds it 64 bits.
func (d Digest) Word(w uint64) Digest {
	d = (d ^ Digest(w)) * 0x9e3779b97f4a7c15
	return d ^ d>>32
}

// Int feeds it one.
func (d Digest) Int(n int) Digest { return d.Word(uint64(n)) }

// Number feeds it one.
func (d Digest) Number(f float64) Digest {
	if f == 0 {
		f = 0 // -0 is sent as 0
	}
	return d.Word(math.Float64bits(f))
}

// Flag feeds it one.
func (d Digest) Flag(b bool) Digest {
	if b {
		return d.Word(1)
	}
	return d.Word(0)
}

// String feeds it one.
func (d Digest) String(s string) Digest {
	d = d.Int(len(s))
	for ; len(s) >= 8; s = s[8:] {
		d = d.Word(binary.BigEndian.Uint64([]byte(s[:8])))
	}
	var w uint64
	for i := range len(s) {
		w = w<<8 | uint64(s[i])
	}
	return d.Word(w)
}

// Text feeds it one as the rules wrote it.
func (d Digest) Text(t text.Text) Digest { return d.String(t.String()) }

// TextMember feeds it a key and its text, or nothing if that is empty. So a new key
// changes nothing for the games that were stored without it.
func (d Digest) TextMember(key string, t text.Text) Digest {
	if t.IsEmpty() {
		return d
	}
	return d.String(key).Text(t)
}

// Node feeds it one, which may be nil.
func (d Digest) Node(n Node) Digest {
	switch n := n.(type) {
	case lua.LNumber:
		return d.Word('n').Number(float64(n))
	case lua.LString:
		return d.Word('s').String(string(n))
	case lua.LBool:
		return d.Word('b').Flag(bool(n))
	case *Table:
		return d.Word('t').Word(uint64(n.digest))
	case text.Text:
		return d.Word('s').Text(n)
	}
	return d.Word('0')
}

// Fragment feeds it one, in all languages. Such a digest is not for storing.
func (d Digest) Fragment(f Fragment) Digest {
	return d.String(string(f.json)).String(string(f.tails()))
}
