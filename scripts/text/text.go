// Package text is what players read: a Text is the words as the rules wrote them, with
// what a client needs to put them into another language. It knows Lua values, and
// nothing of the messages that carry a text.
package text

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

// Text never changes, and == compares all of it. It is also a node of a view.
type Text struct {
	shown  string
	recipe string
	listed bool
	depth  uint8
}

// Plain is a string that a client looks up whole in some places, such as a prompt, and never in a view.
func Plain(words string) Text { return Text{shown: words} }

// Verbatim is words that no client may look up.
func Verbatim(words string) Text { return With("{words}", "words", words) }

// With is a template with one string in it.
func With(template, name, value string) Text {
	recipe := wire.AppendString(beginRecipe(make([]byte, 0, 128), template), name)
	recipe = wire.AppendString(append(recipe, ':'), value)
	return Text{shown: strings.Replace(template, "{"+name+"}", value, 1), recipe: string(append(recipe, '}')), listed: true}
}

func beginRecipe(b []byte, template string) []byte {
	return append(wire.AppendString(append(b, `"template":`...), template), `,"args":{`...)
}

// Listed returns the text as one that a client translates wherever it stands.
func (t Text) Listed() Text {
	t.listed = true
	return t
}

// IsListed says whether the text has an entry in the member texts of its message.
func (t Text) IsListed() bool { return t.listed }

// Recipe is the JSON members template and args of that entry, or "" for a text that is looked up whole.
func (t Text) Recipe() string { return t.recipe }

// String is the text in the rules' own language.
func (t Text) String() string { return t.shown }

// IsEmpty says that there is nothing to send.
func (t Text) IsEmpty() bool { return t == Text{} }

// Bytes is about what the text takes, in memory or in a message.
func (t Text) Bytes() int { return len(t.shown) + len(t.recipe) }

// Type is lua.LValue's.
func (Text) Type() lua.LValueType { return lua.LTUserData }

// Describe names the text in an error.
func (t Text) Describe() string { return fmt.Sprintf("the text %.40q", t.shown) }

// Value is the text as the rules hold it.
func (t Text) Value() lua.LValue { return &lua.LUserData{Value: t, Metatable: metatable} }

// From is the reverse of Value.
func From(value lua.LValue) (t Text, ok bool) {
	if data, isData := value.(*lua.LUserData); isData {
		t, ok = data.Value.(Text)
	}
	return t, ok
}

var metatable = func() *lua.LTable {
	table := vm.NewTable(0, 4)
	vm.SetField(table, "__metatable", lua.LString("text"))
	vm.SetField(table, "__tostring", vm.Func(func(L *lua.LState) int {
		t, _ := From(L.Get(1))
		L.Push(lua.LString(t.shown))
		return 1
	}))
	vm.SetField(table, "__eq", vm.Func(func(L *lua.LState) int {
		a, _ := From(L.Get(1))
		b, _ := From(L.Get(2))
		L.Push(lua.LBool(a.shown == b.shown))
		return 1
	}))
	vm.SetField(table, "__concat", vm.Func(func(L *lua.LState) int {
		L.RaiseError(`attempt to concatenate a text; put it into a template: moonhall.text("Draw {card}", { card = text })`)
		return 0
	}))
	return table
}()
