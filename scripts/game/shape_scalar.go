package game

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// numberShape is least, least+step and so on, up to most.
type numberShape struct{ least, most, step float64 }

var numberKeys = []string{"min", "max", "step"}

// stepTolerance forgives the rounding in sums such as 0.1 + 0.2.
const stepTolerance = 1e-6

func readNumber(outer form) shape {
	f := outer.open("number", numberKeys)
	s := &numberShape{least: f.number("min"), most: f.number("max"), step: 1}
	if f.has("step") {
		s.step = f.number("step")
	}
	if s.least > s.most {
		f.fail("has min %s above max %s, so no answer fits", vm.FormatNumber(s.least), vm.FormatNumber(s.most))
	}
	if s.step <= 0 || (s.most-s.least)/s.step > maxExact && !s.countsWhole() {
		f.wrong("step", "above 0, and not vanishingly small")
	}
	return s
}

func (s *numberShape) countsWhole() bool { return s.step == 1 && s.least == math.Trunc(s.least) }

func (s *numberShape) decode(answer any) (lua.LValue, error) {
	number, ok := answer.(float64)
	if !ok || !(number >= s.least && number <= s.most) {
		return nil, fmt.Errorf("the answer must be a number from %s to %s", vm.FormatNumber(s.least), vm.FormatNumber(s.most))
	}
	if s.countsWhole() && number == math.Trunc(number) && number != 0 { // its distance from least may be inexact
		return lua.LNumber(number), nil
	}
	steps := (number - s.least) / s.step
	if math.Abs(steps-math.Round(steps)) > stepTolerance {
		return nil, fmt.Errorf("the number must go in steps of %s from %s", vm.FormatNumber(s.step), vm.FormatNumber(s.least))
	}
	return lua.LNumber(s.nth(int(math.Round(steps)))), nil
}

func (s *numberShape) count() int { return int((s.most-s.least)/s.step+stepTolerance) + 1 }

func (s *numberShape) nth(n int) float64 {
	// The conversion forbids a fused multiply-add, which differs between CPUs.
	number := s.least + float64(float64(n)*s.step)
	if number != math.Trunc(number) {
		number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64)
	}
	return max(s.least, min(number, s.most))
}

func (s *numberShape) encode(value lua.LValue) any { return scalarToWire(value) }

func (s *numberShape) draw(random *vm.Random) any { return s.nth(random.IntN(s.count())) }

func (s *numberShape) each(yield func(any) bool) bool {
	for n := range s.count() {
		if !yield(s.nth(n)) {
			return false
		}
	}
	return true
}

func (s *numberShape) appendTo(b []byte) []byte {
	b = appendNumber(append(appendKey(b, "number"), `{"min":`...), s.least)
	b = appendNumber(appendKey(b, "max"), s.most)
	return append(appendNumber(appendKey(b, "step"), s.step), '}')
}

func (s *numberShape) digestTo(d digest) digest {
	return d.text("number").float(s.least).float(s.most).float(s.step)
}

// textShape is a string, measured in characters.
type textShape struct {
	most int
	// tried holds what a search tries.
	tried []string
}

var textKeys = []string{"max"}

const defaultTextLength = 200

// botPhrases are what a bot says when the rules give it nothing better. They
// are stored data, as is every draw.
var botPhrases = []string{"ok", "hmm", "good luck", "no comment", "well played"}

// searchedPhrases also suit rules that want a number or a single letter.
var searchedPhrases = append(slices.Clip(botPhrases), "1", "0", "a", "")

func readText(f form) shape {
	s := &textShape{most: f.open("text", textKeys).count("max", 1, defaultTextLength), tried: searchedPhrases}
	if f.g.legacy() {
		s.tried = botPhrases
	}
	return s
}

func (s *textShape) decode(answer any) (lua.LValue, error) {
	text, ok := answer.(string)
	if !ok {
		return nil, errors.New("the answer must be a string")
	}
	if length := utf8.RuneCountInString(text); length > s.most {
		return nil, fmt.Errorf("the text has %d characters, but at most %d fit", length, s.most)
	}
	return lua.LString(text), nil
}

func (s *textShape) encode(value lua.LValue) any {
	if text, ok := value.(lua.LString); ok {
		return strings.ToValidUTF8(string(text), "\uFFFD")
	}
	return nil
}

func (s *textShape) clip(phrase string) string { return phrase[:min(len(phrase), s.most)] }

func (s *textShape) draw(random *vm.Random) any {
	return s.clip(botPhrases[random.IntN(len(botPhrases))])
}

func (s *textShape) each(yield func(any) bool) bool {
	return !slices.ContainsFunc(s.tried, func(phrase string) bool { return !yield(s.clip(phrase)) })
}

func (s *textShape) appendTo(b []byte) []byte {
	return append(appendInt(append(appendKey(b, "text"), `{"max":`...), s.most), '}')
}

func (s *textShape) digestTo(d digest) digest { return d.text("text").number(s.most) }
