package form

import (
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/spelling"
	"github.com/moonhall/moonhall/scripts/vm"
)

var missingMethod = regexp.MustCompile(`^attempt to call method '(\w+)' \(a nil value\)$`)

// MethodHint says how to mend a call of a method that the room lacks, given the metatables
// of a room and a player. It goes by the source line, since room.name must stay nil for the
// rules' own fields.
func MethodHint(failure *vm.Error, room, player *lua.LTable) string {
	match := missingMethod.FindStringSubmatch(failure.Message)
	if match == nil || !strings.Contains(failure.Source, "room:"+match[1]) {
		return ""
	}
	if slices.Contains(methodsOf(player), match[1]) {
		return "; did you mean p:" + match[1] + "?"
	}
	methods := methodsOf(room)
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
