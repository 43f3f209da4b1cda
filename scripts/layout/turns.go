package layout

import (
	"slices"
	"strconv"
	"strings"
)

// TurnPaths lists the paths by which a layout shows everyone who is to play.
func TurnPaths(layout Table) (paths []string) {
	for _, w := range Widgets(layout) {
		if path := w.String("turn"); w.Type() == "seats" && strings.HasPrefix(path, "public.") {
			paths = append(paths, path)
		}
	}
	return paths
}

// Turns follows whom everyone sees as to play, and learns which asks come with that mark.
// The mark alone shows no ask, as a game may leave it on a player through a secret one.
type Turns struct {
	// These have a bit for each seat: those with the mark, and those that have just got it.
	marked, begun uint64
	asks          []string
}

// maxTurnAsks bounds that list, for rules that make up names.
const maxTurnAsks = 64

func seatBit(seat int) uint64 {
	if seat < 1 {
		return 0
	}
	return 1 << (seat - 1)
}

// Follow takes in a new view. The seats at paths have the mark, and so have those in marked.
func (t *Turns) Follow(paths []string, view View, marked uint64) {
	for _, path := range paths {
		Scope{View: &view}.visitNumbers(path, func(seat int) { marked |= seatBit(seat) })
	}
	t.marked, t.begun = marked, marked&^t.marked
}

// Opened notes an ask that came with the view last followed.
func (t *Turns) Opened(seat int, ask string) {
	if t.begun&seatBit(seat) != 0 && len(t.asks) < maxTurnAsks && !slices.Contains(t.asks, ask) {
		t.asks = append(t.asks, ask)
	}
}

// Shows says whether a seat has the mark, and asks of that name have opened as a turn began.
func (t *Turns) Shows(seat int, ask string) bool {
	return t.marked&seatBit(seat) != 0 && slices.Contains(t.asks, ask)
}

// visitNumbers calls visit with the whole number at a path, or with each of a list of them.
func (s Scope) visitNumbers(path string, visit func(int)) {
	value := s.At(path)
	if number, ok := value.(float64); ok {
		visit(int(number))
	}
	for position := range length(value) {
		if number, ok := member(value, strconv.Itoa(position+1)).(float64); ok {
			visit(int(number))
		}
	}
}
