package pack

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/vm/syntax"
)

// refuseHostCalls names the first room:call in the rules. A game may have a call method of its own, as
// poker does, so it goes by the name room. One that it misses raises an error in the pack.
func refuseHostCalls(rules *bundle.Bundle) (err error) {
	for _, file := range slices.Sorted(maps.Keys(rules.Files)) {
		if !strings.HasSuffix(file, ".lua") {
			continue
		}
		chunk, mistake := syntax.Parse(strings.TrimPrefix(string(rules.Files[file]), "\uFEFF"))
		if mistake != nil {
			continue // the rules load, so nothing requires it
		}
		syntax.Walk(chunk, 1, func(node any, _ int) {
			if at, found := hostCall(node); found && err == nil {
				err = fmt.Errorf("%s:%d: room:call needs a server, so this game cannot be packed", file, at)
			}
		})
	}
	return err
}

func hostCall(node any) (line int, found bool) {
	switch node := node.(type) {
	case *syntax.Call:
		return node.Line, node.Method == "call" && lastName(node.Callee) == "room"
	case *syntax.Index:
		return node.Line, lastName(node) == "call" && lastName(node.Object) == "room"
	}
	return 0, false
}

// lastName is room for both room and self.room.
func lastName(e syntax.Expression) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.Name
	case *syntax.Index:
		key, _ := e.Key.(syntax.String)
		return string(key)
	}
	return ""
}
