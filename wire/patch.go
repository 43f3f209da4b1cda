package wire

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// PatchOp is one change to a view: add, remove or replace, after RFC 6902.
type PatchOp struct {
	Op    string `json:"op" jsonschema:"enum=add,enum=remove,enum=replace"`
	Path  string `json:"path"`
	Value any    `json:"value,omitempty"`
}

var unescape = strings.NewReplacer("~1", "/", "~0", "~")

// ApplyPatch patches an object, as encoding/json reads one, in place.
func ApplyPatch(document Object, ops []PatchOp) error {
	for _, op := range ops {
		if _, ok := apply(document, strings.Split(op.Path, "/")[1:], op); !ok {
			return fmt.Errorf("cannot %s %q", op.Op, op.Path)
		}
	}
	return nil
}

// apply returns the container, which is a new one if a list changed its length.
func apply(container any, path []string, op PatchOp) (_ any, ok bool) {
	if len(path) == 0 {
		return op.Value, op.Op == "replace"
	}
	key, last := unescape.Replace(path[0]), len(path) == 1
	switch c := container.(type) {
	case map[string]any:
		child, exists := c[key]
		switch {
		case last && op.Op == "add":
			c[key], ok = op.Value, true
		case last && op.Op == "remove":
			delete(c, key)
			ok = exists
		case exists:
			c[key], ok = apply(child, path[1:], op)
		}
	case []any:
		index, err := strconv.Atoi(key)
		switch {
		case err != nil || index < 0 || index > len(c):
		case last && op.Op == "add":
			return slices.Insert(c, index, op.Value), true
		case index == len(c):
		case last && op.Op == "remove":
			return slices.Delete(c, index, index+1), true
		default:
			c[index], ok = apply(c[index], path[1:], op)
		}
	}
	return container, ok
}
