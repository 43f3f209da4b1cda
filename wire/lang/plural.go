package lang

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// counting is how a language picks the form of a word. net/web/sdk/templates.js does the same
// with the browser's rules, and a test holds the two together for every language.
type counting struct {
	kindOf   func(n int) plural.Form
	fraction plural.Form
	// whole lists the kinds that numbers below a million have, and all also those of fractions and millions.
	// A translation may list either.
	whole, all []plural.Form
}

var (
	kindOrder = []plural.Form{plural.Zero, plural.One, plural.Two, plural.Few, plural.Many, plural.Other}
	kindNames = map[plural.Form]string{
		plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many", plural.Other: "other",
	}
)

const million = 1_000_000

// countings is by base language, of which there are few enough to keep.
var countings sync.Map

func countingOf(code string) *counting {
	key := base(code)
	if key == "pt" && strings.Contains(code, "-PT") {
		key = "pt-PT" // the one region with rules of its own
	}
	if known, found := countings.Load(key); found {
		return known.(*counting)
	}
	tag := language.Make(key)
	if like, found := countsLike[key]; found {
		tag = language.Make(like)
	}
	c := &counting{fraction: plural.Cardinal.MatchPlural(tag, 2, 1, 1, 5, 5)}
	c.kindOf = func(n int) plural.Form {
		if n >= 10*million { // the most that MatchPlural takes
			n = million + n%million
		}
		return revised(key, n, plural.Cardinal.MatchPlural(tag, n, 0, 0, 0, 0))
	}
	used := map[plural.Form]bool{}
	listed := func() []plural.Form {
		return slices.DeleteFunc(slices.Clone(kindOrder), func(kind plural.Form) bool { return !used[kind] })
	}
	for n := range 103 {
		used[c.kindOf(n)] = true
	}
	c.whole = listed()
	used[c.fraction], used[c.kindOf(million)], used[plural.Other] = true, true, true
	c.all = listed()
	countings.Store(key, c)
	return c
}

// countsLike names, for a language that x/text has no rules for or outdated ones, one with today's.
var countsLike = map[string]string{
	"bho": "hi", "blo": "ksh", "ceb": "fil", "csw": "hi", "cv": "ksh", "doi": "hi", "he": "se", "kok": "hi", "lld": "it",
	"mk": "is", "mr": "en", "pcm": "hi", "sat": "se", "scn": "it", "sgs": "lt", "vec": "it",
}

// revised makes the other changes that CLDR has had since x/text's edition of it.
func revised(key string, n int, kind plural.Form) plural.Form {
	switch key {
	case "ca", "es", "fr", "it", "lld", "pt", "pt-PT", "scn", "vec":
		if n > 0 && n%million == 0 {
			return plural.Many
		}
	case "mt", "sgs":
		if n == 2 {
			return plural.Two
		}
		if key == "mt" && n%100 == 2 {
			return plural.Other
		}
	case "kw":
		return cornish(n)
	}
	return kind
}

func cornish(n int) plural.Form {
	thousands := n % 100_000 / 1000
	switch {
	case n == 0:
		return plural.Zero
	case n == 1:
		return plural.One
	case n%20 == 2, n%million == 100_000, n%1000 == 0 && thousands > 0 && (thousands <= 20 || thousands%20 == 0):
		return plural.Two
	case n%20 == 3:
		return plural.Few
	case n%20 == 1:
		return plural.Many
	}
	return plural.Other
}

// kindsFor returns what so many forms stand for, or nil if the language has another number.
func (c *counting) kindsFor(forms int) []plural.Form {
	for _, kinds := range [][]plural.Form{c.whole, c.all} {
		if len(kinds) == forms {
			return kinds
		}
	}
	return nil
}

// formFor counts as English does if the forms are not as many as the language has,
// since they are then those of a text that nobody has translated.
func formFor(code, count string, forms []string) string {
	last := forms[len(forms)-1]
	digits, decimals, isFraction := strings.Cut(strings.TrimPrefix(count, "-"), ".")
	whole, err := strconv.ParseUint(digits, 10, 53)
	if err != nil || isFraction && (decimals == "" || strings.Trim(decimals, "0123456789") != "") {
		return last
	}
	var kinds []plural.Form
	c := countingOf(code)
	if code != English {
		kinds = c.kindsFor(len(forms))
	}
	index := -1
	switch {
	case isFraction && !slices.Contains(c.whole, c.fraction):
		index = slices.Index(kinds, c.fraction)
	case isFraction:
	case kinds != nil:
		index = slices.Index(kinds, c.kindOf(int(whole)))
	case whole == 1:
		index = 0
	}
	if index < 0 {
		return last
	}
	return forms[index]
}

// miscounted returns a plural of a template whose forms do not fit a language, and the names of those that would.
// One form fits any. A language with only one may also tell one from many, as English does.
func miscounted(code, template string) (found string, wanted []string) {
	c := countingOf(code)
	for _, match := range placeholder.FindAllString(template, -1) {
		if forms := strings.Count(match, "|"); forms > 1 && c.kindsFor(forms) == nil && (forms > 2 || len(c.whole) > 1) {
			for _, kind := range c.whole {
				wanted = append(wanted, kindNames[kind])
			}
			return match, wanted
		}
	}
	return "", nil
}
