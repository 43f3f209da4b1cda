package workbench

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest/literal"
	"github.com/moonhall/moonhall/scripts/vm"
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

// Branch is a line of the rules that waits.
type Branch struct {
	// Seats are those whose answers it waits for.
	Seats []int `json:"seats"`
	// Calls come innermost first.
	Calls []Call `json:"calls"`
}

// Scope is the locals of a file, or with no file the globals.
type Scope struct {
	File      string     `json:"file"`
	Variables []Variable `json:"variables"`
}

func waiting(g *game.Game, expanded map[string]bool) []Branch {
	branches := []Branch{}
	for _, wait := range g.Waiting() {
		branch := Branch{Seats: append([]int{}, wait.Seats...)}
		for _, frame := range wait.Stack[:min(len(wait.Stack), callsShown)] {
			locals := variablesOf(frame.Locals, frame.File+" "+frame.Function, expanded)
			branch.Calls = append(branch.Calls, Call{frame.Function, placeIn(g.Rules(), frame.Position), locals})
		}
		if branch.Calls != nil {
			branches = append(branches, branch)
		}
	}
	return branches
}

func scopes(g *game.Game, expanded map[string]bool) []Scope {
	list := []Scope{}
	for _, scope := range g.Scopes() {
		list = append(list, Scope{scope.File, variablesOf(scope.Variables, scope.File, expanded)})
	}
	return list
}

func variablesOf(locals []vm.Local, owner string, expanded map[string]bool) []Variable {
	variables := []Variable{}
	for _, local := range locals[:min(len(locals), fieldsShown)] {
		variables = append(variables, variableOf(local.Name, local.Value, owner+" "+local.Name, expanded))
	}
	return variables
}

func variableOf(name string, value lua.LValue, path string, expanded map[string]bool) Variable {
	variable := Variable{Name: name, Text: brief(value)}
	table, isTable := value.(*lua.LTable)
	if !isTable || isEmpty(table) {
		return variable
	}
	variable.Path = path
	if playerName(table) == "" {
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
