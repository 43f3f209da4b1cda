package game

import (
	"slices"
	"strings"
	"unsafe"
)

// verbatim marks words that no client may look up.
func verbatim(words string) string { return filledText("{words}", "words", words) }

// noteHeard remembers the strings in a player's input. It goes by their address: by their
// content, whoever typed one of the game's texts would keep it from being translated.
func (g *Game) noteHeard(input any) {
	switch value := input.(type) {
	case string:
		if g.heard == nil {
			g.heard = map[*byte]string{}
		}
		g.heard[unsafe.StringData(value)] = value
	case []any:
		for _, item := range value {
			g.noteHeard(item)
		}
	case map[string]any:
		for _, item := range value {
			g.noteHeard(item)
		}
	}
}

// isHeard says whether a string is a player's name, or something that they typed.
func (g *Game) isHeard(words string) bool {
	if words == "" {
		return false
	}
	address := unsafe.StringData(words)
	return g.heard[address] != "" || slices.ContainsFunc(g.seats, func(s *seat) bool { return unsafe.StringData(s.name) == address })
}

// heardBraces keeps a name in braces from failing rules that joined it onto a template.
func (g *Game) heardBraces() bool {
	for _, heard := range g.heard {
		if strings.Contains(heard, "{") {
			return true
		}
	}
	return slices.ContainsFunc(g.seats, func(s *seat) bool { return strings.Contains(s.name, "{") })
}

func takesText(s shape) bool {
	switch s := s.(type) {
	case *textShape:
		return true
	case *stagedShape:
		return slices.ContainsFunc(s.stages, func(after *stage) bool { return after != nil && takesText(after.shape) })
	}
	return slices.ContainsFunc(partsOf(s), func(p part) bool { return takesText(p.shape) })
}
