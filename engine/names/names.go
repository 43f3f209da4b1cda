// Package names cleans and compares what people call themselves and their rooms.
package names

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/moonhall/moonhall/scripts/game"
)

// MaxLength is in characters.
const MaxLength = 32

// Clean returns a user's name as it is shown: composed, with single spaces.
func Clean(name string) (string, error) { return CleanLine("a name", name, MaxLength) }

// maxReasonLength is in characters.
const maxReasonLength = 200

// CleanReason is Clean for an operator's reason, which may be left out.
func CleanReason(reason string) (string, error) {
	if strings.TrimSpace(reason) == "" {
		return "", nil
	}
	return CleanLine("a reason", reason, maxReasonLength)
}

// CleanLine is Clean for any short label, such as a room's name.
func CleanLine(what, text string, maxLength int) (string, error) {
	refuse := func(format string, args ...any) (string, error) {
		return "", &game.Refusal{Code: game.CodeInvalid, Message: what + " " + fmt.Sprintf(format, args...)}
	}
	text = strings.Join(strings.Fields(norm.NFC.String(text)), " ")
	if length := utf8.RuneCountInString(text); length > maxLength {
		return refuse("may have %d characters, not %d", maxLength, length)
	}
	for _, r := range text {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == utf8.RuneError {
			return refuse("cannot hold the control character %U", r)
		}
	}
	if Key(text) == "" {
		return refuse("cannot be empty")
	}
	return text, nil
}

// Key is the same for names that differ only by case, by Unicode form or by
// characters that do not show. It is stored data.
func Key(name string) string {
	fold := foldUnicode
	// Seating compares each name with all the others, and ASCII needs no Unicode tables.
	if !strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		fold = strings.ToLower
	}
	return strings.Join(strings.Fields(fold(name)), " ")
}

func foldUnicode(name string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, name)
	return norm.NFKC.String(cases.Fold().String(norm.NFKC.String(visible)))
}
