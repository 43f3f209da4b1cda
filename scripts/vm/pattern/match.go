package pattern

import (
	"errors"
	"strings"
)

// ErrTooLong is Find's error when it runs out of steps.
var ErrTooLong = errors.New("pattern takes too long")

// Position is the end of a capture that is a position, written ().
const Position = -1

// The results of match other than the end of one.
const (
	failed  = -1
	stopped = -2
)

// Matcher looks for a pattern in one subject.
type Matcher struct {
	Start, End int // of the last match

	pattern  *Pattern
	subject  string
	steps    int // that are left
	err      error
	captures [maxCaptures]struct{ start, end int32 }
	// The last run that a whole item scanned. Remembering it keeps %s*$ from
	// scanning the same spaces from each of their positions.
	run struct {
		item       *item
		start, end int
	}
}

// Matcher returns a matcher for a subject of under 2 GiB.
func (p *Pattern) Matcher(subject string) Matcher { return Matcher{pattern: p, subject: subject} }

// Anchored reports whether the pattern matches only where the search starts.
func (m *Matcher) Anchored() bool { return m.pattern.anchored }

// Captures counts the pattern's captures.
func (m *Matcher) Captures() int { return len(m.pattern.captures) }

// Capture returns the bounds of the last match's nth capture, from 0.
func (m *Matcher) Capture(n int) (start, end int, err error) {
	switch {
	case n >= m.Captures():
		return 0, 0, errors.New("invalid capture index")
	case m.pattern.captures[n] == unfinished:
		return 0, 0, errors.New("unfinished capture")
	}
	return int(m.captures[n].start), int(m.captures[n].end), nil
}

// Find looks for the first match that starts at or after from, and returns how
// many of the allowed steps it took.
func (m *Matcher) Find(from, allowed int) (found bool, steps int, err error) {
	m.steps, m.err = allowed, nil
	for start := from; start <= len(m.subject); start++ {
		end := m.match(m.pattern.items, start)
		if end >= 0 {
			m.Start, m.End = start, end
			return true, allowed - m.steps, nil
		}
		if end == stopped || m.pattern.anchored {
			break
		}
	}
	return false, allowed - m.steps, m.err
}

func (m *Matcher) accepts(it *item, at int) bool {
	return at < len(m.subject) && it.set.has(m.subject[at])
}

// match returns where a match of items that starts at a position ends.
func (m *Matcher) match(items []item, at int) int {
	for i := range items {
		m.steps--
		if m.steps < 0 {
			m.err = ErrTooLong
			return stopped
		}
		switch it := &items[i]; it.kind {
		case one:
			if !m.accepts(it, at) {
				return failed
			}
			at++
		case optional:
			if m.accepts(it, at) {
				if end := m.match(items[i+1:], at+1); end != failed {
					return end
				}
			}
		case longest:
			for last := m.scan(it, at); last > at; last-- {
				if last < len(m.subject) && !it.follower.has(m.subject[last]) {
					continue
				}
				if end := m.match(items[i+1:], last); end != failed {
					return end
				}
			}
		case whole:
			if m.run.item != it || at < m.run.start || at > m.run.end {
				m.run.item, m.run.start, m.run.end = it, at, m.scan(it, at)
			}
			at = m.run.end
		case shortest:
			for ; m.accepts(it, at); at++ {
				if end := m.match(items[i+1:], at); end != failed {
					return end
				}
			}
		case malformed:
			m.err = m.pattern.mistake
			return stopped
		default:
			at = m.matchSpecial(it, at)
			if at == failed {
				return failed
			}
		}
	}
	return at
}

// scan returns the end of the run of an item's bytes.
func (m *Matcher) scan(it *item, start int) int {
	end := start
	for m.accepts(it, end) {
		end++
	}
	m.steps -= (end - start) / 2
	return end
}

// matchSpecial handles the items that match in at most one way.
func (m *Matcher) matchSpecial(it *item, at int) int {
	switch capture := &m.captures[it.capture]; it.kind {
	case opening:
		capture.start, capture.end = int32(at), Position
		return at
	case closing:
		capture.end = int32(at)
		return at
	case atEnd:
		if at == len(m.subject) {
			return at
		}
	case frontier:
		if !it.set.has(m.byteAt(at-1)) && it.set.has(m.byteAt(at)) {
			return at
		}
	case backReference:
		if capture.end != Position {
			earlier := m.subject[capture.start:capture.end]
			m.steps -= len(earlier) / 16
			if strings.HasPrefix(m.subject[at:], earlier) {
				return at + len(earlier)
			}
		}
	case balanced:
		return m.matchBalanced(it, at)
	}
	return failed
}

// byteAt returns 0 outside the subject.
func (m *Matcher) byteAt(at int) byte {
	if at < 0 || at >= len(m.subject) {
		return 0
	}
	return m.subject[at]
}

func (m *Matcher) matchBalanced(it *item, at int) int {
	if at >= len(m.subject) || m.subject[at] != it.open {
		return failed
	}
	depth, end := 1, at+1
	for ; end < len(m.subject) && depth > 0; end++ {
		switch m.subject[end] {
		case it.close:
			depth--
		case it.open:
			depth++
		}
	}
	m.steps -= (end - at) / 2
	if depth > 0 {
		return failed
	}
	return end
}
