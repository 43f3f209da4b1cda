package game

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// The sounds and the widgets that a layout gives to events.

var (
	stockSounds = []string{"move", "capture", "card", "chips", "dice", "hit", "magic", "bell", "gong", "turn", "low", "win", "end"}
	layoutShow  = layoutPart{needs: []string{"widgets"}, rules: map[string]layoutRule{
		"widgets": listOf(checkWidget), "seat": checkPath, "seconds": checkShowSeconds,
	}}
)

const maxShowSeconds = 10

// byEvent checks each value of a table that is keyed by the names of events.
func byEvent(check layoutRule) layoutRule {
	return func(f form, key string) {
		table, ok := f.get(key).(*lua.LTable)
		if !ok || len(vm.List(table)) > 0 {
			f.wrong(key, "a table keyed by the names of events")
			return
		}
		events := form{f.g, within(f, key), table, f.err}
		for name := range vm.Fields(table) {
			check(events, name.String())
		}
	}
}

func checkSound(f form, key string) {
	if strings.Contains(f.text(key), ".") {
		checkAssetName(f, key)
	} else {
		oneWordOf(stockSounds...)(f, key)
	}
}

func checkShow(f form, key string) {
	if table, ok := f.get(key).(*lua.LTable); ok && len(vm.List(table)) > 0 {
		listOf(checkWidget)(f, key)
	} else {
		layoutShow.check(f, key)
	}
}

func checkShowSeconds(f form, key string) {
	if seconds := f.number(key); seconds <= 0 || seconds > maxShowSeconds {
		f.wrong(key, "above 0, and at most 10")
	}
}

// rootsAt adds the root event within a layout's show.
func rootsAt(f form, roots []string) []string {
	if strings.HasPrefix(f.what, "layout.show.") {
		return append(slices.Clone(roots), "event")
	}
	return roots
}
