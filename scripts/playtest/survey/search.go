package survey

import (
	"bytes"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"github.com/moonhall/moonhall/scripts/game"
)

// Search is some names of the layout to look for. It never changes, so goroutines may share it.
type Search []wanted

type wanted struct {
	index int
	// word is in the frames of the step that brings it about.
	word string
}

// isIn looks for the word at the end of a string, or inside a patch's path.
func (w wanted) isIn(frame []byte) bool {
	return bytes.Contains(frame, []byte(w.word+`"`)) || bytes.Contains(frame, []byte(w.word+"/"))
}

// Missing returns the paths, asks and events that no game has come to yet.
func (s *Survey) Missing() (search Search) {
	for i, n := range s.names {
		if !s.isMissing(i) {
			continue
		}
		w := wanted{index: i}
		for _, key := range strings.Split(n.text, ".")[rootKeys(n):] {
			if strings.IndexFunc(key, unicode.IsLetter) == 0 { // and so neither a position nor one such as $me
				w.word = key
			}
		}
		search = append(search, w)
	}
	return search
}

func rootKeys(n name) int {
	if n.kind == aPath {
		return 1
	}
	return 0
}

// LookFor is a cheap Observe, which only notes the warnings and the names of a search that a step comes to.
// What it finds of one name does not depend on the others.
func (s *Survey) LookFor(search Search, g *game.Game, out game.Output) {
	s.NoteWarnings(out)
	if !slices.ContainsFunc(search, func(w wanted) bool { return !s.found[w.index] }) {
		return
	}
	frames := framesOf(g)
	var mentioned []int
	for _, w := range search {
		if s.found[w.index] || !slices.ContainsFunc(frames, w.isIn) {
			continue
		}
		// A word that keeps coming up in vain is looked into ever more seldom.
		s.mentions[w.index]++
		if bits.OnesCount(s.mentions[w.index]) == 1 {
			mentioned = append(mentioned, w.index)
		}
	}
	if mentioned == nil {
		return
	}
	step := s.Blank()
	step.observe(g, frames, func(i int) bool { return slices.Contains(mentioned, i) })
	for _, i := range mentioned {
		if !step.isMissing(i) {
			s.found[i] = true
		}
	}
}
