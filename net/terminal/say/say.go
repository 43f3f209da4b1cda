// Package say has the terminal's texts in its one language. They are in wire/lang, by their English.
package say

import (
	"fmt"
	"sync/atomic"

	"github.com/moonhall/moonhall/wire/lang"
)

var spoken atomic.Pointer[lang.Translator]

// English needs no catalog, and reading those would slow the start of every command.
func init() { spoken.Store(&lang.Translator{Code: lang.English, Catalogs: []lang.Catalog{nil}}) }

// Speak sets the language, by a list of wishes such as "zh-CN,en".
func Speak(wishes string) { spoken.Store(new(lang.Own(lang.OwnOffer().Choose(wishes)))) }

// Language is the code of the one that is spoken.
func Language() string { return spoken.Load().Code }

// T translates a template, and fills it from pairs of a name and a value. The template
// must be a literal, so that the test of the language files finds it.
func T(template string, pairs ...any) string {
	args := lang.Args{}
	for i := 0; i+1 < len(pairs); i += 2 {
		args[fmt.Sprint(pairs[i])] = pairs[i+1]
	}
	return spoken.Load().Format(template, args)
}
