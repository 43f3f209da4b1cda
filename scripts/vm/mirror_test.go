package vm

import (
	"reflect"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestAnotherLayoutOfGopherLuaIsRefused(t *testing.T) {
	table, state := reflect.TypeFor[lua.LTable](), reflect.TypeFor[lua.LState]()
	if err := checkMirrors(table, state); err != nil {
		t.Fatal(err)
	}
	var fields []reflect.StructField
	for field := range table.Fields() {
		fields = append(fields, field)
	}
	fields[2], fields[3] = fields[3], fields[2]
	if err := checkMirrors(reflect.StructOf(fields), state); err == nil || !strings.Contains(err.Error(), "strdict") {
		t.Errorf("with two fields swapped: %v", err)
	}
	if checkMirrors(table, table) == nil {
		t.Error("a struct with too few fields passed")
	}
}
