package workbench

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/literal"
)

const (
	callsShown   = 20
	fieldsShown  = 500
	previewBytes = 80
	textRunes    = 1000
)

// Call is a function of the rules that has not returned.
type Call struct {
	Function string     `json:"function"`
	Place    Place      `json:"place"`
	Locals   []Variable `json:"locals"`
}

// Variable is a local, or a field of one. Reading it runs no Lua.
type Variable struct {
	Name string `json:"name"`
	Text string `json:"text"`
	// Path names a table that has fields. It is the same from step to step.
	Path string `json:"path,omitempty"`
	// Fields are there once the tab has expanded the path.
	Fields []Variable `json:"fields,omitempty"`
}

func waiting(g *game.Game, expanded map[string]bool) [][]Call {
	branches := [][]Call{}
	for _, stack := range g.Waiting() {
		var calls []Call
		for _, frame := range stack[:min(len(stack), callsShown)] {
			call := Call{Function: frame.Function, Place: placeIn(g.Rules(), frame.Position), Locals: []Variable{}}
			for _, local := range frame.Locals {
				call.Locals = append(call.Locals, variableOf(local.Name, local.Value, frame.File+" "+frame.Function+" "+local.Name, expanded))
			}
			calls = append(calls, call)
		}
		if calls != nil {
			branches = append(branches, calls)
		}
	}
	return branches
}

func variableOf(name string, value lua.LValue, path string, expanded map[string]bool) Variable {
	variable := Variable{Name: name, Text: brief(value)}
	table, isTable := value.(*lua.LTable)
	if !isTable || isEmpty(table) {
		return variable
	}
	if variable.Path = path; playerName(table) == "" {
		variable.Text = preview(table)
	}
	if !expanded[path] {
		return variable
	}
	for key, field := range literal.Entries(table) {
		if len(variable.Fields) == fieldsShown {
			variable.Fields = append(variable.Fields, Variable{Name: "…", Text: "more"})
			break
		}
		index := indexOf(key)
		if index == "[{…}]" { // such keys all look alike
			index += fmt.Sprint(" ", len(variable.Fields)+1)
		}
		variable.Fields = append(variable.Fields, variableOf(strings.TrimPrefix(index, "."), field, path+index, expanded))
	}
	return variable
}

func indexOf(key lua.LValue) string {
	if key.Type() == lua.LTTable {
		return "[" + brief(key) + "]"
	}
	return literal.Index(key)
}

// preview shows the first few entries of a table.
func preview(table *lua.LTable) string {
	var items []string
	length, isList := 0, literal.IsList(table)
	for key, value := range literal.Entries(table) {
		if length > previewBytes {
			items = append(items, "…")
			break
		}
		item := brief(value)
		if !isList {
			item = strings.TrimPrefix(indexOf(key), ".") + " = " + item
		}
		items, length = append(items, item), length+len(item)+len(", ")
	}
	text := "{ " + strings.Join(items, ", ") + " }"
	if isList && length > previewBytes {
		return fmt.Sprintf("(%d) %s", table.Len(), text)
	}
	return text
}

// brief writes a value without looking into it.
func brief(value lua.LValue) string {
	switch v := value.(type) {
	case lua.LString:
		if cut := fmt.Sprintf("%.*s", textRunes, string(v)); len(cut) < len(v) {
			return literal.Quote(cut) + "…"
		}
	case *lua.LTable:
		if name := playerName(v); name != "" {
			return "<" + name + ">"
		}
		if !isEmpty(v) {
			return "{…}"
		}
	}
	return literal.Format(value, "")
}

func isEmpty(table *lua.LTable) bool {
	for range literal.Entries(table) {
		return false
	}
	return true
}

func playerName(table *lua.LTable) string {
	name, _ := table.RawGetString("name").(lua.LString)
	if table.Metatable == lua.LNil || table.RawGetString("seat") == lua.LNil || table.RawGetString("private") == lua.LNil {
		return ""
	}
	return string(name)
}
