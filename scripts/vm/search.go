package vm

import (
	"errors"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/pattern"
)

// stepsPerInstruction is the exchange rate for the pattern matcher's work.
const stepsPerInstruction = 4

// search is a pattern being looked for in a subject.
type search struct {
	*luaThread
	pattern.Matcher
	subject string
}

func (t *luaThread) newSearch(subject, source string, anchors bool) search {
	t.charge(allocationCost + len(source))
	return search{t, pattern.Compile(source, anchors).Matcher(subject), subject}
}

// find looks for the first match at or after from.
func (s *search) find(from int) bool {
	found, steps, err := s.Find(from, min(SliceInstructions, s.Left()+1)*stepsPerInstruction)
	if errors.Is(err, pattern.ErrTooLong) && s.yield() { // a match cannot be sliced, so it begins again
		found, steps, err = s.Find(from, (s.Left()+1)*stepsPerInstruction)
	}
	if errors.Is(err, pattern.ErrTooLong) {
		panic(s.tooLong())
	} else if err != nil {
		s.fail("%s", err)
	}
	s.charge(1 + steps/stepsPerInstruction)
	return found
}

// capture returns the nth capture, from 0. The whole match stands in for the
// first when there are none.
func (s *search) capture(n int) lua.LValue {
	if n == 0 && s.Captures() == 0 {
		return s.substring(s.subject[s.Start:s.End])
	}
	start, end, err := s.Capture(n)
	if err != nil {
		s.fail("%s", err)
	}
	if end == pattern.Position {
		return boxInt(start + 1)
	}
	return s.substring(s.subject[start:end])
}

func (s *search) pushCaptures(atLeast int) int {
	count := max(s.Captures(), atLeast)
	for n := range count {
		s.L.Push(s.capture(n))
	}
	return count
}

// search is string.find if it is to give positions, and else string.match.
func (t *luaThread) search(positions bool) int {
	subject, source := t.checkString(1), t.checkString(2)
	from := min(max(fromStart(t.optionalInt(3, 1), len(subject))-1, 0), len(subject))
	if positions && (lua.LVAsBool(t.L.Get(4)) || !strings.ContainsAny(source, "^$*+?.([%-")) {
		at := strings.Index(subject[from:], source)
		if at < 0 {
			t.charge((len(subject) - from + len(source)) / slotsPerInstruction)
			return t.push(lua.LNil)
		}
		t.charge((at + len(source)) / slotsPerInstruction)
		return t.push(boxInt(from+at+1), boxInt(from+at+len(source)))
	}
	s := t.newSearch(subject, source, true)
	switch {
	case !s.find(from):
		return t.push(lua.LNil)
	case positions:
		return t.push(boxInt(s.Start+1), boxInt(s.End)) + s.pushCaptures(0)
	}
	return s.pushCaptures(1)
}

func stringGmatch(t *luaThread) int {
	return t.push(t.closure(gmatchStep, lua.LString(t.checkString(1)), lua.LString(t.checkString(2)), boxInt(0)))
}

func gmatchStep(L *lua.LState) int {
	t := threadOf(L)
	s := t.newSearch(t.upvalue(0).String(), t.upvalue(1).String(), false)
	if !s.find(int(t.upvalue(2).(lua.LNumber))) {
		return 0
	}
	position := t.state.currentFrame.Fn.Upvalues[2]
	if t.checkpoint != nil {
		t.checkpoint.saveUpvalue(position)
	}
	position.SetValue(boxInt(max(s.End, s.Start+1)))
	return s.pushCaptures(1)
}

func stringGsub(t *luaThread) int {
	subject, source, replacement := t.checkString(1), t.checkString(2), t.L.Get(3)
	most := t.optionalInt(4, len(subject)+1)
	template, isTemplate := t.toString(replacement)
	if kind := replacement.Type(); !isTemplate && kind != lua.LTTable && kind != lua.LTFunction {
		t.failArgument(3, "string/function/table expected")
	}
	s := t.newSearch(subject, source, true)
	out := t.newBuffer()
	defer out.close()
	count, copied := 0, 0
	for from := 0; count < most && s.find(from); from = max(s.End, s.Start+1) {
		out.add(subject[copied:s.Start])
		if isTemplate {
			s.expand(&out, template)
		} else {
			out.add(s.lookUp(replacement))
		}
		count, copied = count+1, s.End
		if s.Anchored() {
			break
		}
	}
	out.add(subject[copied:])
	return t.push(out.value(), boxInt(count))
}

// expand writes a replacement string with its %1 and the like filled in.
func (s *search) expand(out *buffer, template string) {
	for {
		literal, rest, found := strings.Cut(template, "%")
		out.add(literal)
		switch {
		case !found:
			return
		case rest == "":
			s.fail("invalid use of '%%' in replacement string")
		case rest[0] == '0':
			out.add(s.subject[s.Start:s.End])
		case rest[0]-'1' < 9:
			text, _ := asString(s.capture(int(rest[0] - '1')))
			out.add(text)
		default:
			out.add(rest[:1])
		}
		template = rest[1:]
	}
}

// lookUp asks a table or a function what replaces the match.
func (s *search) lookUp(replacement lua.LValue) string {
	var value lua.LValue
	if replacement.Type() == lua.LTTable {
		value = s.index(replacement, s.capture(0))
	} else {
		s.L.Push(replacement)
		s.call(s.pushCaptures(1), 1)
		value = s.L.Get(-1)
		s.L.Pop(1)
	}
	if lua.LVIsFalse(value) {
		return s.subject[s.Start:s.End]
	}
	text, ok := s.toString(value)
	if !ok {
		s.fail("invalid replacement value (a %s)", value.Type())
	}
	return text
}
