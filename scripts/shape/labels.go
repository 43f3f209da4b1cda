package shape

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Labels remembers which label or image went with which choice of a spec. A list of
// them that was made once then still fits when the choices have changed.
type Labels struct {
	last, now map[[2]lua.LValue]pairing
}

type pairing struct{ choices, labels []lua.LValue }

// BeginReading is called before each reading of the spec.
func (l *Labels) BeginReading() { l.last, l.now = l.now, map[[2]lua.LValue]pairing{} }

// rereading says that the spec in hand has been read before.
func (l *Labels) rereading() bool { return l != nil && l.last != nil }

// align returns a label for each choice, which is empty for a newcomer. lists holds
// the two tables that choices and labels come from.
func (l *Labels) align(lists [2]lua.LValue, choices, labels []lua.LValue) []lua.LValue {
	if l == nil {
		return labels
	}
	known, found := l.last[lists]
	if !found || !slices.Equal(known.labels, labels) {
		l.now[lists] = pairing{slices.Clone(choices), slices.Clone(labels)}
		return labels
	}
	l.now[lists] = known
	if slices.Equal(known.choices, choices) {
		return labels
	}
	byChoice := map[lua.LValue]lua.LValue{}
	for i, choice := range known.choices {
		byChoice[choice] = known.labels[i]
	}
	aligned := make([]lua.LValue, len(choices))
	for i, choice := range choices {
		aligned[i] = byChoice[choice]
		if aligned[i] == nil {
			aligned[i] = lua.LString("")
		}
	}
	return aligned
}
