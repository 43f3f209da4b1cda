package game

import (
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire/lang"
)

// A text goes through the game as a string, so that a prompt, a label or a view holds
// one as it would any other. Such a string is textMark, the finished text, the byte
// 0xff, and the JSON members from which a client makes it in another language. No
// rules can spell the mark, and no digest sees more than the finished text.
var textMark = "\xff" + rand.Text()[:12]

func markText(finished string, recipe []byte) string {
	return textMark + finished + "\xff" + string(recipe)
}

func splitText(s string) (finished, recipe string, marked bool) {
	if !strings.HasPrefix(s, textMark) {
		return s, "", false
	}
	end := strings.LastIndexByte(s, 0xff)
	return s[len(textMark):end], s[end+1:], true
}

func finishedText(s string) string {
	finished, _, _ := splitText(s)
	return finished
}

// filledText is a template with one string in it.
func filledText(template, name, value string) string {
	recipe := appendString(append(appendString([]byte(`"template":`), template), `,"args":{"`+name+`":`...), value)
	return markText(strings.Replace(template, "{"+name+"}", value, 1), append(recipe, '}'))
}

// textValue is what moonhall.text returns, inside a userdata: nothing can change it.
type textValue struct {
	marked string
	depth  int
}

// Bytes is vm.Sized's.
func (t textValue) Bytes() int { return len(t.marked) }

func newText(marked string) lua.LValue {
	return &lua.LUserData{Value: textValue{marked: marked}, Metatable: textMetatable}
}

func textOf(value lua.LValue) (textValue, bool) {
	if data, ok := value.(*lua.LUserData); ok {
		text, ok := data.Value.(textValue)
		return text, ok
	}
	return textValue{}, false
}

var textMetatable = func() *lua.LTable {
	metatable := vm.NewTable(0, 4)
	vm.SetField(metatable, "__metatable", lua.LString("text"))
	vm.SetField(metatable, "__tostring", vm.Func(func(L *lua.LState) int {
		text, _ := textOf(L.Get(1))
		L.Push(lua.LString(finishedText(text.marked)))
		return 1
	}))
	vm.SetField(metatable, "__eq", vm.Func(func(L *lua.LState) int {
		a, _ := textOf(L.Get(1))
		b, _ := textOf(L.Get(2))
		L.Push(lua.LBool(finishedText(a.marked) == finishedText(b.marked)))
		return 1
	}))
	vm.SetField(metatable, "__concat", vm.Func(func(L *lua.LState) int {
		L.RaiseError(`attempt to concatenate a text; put it into a template: moonhall.text("Draw {card}", { card = text })`)
		return 0
	}))
	return metatable
}()

func moonhallText(L *lua.LState) int {
	g := host(L)
	text := g.checkText(L, 1, "moonhall.text")
	if g.isCut(text.marked) {
		L.RaiseError("the text %s", cutText)
	}
	L.Push(g.sandbox.NewUserData(text, textMetatable))
	return 1
}

const maxTextDepth = 16

// checkText reads a template, and the args after it if there are any.
func (g *Game) checkText(L *lua.LState, index int, what string) textValue {
	given, args := L.Get(index), L.Get(index+1)
	if text, ok := textOf(given); ok && args == lua.LNil {
		return text
	}
	template, ok := luaText(given)
	table, isTable := args.(*lua.LTable)
	if !ok || args != lua.LNil && (!isTable || g.seatOf(args) != nil) || L.Get(index+2) != lua.LNil {
		L.RaiseError(`%s takes a string, and perhaps a table of its values: "{who} takes {n}", { who = p, n = 3 }`, what)
	}
	if g.isHeard(template) {
		return textValue{marked: verbatim(template)}
	}
	if g.noteText(template, g.sandbox.Where(L)); !isTable {
		return textValue{marked: markText(template, nil)}
	}
	b := textBuilder{g: g, recipe: append(appendString([]byte(`"template":`), template), `,"args":{`...)}
	finished := lang.Fill(lang.English, template, func(name string) (string, bool) { return b.fill(name, table.RawGetString(name)) })
	g.must(L, b.err)
	g.sandbox.Charge(L, textInstructions+(len(finished)+len(b.recipe))/readBytesPerInstruction)
	return textValue{markText(finished, append(b.recipe, '}')), b.depth + 1}
}

const textInstructions = 20

type textBuilder struct {
	g            *Game
	recipe       []byte
	names, shown []string
	bytes, depth int
	err          error
}

func (b *textBuilder) fill(name string, value lua.LValue) (string, bool) {
	if b.err != nil || value == lua.LNil && b.g.heardBraces() {
		return "", false
	}
	index := slices.Index(b.names, name)
	if index < 0 {
		b.recipe = append(appendString(appendComma(b.recipe), name), ':')
		index, b.names, b.shown = len(b.names), append(b.names, name), append(b.shown, b.add(name, value, false))
	}
	if b.bytes += len(b.shown[index]); b.tooLong() {
		b.err = errors.New("this text is more than a step can send")
	}
	return b.shown[index], true
}

const maxTextValues = 64

func (b *textBuilder) tooLong() bool {
	return b.bytes+len(b.recipe) > max(b.g.limits.StepBytes, 1<<16) || len(b.names) > maxTextValues
}

// add writes a value into the recipe, and returns how it reads.
func (b *textBuilder) add(name string, value lua.LValue, inList bool) string {
	if s := b.g.seatOf(value); s != nil {
		value = lua.LString(s.name)
	}
	number, isNumber := value.(lua.LNumber)
	if words, ok := luaText(value); ok && isNumber && math.Abs(float64(number)) < 1e14 && float64(number) == math.Trunc(float64(number)) {
		b.recipe = appendNumber(b.recipe, float64(number))
		return words
	} else if ok {
		b.recipe = appendString(b.recipe, words)
		return words
	}
	if text, ok := textOf(value); ok {
		finished, recipe, _ := splitText(text.marked)
		if b.depth = max(b.depth, text.depth); b.depth >= maxTextDepth {
			b.err = fmt.Errorf("texts are nested more than %d deep; pass a list of them as one value", maxTextDepth)
		}
		if b.recipe = append(append(b.recipe, '{'), recipe...); recipe == "" {
			b.recipe = appendString(appendKey(b.recipe, "template"), finished)
		}
		b.recipe = append(b.recipe, '}')
		return finished
	}
	list, err := b.g.plainList("", value)
	if err != nil || inList {
		b.err = fmt.Errorf("the text needs %s to be a string, a number, a player, a moonhall.text or a list of those, not %s", name, b.g.describe(value))
		return ""
	}
	var items []string
	b.recipe = append(b.recipe, '[')
	for i := 0; i < len(list) && !b.tooLong(); i++ {
		b.recipe = appendComma(b.recipe)
		items = append(items, b.add(name, list[i], true))
	}
	b.recipe = append(b.recipe, ']')
	return strings.Join(items, ", ")
}

// wording reads what a player is to read: a text, or a string that a client looks up whole.
func (g *Game) wording(value lua.LValue) (string, bool) {
	if text, ok := textOf(value); ok {
		return text.marked, true
	}
	words, ok := luaText(value)
	if g.isHeard(words) {
		return verbatim(words), true
	}
	g.noteText(words, vm.Position{})
	return words, ok
}

func (f form) words(key string) string {
	words, ok := f.g.wording(f.get(key))
	if _, isNumber := f.get(key).(lua.LNumber); isNumber || !ok && f.has(key) {
		f.wrong(key, "a string")
	}
	if f.g.isCut(words) {
		f.fail("has %s, which %s", key, cutText)
	}
	return words
}

// WatchTexts has note told of each text that games of these rules show, with its line if
// that is known. It is for rules that no game uses yet, and note for any goroutine.
func (r *Rules) WatchTexts(note func(text string, at vm.Position)) { r.noteText = note }

func (g *Game) noteText(text string, at vm.Position) {
	if g.rules.noteText != nil && text != "" {
		g.rules.noteText(text, at)
	}
}
