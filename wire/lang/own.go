package lang

import (
	"cmp"
	"embed"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/bidi"
)

//go:embed *.json
var files embed.FS

// own holds the texts of the page, the terminal and the server, by language.
var own = sync.OnceValue(func() map[string]Catalog {
	catalogs := map[string]Catalog{}
	listed, _ := files.ReadDir(".") // they are embedded, and a test reads each
	for _, file := range listed {
		content, _ := files.ReadFile(file.Name())
		entries, _ := Parse(content)
		code := strings.TrimSuffix(file.Name(), ".json")
		catalogs[code] = CatalogOf(code, entries)
	}
	return catalogs
})

// Codes lists the languages that Moonhall itself speaks, English first.
var Codes = sync.OnceValue(func() []string { return slices.Clip(append([]string{English}, slices.Sorted(maps.Keys(own()))...)) })

// OwnOffer offers those languages.
var OwnOffer = sync.OnceValue(func() Offer { return NewOffer(Codes()) })

// Own translates Moonhall's own texts.
func Own(code string) Translator {
	return Translator{code, []Catalog{own()[OwnOffer().Nearest(code)]}}
}

// Stock returns the texts that Moonhall puts into any game. The rest of its own must not
// stand in for a game's: its "Draw" and "Left" are seldom what the rules mean.
func Stock(code string) Catalog {
	stock := Catalog{}
	for text, translation := range Own(code).Catalogs[0] {
		if strings.HasPrefix(text, "{who} ") || text == listSeparator || text == "Which comes first?" || strings.HasPrefix(text, "The game was put right ") {
			stock[text] = translation
		}
	}
	return stock
}

// pattern finds the values in a message that the server has put together. Its text has
// the placeholders {1}, {2} and so on, and {why} for another message.
type pattern struct {
	text  string
	names []string
	match *regexp.Regexp
}

const innerMessage = "why"

var patterns = sync.OnceValue(func() (found []pattern) {
	texts := Catalog{}
	for _, catalog := range own() {
		maps.Copy(texts, catalog)
	}
	for text := range texts {
		names := Names(text)
		if len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return name != innerMessage && !unicode.IsDigit(rune(name[0])) }) {
			continue
		}
		words := placeholder.Split(text, -1)
		for i := range words {
			words[i] = regexp.QuoteMeta(words[i])
		}
		found = append(found, pattern{text, names, regexp.MustCompile("(?s)^" + strings.Join(words, "(.*?)") + "$")})
	}
	// The one with the most words of its own is the surest.
	slices.SortFunc(found, func(a, b pattern) int { return cmp.Or(len(b.text)-len(a.text), cmp.Compare(a.text, b.text)) })
	return found
})

const maxMessageBytes, maxMessageDepth = 2000, 4

// Message translates a refusal or a notice of the server. These are made in English
// deep inside it, and stored so, where no reader is known.
func Message(code, message string) string {
	if (code == English || code == "") && !hasRightToLeft(message) || len(message) > maxMessageBytes {
		return message
	}
	return Own(code).message(message, maxMessageDepth)
}

func hasRightToLeft(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		found, _ := bidi.LookupRune(r)
		return found.Class() == bidi.R || found.Class() == bidi.AL
	})
}

// isolated keeps a name that runs right to left from reordering the words round it.
func isolated(value string) string {
	if hasRightToLeft(value) {
		return "\u2068" + value + "\u2069"
	}
	return value
}

func (t Translator) message(message string, depthLeft int) string {
	if translated := t.Plain(message); translated != message || depthLeft == 0 {
		return translated
	}
	for _, p := range patterns() {
		values := p.match.FindStringSubmatch(message)
		if values == nil {
			continue
		}
		args, known := Args{}, true
		for i, name := range p.names {
			args[name] = isolated(values[i+1])
			if name == innerMessage {
				args[name] = t.message(values[i+1], depthLeft-1)
				known = args[name] != values[i+1] || t.Catalogs[0] == nil
			}
		}
		if known {
			return t.Format(p.text, args)
		}
	}
	return message
}
