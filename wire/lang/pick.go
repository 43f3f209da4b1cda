package lang

import (
	"maps"
	"slices"
)

// Pick returns, of a text by language, the one that best suits a list of languages, or else any, and its code.
func Pick(texts map[string]string, wishes string) (text, code string) {
	codes := slices.Sorted(maps.Keys(texts))
	code = NewOffer(codes).Choose(wishes)
	if texts[code] == "" && len(codes) > 0 {
		code = codes[0]
	}
	return texts[code], code
}
