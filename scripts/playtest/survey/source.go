package survey

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/vm/syntax"
)

var (
	// rootFields are what the rules call the roots of a path.
	rootFields = map[string]string{"public": "public", "private": "private", "mine": "private"}
	plainKey   = regexp.MustCompile(`^[A-Za-z_]\w*$`)
)

// neverWritten says whether the source shows that the rules cannot publish the last of a path's
// keys, whatever else they use that word for.
func (s *Survey) neverWritten(keys []string) bool {
	if rootFields[keys[0]] == "" || slices.ContainsFunc(keys, func(key string) bool { return !plainKey.MatchString(key) }) {
		return false
	}
	var used []string
	for _, owner := range slices.Concat([]string{rootFields[keys[0]]}, keys[1:len(keys)-1]) {
		used = nil
		for _, file := range s.rules.Bundle.Scripts() {
			members, whole := syntax.Members(string(s.rules.Bundle.Files[file]), owner)
			if !whole {
				return false
			}
			used = append(used, members...)
		}
	}
	return !slices.Contains(used, keys[len(keys)-1])
}

// roughPlace finds a text that no Lua file has whole: in a data file, or else by the longest
// string that it begins or ends with. Failing that, it is the layout's.
func (s *Survey) roughPlace(texts []string, words map[string][]vm.Position) vm.Position {
	piece := ""
	for _, text := range texts {
		if file, line := s.rules.Bundle.FindInData(text); file != "" {
			return vm.Position{File: file, Line: line}
		}
		for _, word := range slices.Sorted(maps.Keys(words)) {
			if len(word) > max(2, len(piece)) && (strings.HasPrefix(text, word) || strings.HasSuffix(text, word)) {
				piece = word
			}
		}
	}
	if places := words[cmp.Or(piece, "layout")]; len(places) > 0 {
		return likeliest(places, words)
	}
	return vm.Position{}
}
