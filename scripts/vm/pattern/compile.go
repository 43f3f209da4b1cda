// Package pattern matches Lua 5.1's string patterns within a budget of steps.
package pattern

import (
	"errors"
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"
)

const (
	maxCaptures = 32
	// maxItems bounds a pattern's memory and the matcher's recursion.
	maxItems = 20_000
)

type kind uint8

const (
	one           kind = iota
	optional           // x?
	longest            // x*, and x+ after a one
	whole              // a longest that can gain nothing by giving bytes back
	shortest           // x-
	opening            // (
	closing            // )
	backReference      // %1
	balanced           // %bxy
	frontier           // %f[x]
	atEnd              // $
	malformed          // Lua reports a mistake only if matching gets that far
)

type item struct {
	set         set
	follower    set // of a longest: the bytes that are worth giving back
	kind        kind
	capture     uint8
	open, close byte
}

type captureKind uint8

const (
	unfinished captureKind = iota
	text
	position
)

// Pattern is a compiled pattern. Goroutines may share it.
type Pattern struct {
	source   string
	anchors  bool
	anchored bool
	items    []item
	captures []captureKind
	mistake  error // what the malformed item reports
}

// recent caches short patterns, each in the slot of its hash.
var (
	recent [512]atomic.Pointer[Pattern]
	seed   = maphash.MakeSeed()
)

const maxCachedBytes = 100

// Compile never fails: Find reports mistakes. If anchors is false, a leading ^
// is an ordinary byte, as in string.gmatch.
func Compile(source string, anchors bool) *Pattern {
	if len(source) > maxCachedBytes {
		return compile(source, anchors)
	}
	slot := &recent[maphash.String(seed, source)%uint64(len(recent))]
	p := slot.Load()
	if p == nil || p.source != source || p.anchors != anchors {
		p = compile(source, anchors)
		slot.Store(p)
	}
	return p
}

func compile(source string, anchors bool) *Pattern {
	p := &Pattern{source: source, anchors: anchors}
	if anchors {
		source, p.anchored = strings.CutPrefix(source, "^")
	}
	for source != "" && p.mistake == nil {
		source = p.parseItem(source)
		if len(p.items) > maxItems {
			p.items = nil
			p.reject("pattern too complex")
		}
	}
	for i := range p.items {
		it := &p.items[i]
		if it.kind != longest {
			continue
		}
		it.follower = following(p.items[i+1:])
		if it.follower.disjoint(it.set) {
			it.kind = whole
		}
	}
	return p
}

// following returns a set of bytes outside which a match of items cannot begin.
func following(items []item) set {
	for _, next := range items {
		switch next.kind {
		case opening, closing:
			continue
		case one, atEnd:
			return next.set
		}
		break
	}
	return set{}.complement()
}

func (p *Pattern) add(next item, rest string) string {
	p.items = append(p.items, next)
	return rest
}

func (p *Pattern) reject(message string) string {
	p.mistake = errors.New(message)
	return p.add(item{kind: malformed}, "")
}

// parseItem adds what source begins with, and returns the rest.
func (p *Pattern) parseItem(source string) string {
	switch {
	case source[0] == '(':
		return p.parseOpening(source[1:])
	case source[0] == ')':
		for n, state := range slices.Backward(p.captures) {
			if state == unfinished {
				p.captures[n] = text
				return p.add(item{kind: closing, capture: uint8(n)}, source[1:])
			}
		}
		return p.reject("invalid pattern capture")
	case source == "$":
		return p.add(item{kind: atEnd}, "")
	case strings.HasPrefix(source, "%b"):
		if len(source) < 4 {
			return p.reject("unbalanced pattern")
		}
		return p.add(item{kind: balanced, open: source[2], close: source[3]}, source[4:])
	case strings.HasPrefix(source, "%f"):
		if !strings.HasPrefix(source, "%f[") {
			return p.reject("missing '[' after '%f' in pattern")
		}
		return p.parseClass(source[2:], frontier)
	case len(source) > 1 && source[0] == '%' && source[1]-'0' <= 9:
		n := source[1] - '1'
		if int(n) >= len(p.captures) || p.captures[n] == unfinished {
			return p.reject("invalid capture index")
		}
		return p.add(item{kind: backReference, capture: n}, source[2:])
	}
	return p.parseQuantifier(p.parseClass(source, one))
}

func (p *Pattern) parseOpening(rest string) string {
	if len(p.captures) == maxCaptures {
		return p.reject("too many captures")
	}
	state := unfinished
	if strings.HasPrefix(rest, ")") {
		state, rest = position, rest[1:]
	}
	p.captures = append(p.captures, state)
	return p.add(item{kind: opening, capture: uint8(len(p.captures) - 1)}, rest)
}

func (p *Pattern) parseQuantifier(rest string) string {
	if rest == "" {
		return rest
	}
	switch last := &p.items[len(p.items)-1]; rest[0] {
	case '?':
		last.kind = optional
	case '*':
		last.kind = longest
	case '-':
		last.kind = shortest
	case '+':
		p.add(item{kind: longest, set: last.set}, "")
	default:
		return rest
	}
	return rest[1:]
}

// parseClass adds an item for one byte, a dot, a %class or a [set].
func (p *Pattern) parseClass(source string, as kind) string {
	switch source[0] {
	case '.':
		return p.add(item{kind: as, set: set{}.complement()}, source[1:])
	case '%':
		if len(source) == 1 {
			return p.reject("malformed pattern (ends with '%')")
		}
		return p.add(item{kind: as, set: escaped(source[1])}, source[2:])
	case '[':
		return p.parseSet(source[1:], as)
	}
	return p.add(item{kind: as, set: span(source[0], source[0])}, source[1:])
}

func (p *Pattern) parseSet(source string, as kind) string {
	source, negated := strings.CutPrefix(source, "^")
	end := 0
	for ; end < len(source) && (end == 0 || source[end] != ']'); end++ {
		if source[end] == '%' {
			end++
		}
	}
	if end >= len(source) {
		return p.reject("malformed pattern (missing ']')")
	}
	var bytes set
	for i := 0; i < end; i++ {
		switch {
		case source[i] == '%':
			i++
			bytes = bytes.union(escaped(source[i]))
		case source[i+1] == '-' && i+2 < end:
			bytes = bytes.union(span(source[i], source[i+2]))
			i += 2
		default:
			bytes = bytes.union(span(source[i], source[i]))
		}
	}
	if negated {
		bytes = bytes.complement()
	}
	return p.add(item{kind: as, set: bytes}, source[end+1:])
}
