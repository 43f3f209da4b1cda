package layout

import (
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

// VisitNumbers calls visit with the whole number at a path, or with each of a list of them.
func (s Scope) VisitNumbers(path string, visit func(int)) {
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
