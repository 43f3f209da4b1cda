package vm

import (
	"reflect"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestMirrorsMatchGopherLua(t *testing.T) {
	pointee := func(name string) reflect.Type {
		field, _ := reflect.TypeFor[lua.LState]().FieldByName(name)
		return field.Type.Elem()
	}
	for mirror, original := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[tableMirror]():    reflect.TypeFor[lua.LTable](),
		reflect.TypeFor[stateMirror]():    reflect.TypeFor[lua.LState](),
		reflect.TypeFor[registryMirror](): pointee("reg"),
		reflect.TypeFor[frameMirror]():    pointee("currentFrame"),
	} {
		for i := range mirror.NumField() {
			ours, theirs := mirror.Field(i), original.Field(i)
			// Pointers and interfaces of private types can only be compared by size.
			private := ours.Name == "reg" || ours.Name == "stack" || ours.Name == "alloc" || ours.Type == reflect.TypeFor[*frameMirror]()
			if ours.Name != theirs.Name || ours.Offset != theirs.Offset || ours.Type.Size() != theirs.Type.Size() || !private && ours.Type != theirs.Type {
				t.Errorf("%v has %v, but %v has %v", mirror, ours, original, theirs)
			}
		}
	}
}
