package data

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	lua "github.com/yuin/gopher-lua"
	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/moonhall/moonhall/scripts/vm"
)

// Each byte of a string costs so many instructions to change or to split.
const instructionsPerByte = 2

// argument reads a string, and charges for the work on it.
func argument(L *lua.LState, index, instructions int) string {
	text := L.CheckString(index)
	vm.Of(L).Charge(L, instructions+instructionsPerByte*len(text))
	return text
}

func isASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}

// An accent may be typed with its letter or after it. These all join the two, so that equal words compare equal.

func lower(text string) string {
	if isASCII(text) {
		return strings.ToLower(text)
	}
	return norm.NFC.String(cases.Lower(language.Und).String(text))
}

func upper(text string) string {
	if isASCII(text) {
		return strings.ToUpper(text)
	}
	return norm.NFC.String(cases.Upper(language.Und).String(text))
}

func fold(text string) string {
	if isASCII(text) { // as most of a dictionary is, and then it needs no copy
		return strings.ToLower(text)
	}
	return norm.NFC.String(cases.Fold().String(text))
}

// Upper is moonhall.upper.
func Upper(L *lua.LState) int {
	L.Push(lua.LString(upper(argument(L, 1, lookupInstructions))))
	return 1
}

// Lower is moonhall.lower.
func Lower(L *lua.LState) int {
	L.Push(lua.LString(lower(argument(L, 1, lookupInstructions))))
	return 1
}

// Letters is moonhall.letters.
func Letters(L *lua.LState) int {
	letters := vm.NewTable(0, 0)
	for rest, state := argument(L, 1, 0), -1; rest != ""; {
		var letter string
		letter, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
		letters.Append(lua.LString(strings.Clone(letter)))
	}
	L.Push(letters)
	return 1
}
