package layout

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/moonhall/moonhall/wire/lang"
)

// View is what paths lead into. What is missing or hidden is nil.
type View struct {
	Public, Options, Result any
	// Private and Names have one item for each seat. Names may be left out.
	Private []any
	Names   []string
	// Language is the code of the one whose plurals a text has.
	Language string
}

// Scope is where a widget is drawn: in a view, for a viewer and a seat, and perhaps of a card.
type Scope struct {
	View *View
	// Me and Seat are $me and $seat; 0 for none.
	Me, Seat int
	bound    *binding
}

// binding is the value of a root such as card, in front of those that were bound before.
type binding struct {
	root  string
	value any
	outer *binding
}

// With returns the scope in which a root, such as card, has a value.
func (s Scope) With(root string, value any) Scope {
	s.bound = &binding{root, value, s.bound}
	return s
}

func (s Scope) root(name string) any {
	switch name {
	case "public":
		return s.View.Public
	case "options":
		return s.View.Options
	case "result":
		return s.View.Result
	case "private":
		return itemAt(s.View.Private, s.Seat)
	case "mine":
		return itemAt(s.View.Private, s.Me)
	case "$me", "$seat":
		if seat := s.seatOf(name); seat != 0 {
			return float64(seat)
		}
	}
	for b := s.bound; b != nil; b = b.outer {
		if b.root == name {
			return b.value
		}
	}
	return nil
}

func (s Scope) seatOf(word string) int {
	if word == "$me" {
		return s.Me
	}
	return s.Seat
}

// word puts its value for a word such as $me, which is not known to a watcher.
func (s Scope) word(word string) (_ string, known bool) {
	if isItemWord(word) {
		value := s.root(word[1:])
		return Read(value), value != nil && !IsTable(value)
	}
	if !isSeatWord(word) {
		return word, true
	}
	seat := s.seatOf(word)
	return strconv.Itoa(seat), seat != 0
}

// Follow goes along a path as far as it leads. It returns the last value on the way, and
// how many keys after the root led there.
func (s Scope) Follow(path string) (value any, depth int) {
	key, rest, more := strings.Cut(path, ".")
	for value = s.root(key); more; depth++ {
		key, rest, more = strings.Cut(rest, ".")
		word, known := s.word(key)
		next := member(value, word)
		if !known || next == nil {
			break
		}
		value = next
	}
	return value, depth
}

// At returns what a path leads to, or nil.
func (s Scope) At(path string) any {
	if value, depth := s.Follow(path); depth == strings.Count(path, ".") {
		return value
	}
	return nil
}

// Text fills in a text. It is empty if any of its paths leads nowhere.
func (s Scope) Text(text string) string {
	complete := true
	filled := lang.Fill(s.View.Language, text, func(name string) (string, bool) {
		path, asNames := strings.CutSuffix(name, NameFormat)
		path, signed := strings.CutSuffix(path, signedFormat)
		value := s.At(path)
		complete = complete && value != nil
		if asNames {
			return NameSeats(s.View.Names, value), true
		}
		if n, _ := value.(float64); signed && n > 0 {
			return "+" + Read(n), true
		}
		return Read(value), true
	})
	if !complete {
		return ""
	}
	return filled
}

// NameSeats says a seat number, or a list of them, as the names of their players.
func NameSeats(names []string, seats any) string {
	var named []string
	for _, item := range AsList(seats) {
		name := Read(item)
		if seat, _ := strconv.Atoi(name); seat >= 1 && seat <= len(names) {
			name = names[seat-1]
		}
		named = append(named, name)
	}
	return strings.Join(named, ", ")
}

// Holds says whether a condition is true. One that was left out, and so is "", is not.
func (s Scope) Holds(condition string) bool {
	c := parseCondition(condition)
	return s.meets(c) != c.negated
}

func (s Scope) meets(c parsedCondition) bool {
	value, other := s.At(c.path), s.At(c.otherPath())
	switch c.verb {
	case "":
		return IsFilled(value)
	case "is":
		word, known := s.word(c.word)
		return other != nil && reflect.DeepEqual(value, other) || slices.ContainsFunc(AsList(value), func(item any) bool {
			return known && Read(item) == word || other != nil && isSame(item, other)
		})
	}
	if c.otherPath() == "" {
		other, _ = strconv.ParseFloat(c.word, 64)
	}
	left, isLeft := value.(float64)
	right, isRight := other.(float64)
	return isLeft && isRight && (c.verb == ">" && left > right || c.verb == "<" && left < right)
}

// isSame takes the key "2" for the seat 2.
func isSame(a, b any) bool {
	if IsTable(a) || IsTable(b) {
		return reflect.DeepEqual(a, b)
	}
	return Read(a) == Read(b)
}

// Shows says whether a widget's when lets it be drawn.
func (s Scope) Shows(widget Table) bool { return !widget.Has("when") || s.Holds(widget.String("when")) }
