package saved

import (
	"errors"
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

var errTooMuch = errors.New("too much")

// mistake is a value that would not come back as it is.
type mistake struct{ path, problem string }

func (m *mistake) Error() string { return m.path + " " + m.problem }

func wrong(format string, args ...any) error { return &mistake{problem: fmt.Sprintf(format, args...)} }

// under adds a step to the front of a mistake's path.
func under(step string, err error) error {
	if m, ok := errors.AsType[*mistake](err); ok {
		m.path = step + m.path
	}
	return err
}

// encoder turns one p.saved into JSON. Unlike a view, it converts nothing: the next game must get what this one left.
type encoder struct {
	world *world.World
	// bytesLeft counts less than the JSON takes, and only ends the work early.
	bytesLeft int
	// tables lists those that were read.
	tables []*lua.LTable
}

func (e *encoder) document(value lua.LValue) (Document, error) {
	table, ok := value.(*lua.LTable)
	if !ok || e.world.Player(table) != nil || len(vm.List(table)) > 0 {
		return nil, wrong("is %s, but must stay a table with names as keys; put the value in a field of it", e.world.Describe(value))
	}
	e.tables = append(e.tables, table)
	fields, err := e.object(table, world.MaxInputDepth)
	document := make(Document, len(fields))
	for key, field := range fields {
		document[key] = world.Marshal(field)
	}
	return document, err
}

func (e *encoder) value(value lua.LValue, depthLeft int) (any, error) {
	e.bytesLeft -= 2
	if e.bytesLeft < 0 {
		return nil, errTooMuch
	} else if depthLeft < 0 {
		return nil, wrong("is nested more than %d deep, or holds itself", world.MaxInputDepth)
	}
	switch v := value.(type) {
	case lua.LBool:
		return bool(v), nil
	case lua.LString:
		e.bytesLeft -= len(v)
		if e.bytesLeft < 0 {
			return nil, errTooMuch
		}
		return string(v), nil
	case lua.LNumber:
		if number := float64(v); !math.IsNaN(number) && !math.IsInf(number, 0) {
			return number, nil
		}
	case *lua.LTable:
		if e.world.Player(v) == nil && v != e.world.Room {
			return e.table(v, depthLeft)
		}
	}
	return nil, wrong("is %s; only strings, finite numbers, booleans and plain tables can be saved", e.world.Describe(value))
}

func (e *encoder) table(table *lua.LTable, depthLeft int) (any, error) {
	e.tables = append(e.tables, table)
	items := vm.List(table)
	if len(items) == 0 {
		fields, err := e.object(table, depthLeft)
		if err == nil && len(fields) == 0 && !e.world.IsMap(table) {
			return []any{}, nil
		}
		return fields, err
	}
	if gap := slices.Index(items, lua.LNil); gap >= 0 {
		return nil, wrong("is a list whose item %d is nil; fill it with false, or use strings as keys", gap+1)
	}
	for key := range vm.Fields(table) {
		return nil, wrong("is a list, but also has %s as a key; use strings for all its keys", e.world.Describe(key))
	}
	list := make([]any, len(items))
	for i, item := range items {
		var err error
		if list[i], err = e.value(item, depthLeft-1); err != nil {
			return nil, under(fmt.Sprintf("[%d]", i+1), err)
		}
	}
	return list, nil
}

func (e *encoder) object(table *lua.LTable, depthLeft int) (map[string]any, error) {
	fields := map[string]any{}
	for key, value := range vm.Fields(table) {
		name, ok := key.(lua.LString)
		if !ok {
			return nil, wrong("has %s as a key; use a string, or make it a list from 1 to n", e.world.Describe(key))
		}
		e.bytesLeft -= len(name)
		field, err := e.value(value, depthLeft-1)
		if err != nil {
			return nil, under(fmt.Sprintf(".%.40s", name), err)
		}
		fields[string(name)] = field
	}
	return fields, nil
}
