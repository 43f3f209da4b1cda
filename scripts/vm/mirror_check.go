package vm

import (
	"fmt"
	"reflect"

	lua "github.com/yuin/gopher-lua"
)

// A program that embeds Moonhall may select another gopher-lua, whose memory the
// mirrors would misread. This runs before any init function can use them.
var _ = mustMatchMirrors()

func mustMatchMirrors() struct{} {
	if err := checkMirrors(reflect.TypeFor[lua.LTable](), reflect.TypeFor[lua.LState]()); err != nil {
		panic("Moonhall cannot run on this version of github.com/yuin/gopher-lua; " +
			"require the one in Moonhall's go.mod, with a replace directive if need be: " + err.Error())
	}
	return struct{}{}
}

func checkMirrors(table, state reflect.Type) error {
	if err := checkMirror(reflect.TypeFor[tableMirror](), table); err != nil {
		return err
	}
	return checkMirror(reflect.TypeFor[stateMirror](), state)
}

func checkMirror(mirror, original reflect.Type) error {
	if original.Kind() != reflect.Struct || original.NumField() < mirror.NumField() {
		return fmt.Errorf("%v lacks fields of %v", original, mirror)
	}
	if mirror == reflect.TypeFor[frameMirror]() && mirror.Size() != original.Size() { // frames lie in arrays
		return fmt.Errorf("%v is larger than %v", original, mirror)
	}
	for i := range mirror.NumField() {
		ours, theirs := mirror.Field(i), original.Field(i)
		mirrored := ours.Type == reflect.TypeFor[*frameMirror]() || ours.Type == reflect.TypeFor[*registryMirror]()
		// Pointers and interfaces of private types can only be compared by size.
		private := mirrored && theirs.Type.Kind() == reflect.Pointer || ours.Name == "stack" || ours.Name == "alloc"
		if ours.Name != theirs.Name || ours.Offset != theirs.Offset || ours.Type.Size() != theirs.Type.Size() || !private && ours.Type != theirs.Type {
			return fmt.Errorf("%v has %s %v where %s %v is expected", original, theirs.Name, theirs.Type, ours.Name, ours.Type)
		}
		if mirrored && ours.Type.Elem() != mirror {
			if err := checkMirror(ours.Type.Elem(), theirs.Type.Elem()); err != nil {
				return err
			}
		}
	}
	return nil
}
