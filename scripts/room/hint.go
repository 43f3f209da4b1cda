package room

import (
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/spelling"
	"github.com/moonhall/moonhall/scripts/vm"
)

var missingMethod = regexp.MustCompile(`^attempt to call method '(\w+)' \(a nil value\)$`)

// methodHint says how to mend a call of a method that the room lacks. It goes by
// the source line, since room.name must stay nil for the rules' own fields.
func methodHint(failure *vm.Error) string {
	match := missingMethod.FindStringSubmatch(failure.Message)
	if match == nil || !strings.Contains(failure.Source, "room:"+match[1]) {
		return ""
	}
	if slices.Contains(methodsOf(current.player), match[1]) {
		return "; did you mean p:" + match[1] + "?"
	}
	methods := methodsOf(current.room)
	if near := spelling.Nearest(match[1], methods); near != "" {
		return "; did you mean room:" + near + "?"
	}
	return "; the room's methods are: " + strings.Join(methods, ", ")
}

func methodsOf(metatable *lua.LTable) (names []string) {
	for name := range vm.Fields(metatable.RawGetString("__index").(*lua.LTable)) {
		names = append(names, name.String())
	}
	return names
}
