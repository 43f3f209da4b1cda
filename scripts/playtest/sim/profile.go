package sim

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/vm"
)

const (
	maxHotLines = 20
	// maxShownSource is how many characters of a line fit in a terminal, beside its place.
	maxShownSource = 80
)

// Hottest says where the rules and their bots spend their instructions, as estimated from samples.
type Hottest struct {
	InstructionsPerGame int       `json:"instructions_per_game"`
	Lines               []HotLine `json:"lines"`
}

// HotLine is a line's share of all instructions. That includes the library calls on it,
// but not the designer's own functions that it calls.
type HotLine struct {
	File   string  `json:"file"`
	Line   int     `json:"line"`
	Share  float64 `json:"share"`
	Source string  `json:"source"`
}

type lineCounts map[vm.Position]int

func (c lineCounts) add(profile *vm.Profile) {
	if profile == nil {
		return
	}
	for at, instructions := range profile.Instructions {
		c[at] += instructions
	}
}

// hottest is nil if no line was counted.
func (c lineCounts) hottest(program *vm.Program, games int) *Hottest {
	total := 0
	for _, instructions := range c {
		total += instructions
	}
	if total == 0 {
		return nil
	}
	places := slices.SortedFunc(maps.Keys(c), func(a, b vm.Position) int {
		return cmp.Or(cmp.Compare(c[b], c[a]), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	h := &Hottest{InstructionsPerGame: total / games}
	for _, at := range places[:min(len(places), maxHotLines)] {
		h.Lines = append(h.Lines, HotLine{at.File, at.Line, float64(c[at]) / float64(total), program.SourceLine(at)})
	}
	return h
}

// Summary says what the shares are of.
func (h *Hottest) Summary() string {
	return fmt.Sprintf("A game runs about %s, bots included.", count(h.InstructionsPerGame, "instruction"))
}

func (h *Hottest) write(text *strings.Builder) {
	places, width := make([]string, len(h.Lines)), 0
	for i, line := range h.Lines {
		places[i] = fmt.Sprintf("%s:%d", line.File, line.Line)
		width = max(width, len(places[i]))
	}
	text.WriteString("Hottest lines\n")
	for i, line := range h.Lines {
		fmt.Fprintf(text, "  %6s  %-*s  %.*s\n", percent(line.Share), width, places[i], maxShownSource, line.Source)
	}
	fmt.Fprintf(text, "  %s\n\n", h.Summary())
}
