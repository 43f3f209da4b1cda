package names

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Deleted is shown in place of a deleted user's name.
const Deleted = "Deleted player"

// Mask hides the names of a game's deleted players. A nil Mask hides nothing.
type Mask struct {
	encoded string
	shown   []string // by seat
	// swaps has every seat's name, longest first, so that hiding "Sam" spares "Sam (2)".
	swaps []swap
}

type swap struct{ name, shown string }

// NewMask takes the names of a game's seats, and the numbers of those to hide.
func NewMask(seatNames []string, deleted []int) *Mask {
	if len(deleted) == 0 {
		return nil
	}
	encoded, _ := json.Marshal(maskSource{seatNames, deleted}) // it is plain data
	m := &Mask{encoded: string(encoded), shown: slices.Clone(seatNames)}
	for i, name := range seatNames {
		if slices.Contains(deleted, i+1) {
			shown := Deleted
			for n := 2; slices.Contains(m.shown, shown); n++ {
				shown = fmt.Sprintf("%s (%d)", Deleted, n)
			}
			m.shown[i] = shown
		}
		if name != "" {
			m.swaps = append(m.swaps, swap{name, m.shown[i]}, swap{strings.ToUpper(name), strings.ToUpper(m.shown[i])})
		}
	}
	slices.SortStableFunc(m.swaps, func(a, b swap) int { return cmp.Compare(len(b.name), len(a.name)) })
	return m
}

type maskSource struct {
	Names   []string
	Deleted []int
}

// Encode gives a text that is the same for equal masks, and "" for nil.
func (m *Mask) Encode() string {
	if m == nil {
		return ""
	}
	return m.encoded
}

// DecodeMask undoes Encode.
func DecodeMask(encoded string) *Mask {
	var source maskSource
	if encoded == "" || json.Unmarshal([]byte(encoded), &source) != nil {
		return nil
	}
	return NewMask(source.Names, source.Deleted)
}

// Name is what is shown for a seat.
func (m *Mask) Name(seat int) string { return m.shown[seat-1] }

// Text hides the names wherever they are not part of a longer word.
func (m *Mask) Text(text string) string {
	if m == nil {
		return text
	}
	var masked strings.Builder
	for at := 0; at < len(text); {
		before, rest := text[:at], text[at:]
		found := slices.IndexFunc(m.swaps, func(s swap) bool {
			return strings.HasPrefix(rest, s.name) && !joins(before, rest) && !joins(s.name, rest[len(s.name):])
		})
		if found < 0 {
			masked.WriteByte(text[at])
			at++
			continue
		}
		masked.WriteString(m.swaps[found].shown)
		at += len(m.swaps[found].name)
	}
	return masked.String()
}

// joins says whether one word runs on from the end of a text into the next.
func joins(first, second string) bool {
	last, _ := utf8.DecodeLastRuneInString(first)
	next, _ := utf8.DecodeRuneInString(second)
	return inSpacedWord(last) && inSpacedWord(next)
}

// inSpacedWord leaves out the scripts that have no case, as many of those put no space beside a name.
func inSpacedWord(r rune) bool { return unicode.IsUpper(r) || unicode.IsLower(r) || unicode.IsDigit(r) }

var jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"\s*:?`)

// JSON is Text for the strings of a value. It spares the keys that the protocol gives a
// meaning, and seat numbers, whatever a player was called.
func (m *Mask) JSON(value json.RawMessage) json.RawMessage {
	if m == nil || value == nil {
		return value
	}
	return jsonString.ReplaceAllFunc(value, func(match []byte) []byte {
		end := strings.LastIndexByte(string(match), '"') + 1
		var text string
		if json.Unmarshal(match[:end], &text) != nil || match[len(match)-1] == ':' && isFixedKey(text) {
			return match
		}
		masked, _ := json.Marshal(m.Text(text)) // a string always encodes
		return append(masked, match[end:]...)
	})
}

// Frame is JSON for a step message, of which it spares the outer keys and the type.
func (m *Mask) Frame(frame []byte) []byte {
	if m == nil {
		return frame
	}
	var members map[string]json.RawMessage
	if json.Unmarshal(frame, &members) != nil {
		return frame
	}
	for key, value := range members {
		if key != "type" {
			members[key] = m.JSON(value)
		}
	}
	masked, _ := json.Marshal(members) // it was JSON before
	return masked
}

func isFixedKey(key string) bool {
	return strings.Trim(key, "0123456789") == "" || slices.Contains([]string{"winners", "losers", "score_sheet", "label", "points", "reason", "ranking", "teams", "public", "private", "op", "path", "value"}, key)
}
