package game

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// digest is a running 64-bit hash. It finds a replay that went astray and is
// never shown to players, so it need not resist attack. Its values are stored
// data: what is fed to it, and how, may only change with Runtime.
type digest uint64

func newDigest() digest { return 0x6d6f6f6e68616c6c }

func (d digest) word(w uint64) digest {
	d = (d ^ digest(w)) * 0x9e3779b97f4a7c15
	return d ^ d>>32
}

func (d digest) number(n int) digest { return d.word(uint64(n)) }

func (d digest) float(f float64) digest {
	if f == 0 {
		f = 0 // -0 is sent as 0
	}
	return d.word(math.Float64bits(f))
}

func (d digest) flag(b bool) digest {
	if b {
		return d.word(1)
	}
	return d.word(0)
}

func (d digest) text(s string) digest {
	if s != "" && s[0] == textMark[0] {
		s = finishedText(s)
	}
	d = d.number(len(s))
	var w uint64
	for i := range len(s) {
		w = w<<8 | uint64(s[i])
		if i%8 == 7 {
			d, w = d.word(w), 0
		}
	}
	return d.word(w)
}

func (d digest) node(n node) digest {
	switch n := n.(type) {
	case lua.LNumber:
		return d.word('n').float(float64(n))
	case lua.LString:
		return d.word('s').text(string(n))
	case lua.LBool:
		return d.word('b').flag(bool(n))
	case *composite:
		return d.word('t').word(uint64(n.digest))
	}
	return d.word('0')
}
