package texts

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/scripts/vm"
)

// plainValue is a word that went into a template as a string, and so reads the same in every language.
type plainValue struct{ name, value string }

var playingCard = regexp.MustCompile(`^[2-9TJQKA][cdhs]$`)

// Filled passes over marks, and the words of a list, which are what a word game is played with.
func (t *Texts) Filled(name, value string, at vm.Position) {
	if !hasWords(layout.WithoutIcons(value)) || playingCard.MatchString(value) {
		return
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if _, known := t.plain[at]; known {
		return
	}
	if _, written := t.literals[value]; !written {
		if file, _ := t.rules.Bundle.FindInData(value); file == "" || strings.HasSuffix(file, ".txt") {
			return
		}
	}
	t.plain[at] = plainValue{name, value}
}

func (t *Texts) plainWarnings() (warnings []vm.Warning) {
	byLine := func(a, b vm.Position) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) }
	for _, at := range slices.SortedFunc(maps.Keys(t.plain), byLine) {
		plain := t.plain[at]
		message := fmt.Sprintf("{%s} is the plain string %q, which is never translated; pass it as moonhall.text(%[2]q)", plain.name, plain.value)
		warnings = append(warnings, vm.Warning{Position: at, Message: message})
	}
	return warnings
}
