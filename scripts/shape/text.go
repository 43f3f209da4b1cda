package shape

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
)

// textShape is a string, measured in characters.
type textShape struct {
	most int
	// more holds what a search tries after botPhrases.
	more []string
}

var textKeys = []string{"max"}

const defaultTextLength = 200

// botPhrases are what a bot says when the rules give it nothing better. They
// are stored data, as is every draw.
var botPhrases = []string{"ok", "hmm", "good luck", "no comment", "well played"}

func readText(spec Spec) Shape {
	spec.Texts.ExpectTyped()
	return &textShape{most: spec.Inner("text", textKeys).Count("max", 1, defaultTextLength), more: spec.World.Dialect.MorePhrases}
}

func (s *textShape) Decode(answer any) (lua.LValue, error) {
	text, ok := answer.(string)
	if !ok {
		return nil, errors.New("the answer must be a string")
	}
	if length := utf8.RuneCountInString(text); length > s.most {
		return nil, fmt.Errorf("the text has %d characters, but at most %d fit", length, s.most)
	}
	return lua.LString(text), nil
}

func (s *textShape) Encode(value lua.LValue) any {
	if text, ok := value.(lua.LString); ok {
		return strings.ToValidUTF8(string(text), "\uFFFD")
	}
	return nil
}

func (s *textShape) clip(phrase string) string { return phrase[:min(len(phrase), s.most)] }

func (s *textShape) Draw(random *vm.Random) any {
	return s.clip(botPhrases[random.IntN(len(botPhrases))])
}

func (s *textShape) Each(yield func(any) bool) bool {
	return !slices.ContainsFunc(slices.Concat(botPhrases, s.more), func(phrase string) bool { return !yield(s.clip(phrase)) })
}

func (s *textShape) Outline() Outline { return Outline{} }

func (s *textShape) Reveals(any) bool { return false }

func (s *textShape) Size() Size { return Size{Answers: Endless} }

func (s *textShape) VisitValues(func(...lua.LValue)) {}

func (s *textShape) Write(w *view.Writer) { w.Key("text").Object().Key("max").Int(s.most).End() }

func (s *textShape) Digest(d view.Digest) view.Digest { return d.String("text").Int(s.most) }
