package shape

import (
	"fmt"
	"math"
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// numberShape is least, least+step and so on, up to most.
type numberShape struct {
	least, most, step float64
	// confirmFrom is the least answer for which the confirm beside it is put, or nil if that is any.
	confirmFrom *float64
}

var numberKeys = []string{"min", "max", "step", "confirm_from"}

// stepTolerance forgives the rounding in sums such as 0.1 + 0.2.
const stepTolerance = 1e-6

func readNumber(spec Spec) Shape {
	f := spec.Inner("number", numberKeys)
	s := &numberShape{least: f.Number("min"), most: f.Number("max"), step: 1}
	if f.Has("step") {
		s.step = f.Number("step")
	}
	if f.Has("confirm_from") {
		s.confirmFrom = new(f.Number("confirm_from"))
		if !spec.Has("confirm") {
			f.Fail("has confirm_from, so give the question as confirm, beside number")
		}
	}
	if s.least > s.most {
		f.Fail("has min %s above max %s, so no answer fits", vm.FormatNumber(s.least), vm.FormatNumber(s.most))
	}
	if s.step <= 0 || (s.most-s.least)/s.step > world.MaxExact && !s.countsWhole() {
		f.Wrong("step", "above 0, and not vanishingly small")
	}
	return s
}

func (s *numberShape) countsWhole() bool { return s.step == 1 && s.least == math.Trunc(s.least) }

func (s *numberShape) Decode(answer any) (lua.LValue, error) {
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

func (s *numberShape) Encode(value lua.LValue) any { return scalarToWire(value) }

func (s *numberShape) Draw(random *vm.Random) any { return s.nth(random.IntN(s.count())) }

func (s *numberShape) Each(yield func(any) bool) bool {
	for n := range s.count() {
		if !yield(s.nth(n)) {
			return false
		}
	}
	return true
}

// Outline offers the lowest numbers of a wide range, then ever fewer, and the highest.
func (s *numberShape) Outline() Outline {
	const allUpTo = 24
	var steps []int
	last := s.count() - 1
	for n, stride := 0, 1; n < last; n += stride {
		steps = append(steps, n)
		if last > allUpTo {
			stride = max(1, n/3)
		}
	}
	steps = append(steps, last)
	return Outline{
		Count:  len(steps),
		Option: func(n int) Option { return Option{Value: lua.LNumber(s.nth(steps[n]))} },
		Answer: func(n int, _ any) any { return s.nth(steps[n]) },
	}
}

func (s *numberShape) Reveals(any) bool { return false }

func (s *numberShape) Size() Size { return Size{Answers: Finite} }

func (s *numberShape) VisitValues(func(...lua.LValue)) {}

func (s *numberShape) Write(w *view.Writer) {
	w.Key("number").Object().Key("min").Number(s.least).Key("max").Number(s.most).Key("step").Number(s.step)
	if s.confirmFrom != nil {
		w.Key("confirm_from").Number(*s.confirmFrom)
	}
	w.End()
}

func (s *numberShape) Digest(d view.Digest) view.Digest {
	if s.confirmFrom != nil {
		d = d.String("confirm_from").Number(*s.confirmFrom)
	}
	return d.String("number").Number(s.least).Number(s.most).Number(s.step)
}
