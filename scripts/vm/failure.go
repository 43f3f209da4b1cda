package vm

import (
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/compile"
)

// failure is the panic that unwinds Lua.
type failure struct {
	value   lua.LValue
	cause   lua.LValue // value as it was raised, if coroutine.wrap has since added its position
	fatal   bool       // Lua cannot catch it
	aborted bool       // by Abort or Stop
	limit   string     // the name of the limit that was hit
	goStack string     // of a Go panic
	// at and outermost are the ends of the chain of frames that it has unwound.
	at, outermost *luaThread
	known         *Error // the report, if it has been through the host already
}

// Abort unwinds the current Task or Call with ErrAborted, running no more Lua.
func (s *Sandbox) Abort(*lua.LState) {
	panic(&failure{fatal: true, aborted: true})
}

// Raise passes on, from a Go function, an error that Call, Spawn or ErrorAt
// returned. What Lua could not have caught there, it cannot catch here.
func (s *Sandbox) Raise(L *lua.LState, err error) {
	var known *Error
	switch {
	case errors.Is(err, ErrAborted):
		s.Abort(L)
	case !errors.As(err, &known):
		threadOf(L).fail("%s", err)
	}
	value := known.value
	if value == nil {
		value = lua.LString(known.Error())
	}
	panic(&failure{value: value, fatal: known.fatal || known.Limit != "", limit: known.Limit, known: known})
}

func (t *luaThread) throw(message string) {
	t.chargeString(len(message))
	panic(&failure{value: lua.LString(message)})
}

// fail raises an error that is blamed on the running Lua function, or on the
// caller of the running Go function.
func (t *luaThread) fail(format string, args ...any) {
	level := 0
	if frame := t.state.currentFrame; frame != nil && frame.Fn.IsG {
		level = 1
	}
	t.throw(t.where(level) + fmt.Sprintf(format, args...))
}

// failOn reports that the nth operand of the running instruction is of the wrong type.
func (t *luaThread) failOn(verb string, value lua.LValue, operand int) {
	if origin := originAt(t.state.currentFrame, operand); origin.Kind != "" {
		t.fail("attempt to %s %s '%s' (a %s value)", verb, origin.Kind, origin.Name, value.Type())
	}
	t.fail("attempt to %s a %s value", verb, value.Type())
}

// unnamed is the operand number of a value that came from no variable.
const unnamed = -1

func originAt(frame *frameMirror, operand int) compile.Origin {
	if frame != nil && !frame.Fn.IsG && operand != unnamed {
		if origins := compile.InfoOf(frame.Fn.Proto).Operands[frame.Pc-1]; operand < len(origins) {
			return origins[operand]
		}
	}
	return compile.Origin{}
}

// caught turns what unwound this thread, and any above it, into a failure.
func (t *luaThread) caught(cause any) *failure {
	failed, ok := cause.(*failure)
	switch {
	case ok:
	case cause == "lua callstack overflow":
		failed = t.overLimit("call-depth", t.config.Limits.CallDepth, "stack overflow in metamethods or iterators")
	default:
		t.current.torn = true
		failed = &failure{value: lua.LString(fmt.Sprint("internal error: ", cause)), fatal: true, goStack: string(debug.Stack())}
	}
	s, below := t.Sandbox, t.parent
	if !failed.aborted {
		failed.record(t)
	}
	for dead := s.current; dead != below; {
		next := dead.parent
		if !dead.torn {
			dead.unwind()
			dead.release()
		}
		dead = next
	}
	return failed
}

// record copies the frames of t and of the threads above it, which are about
// to be reused. The copy is a thread that never runs.
func (f *failure) record(t *luaThread) {
	frames := make([]frameMirror, 0, t.current.height()-t.depth)
	for dead := t.current; dead != t.parent; dead = dead.parent {
		for frame := dead.state.currentFrame; frame != nil; frame = frame.Parent {
			frames = append(frames, *frame)
		}
	}
	record := &luaThread{Sandbox: t.Sandbox, parent: t.parent, base: t.base, state: &stateMirror{reg: &registryMirror{}}}
	for i := range slices.Backward(frames) {
		frames[i].Parent, record.state.currentFrame = record.state.currentFrame, &frames[i]
	}
	if f.at == nil {
		f.at = record
	} else {
		f.outermost.parent = record
	}
	f.outermost = record
	t.budget -= slowCallCost + len(frames)*allocationCost
}

func (t *luaThread) isRecord() bool { return t.L == nil }

// rephrase receives every error that gopher-lua raises, for itself or for
// LState.RaiseError, and raises it in Lua 5.1's words.
func rephrase(L *lua.LState) {
	t, value := threadOf(L), L.Get(-1)
	text, _ := value.(lua.LString)
	message, placed := strings.CutPrefix(string(text), t.stockPrefix())
	frame := t.state.currentFrame
	switch {
	case !placed:
		panic(&failure{value: value})
	case message == "registry overflow":
		t.torn = true
		panic(t.tooDeep())
	case frame != nil && !frame.Fn.IsG:
		t.rephraseInterpreter(frame, message)
	}
	t.fail("%s", message)
}

// stockPrefix is what gopher-lua puts before a message.
func (t *luaThread) stockPrefix() string {
	for frame := t.state.currentFrame; frame != nil; frame = frame.Parent {
		if !frame.Fn.IsG {
			return stockPosition(frame).String() + ": "
		}
	}
	return " "
}

func (t *luaThread) rephraseInterpreter(frame *frameMirror, message string) {
	i := compile.At(frame.Fn.Proto, frame.Pc-1)
	switch op := i.Op(); {
	case strings.HasPrefix(message, "too many recursions in "):
		t.fail("loop in %s", strings.TrimPrefix(message, "too many recursions in "))
	case op == lua.OP_CALL || op == lua.OP_TAILCALL || op == lua.OP_TFORLOOP:
		t.failOn("call", t.operand(frame, i.A()), 0)
	case op == lua.OP_LT || op == lua.OP_LE:
		t.failComparison(t.operand(frame, i.B()), t.operand(frame, i.C()))
	// Repeating the access finds the value at fault. It ran no metamethod, or
	// the error would have come from there.
	case op == lua.OP_GETTABLEKS || op == lua.OP_SELF:
		t.index(t.operand(frame, i.B()), t.operand(frame, i.C()))
	case op == lua.OP_GETGLOBAL:
		t.index(frame.Fn.Env, frame.Fn.Proto.Constants[i.Bx()])
	}
}

func (t *luaThread) failComparison(a, b lua.LValue) {
	message := fmt.Sprintf("attempt to compare %s with %s", a.Type(), b.Type())
	if a.Type() == b.Type() {
		message = fmt.Sprintf("attempt to compare two %s values", a.Type())
	}
	t.throw(t.where(0) + message)
}
