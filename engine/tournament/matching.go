package tournament

import "slices"

const unmatched = -1

// matching pairs the vertices of a graph, which are numbered so that neighbours suit each other best.
type matching struct {
	allowed func(a, b int) bool
	mates   []int
}

func newMatching(vertices int, allowed func(a, b int) bool) *matching {
	return &matching{allowed, slices.Repeat([]int{unmatched}, vertices)}
}

func (m *matching) join(a, b int) { m.mates[a], m.mates[b] = b, a }

// joinNearest gives each free vertex in turn the first free one after it that is good, or else the nearest.
func (m *matching) joinNearest(good func(vertex, nearest, other int) bool) {
	for v := range m.mates {
		nearest := unmatched
		for other := v + 1; other < len(m.mates) && m.mates[v] == unmatched; other++ {
			if m.mates[other] != unmatched || !m.allowed(v, other) {
				continue
			}
			if nearest == unmatched {
				nearest = other
			}
			if good(v, nearest, other) {
				m.join(v, other)
			}
		}
		if m.mates[v] == unmatched && nearest != unmatched {
			m.join(v, nearest)
		}
	}
}

// complete changes pairs until no matching has more, by Edmonds' blossom algorithm.
func (m *matching) complete() {
	for root := range m.mates {
		if m.mates[root] == unmatched {
			newPathSearch(m).augment(root)
		}
	}
}

// pathSearch looks for a path between two free vertices on which every second edge is a pair.
type pathSearch struct {
	*matching
	// parents leads back to the root. bases has the base of each vertex's blossom, which is a cycle of odd length.
	parents, bases []int
	queue          []int
	queued         []bool
}

func newPathSearch(m *matching) *pathSearch {
	n := len(m.mates)
	s := &pathSearch{matching: m, parents: slices.Repeat([]int{unmatched}, n), bases: make([]int, n), queued: make([]bool, n)}
	for v := range n {
		s.bases[v] = v
	}
	return s
}

func (s *pathSearch) enqueue(v int) {
	if !s.queued[v] {
		s.queue, s.queued[v] = append(s.queue, v), true
	}
}

// augment makes one more pair, with root in it, if there is a path for that.
func (s *pathSearch) augment(root int) {
	s.enqueue(root)
	for next := 0; next < len(s.queue); next++ {
		v := s.queue[next]
		for distance := 1; distance < len(s.mates); distance++ { // nearest first, so that pairs change little
			if s.follow(v, v-distance) || s.follow(v, v+distance) {
				return
			}
		}
	}
}

// follow tries an edge, and says whether it has completed the path.
func (s *pathSearch) follow(from, to int) bool {
	switch {
	case to < 0 || to >= len(s.mates) || s.bases[from] == s.bases[to] || s.mates[from] == to || !s.allowed(from, to):
	case s.queued[to]:
		s.shrinkBlossom(from, to)
	case s.parents[to] != unmatched:
	case s.mates[to] != unmatched:
		s.parents[to] = from
		s.enqueue(s.mates[to])
	default:
		s.parents[to] = from
		for v := to; v != unmatched; {
			parent := s.parents[v]
			next := s.mates[parent]
			s.join(v, parent)
			v = next
		}
		return true
	}
	return false
}

func (s *pathSearch) shrinkBlossom(a, b int) {
	base, inside := s.commonBase(a, b), make([]bool, len(s.mates))
	mark := func(v, child int) {
		for s.bases[v] != base {
			mate := s.mates[v]
			inside[s.bases[v]], inside[s.bases[mate]] = true, true
			s.parents[v] = child
			v, child = s.parents[mate], mate
		}
	}
	mark(a, b)
	mark(b, a)
	for v := range s.bases {
		if inside[s.bases[v]] {
			s.bases[v] = base
			s.enqueue(v)
		}
	}
}

// commonBase is where the ways from two vertices to the root meet.
func (s *pathSearch) commonBase(a, b int) int {
	up := func(base int) int { return s.bases[s.parents[s.mates[base]]] }
	way := []int{s.bases[a]}
	for s.mates[way[len(way)-1]] != unmatched {
		way = append(way, up(way[len(way)-1]))
	}
	b = s.bases[b]
	for !slices.Contains(way, b) {
		b = up(b)
	}
	return b
}
