package lib

import (
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// place is a hex, a corner or an edge. All lie on one lattice: axial coordinates, in
// sixths of the way from a hex to the next.
type place struct{ a, b int64 }

// maxCoordinate keeps a point of the lattice exact as a Lua number.
const maxCoordinate = 1 << 50

// What reading a place and looking in one direction cost, in instructions.
const readCost, directionCost = 20, 8

var (
	sides  = [6]place{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}   // clockwise from the east
	points = [6]place{{1, -2}, {2, -1}, {1, 1}, {-1, 2}, {-2, 1}, {-1, -1}} // clockwise from the north
)

// kind is the letter that its name begins with, or 0 if nothing lies at this point.
func (p place) kind() byte {
	switch {
	case p.a%6 == 0 && p.b%6 == 0:
		return 'h'
	case p.a%3 == 0 && p.b%3 == 0:
		return 'e'
	case p.a%2 == 0 && (p.a-p.b)%6 == 0:
		return 'c'
	}
	return 0
}

// scaleOf is the unit in which the names of a kind count.
func scaleOf(kind byte) int64 {
	switch kind {
	case 'h':
		return 6
	case 'e':
		return 3
	}
	return 2
}

// appendName writes such as "h1,-2".
func (p place) appendName(name []byte) []byte {
	kind := p.kind()
	name = strconv.AppendInt(append(name, kind), p.a/scaleOf(kind), 10)
	return strconv.AppendInt(append(name, ','), p.b/scaleOf(kind), 10)
}

func parsePlace(n vm.Native, value lua.LValue) place {
	n.Charge(readCost)
	var room [40]byte
	if name, _ := value.(lua.LString); name != "" && len(name) <= len(room) {
		across, down, _ := strings.Cut(string(name[1:]), ",")
		a, _ := strconv.ParseInt(across, 10, 64) // a mistake shows in the name
		b, _ := strconv.ParseInt(down, 10, 64)
		p := place{a * scaleOf(name[0]), b * scaleOf(name[0])}
		if max(a, b) <= maxCoordinate && min(a, b) >= -maxCoordinate && p.kind() != 0 && string(p.appendName(room[:0])) == string(name) {
			return p
		}
	}
	n.Fail(n.ToString(value).String() + " is no hex, corner or edge; make them with hexes.at, hexes.corners and the like")
	return place{}
}

var kindNames = map[byte]lua.LValue{'h': lua.LString("h"), 'e': lua.LString("e"), 'c': lua.LString("c")}

func readPlace(n vm.Native) int {
	p := parsePlace(n, n.Argument(1))
	return n.Push(kindNames[p.kind()], n.Number(float64(p.a)), n.Number(float64(p.b)))
}

// reach gives the directions in which places of one kind touch those of another, and how far away.
func reach(from, to byte) (directions *[6]place, distance int64) {
	switch {
	case from == 'h' && to == 'h':
		return &sides, 6
	case from != 'c' && to != 'c':
		return &sides, 3
	case from != 'e' && to != 'e':
		return &points, 2
	}
	return &points, 1
}

func touching(n vm.Native) int {
	places, wanted := n.Argument(1), lua.LVAsString(n.Argument(2))
	found, seen := n.PushList(0), map[place]bool{}
	add := func(from place) {
		kind := from.kind()
		if wanted != "" {
			kind = wanted[0]
		}
		directions, distance := reach(from.kind(), kind)
		for _, direction := range directions {
			n.Charge(directionCost)
			if other := (place{from.a + direction.a*distance, from.b + direction.b*distance}); other.kind() == kind && !seen[other] {
				seen[other] = true
				n.Append(found, n.String(string(other.appendName(make([]byte, 0, 16)))))
			}
		}
	}
	if places.Type() != lua.LTTable {
		add(parsePlace(n, n.ToString(places)))
		return 1
	}
	for _, item := range n.Items(1) {
		add(parsePlace(n, item))
	}
	return 1
}
