package vm

import (
	"fmt"
	"iter"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/compile"
)

// Frame is a call in the designer's files that has not returned.
type Frame struct {
	Position
	Function string
	Locals   []Local

	fn *lua.LFunction
}

// Local is a variable in scope.
type Local struct {
	Name  string
	Value lua.LValue
}

// stack yields frames from the innermost outward, each with its thread. If
// whole, it goes on through the code that resumed a coroutine.
func (t *luaThread) stack(whole bool) iter.Seq2[*luaThread, *frameMirror] {
	return func(yield func(*luaThread, *frameMirror) bool) {
		for t := t; t != nil; t = t.parent {
			for frame := t.state.currentFrame; frame != nil; frame = frame.Parent {
				if frame.Fn != deeper && !yield(t, frame) {
					return
				}
			}
			if t.base && !whole {
				return
			}
		}
	}
}

// level finds a frame as Lua 5.1 numbers them: 0 is the running function, and
// each caller that a tail call replaced takes a level, with a nil frame.
func (t *luaThread) level(n int) (frame *frameMirror, found bool) {
	for owner, frame := range t.stack(false) {
		if n == 0 {
			return frame, true
		}
		n -= 1 + frame.TailCall
		if n < 0 {
			return nil, true
		}
		owner.budget--
	}
	return nil, false
}

// where is the prefix of an error that is blamed on a level.
func (t *luaThread) where(level int) string {
	if frame, _ := t.level(level); frame != nil && !frame.Fn.IsG {
		return t.positionOf(frame).String() + ": "
	}
	return ""
}

func (s *Sandbox) positionOf(frame *frameMirror) Position {
	at := stockPosition(frame)
	if line, iterates := compile.InfoOf(frame.Fn.Proto).IteratorLines[frame.Pc-1]; iterates && !s.config.Runtime1 {
		at.Line = line
	}
	return at
}

func stockPosition(frame *frameMirror) Position {
	proto := frame.Fn.Proto
	return Position{proto.SourceName, proto.DbgSourcePositions[max(frame.Pc-1, 0)]}
}

func fileOf(proto *lua.FunctionProto) *file { return compile.InfoOf(proto).Owner.(*file) }

func (s *Sandbox) isDesigners(frame *frameMirror) bool {
	return !frame.Fn.IsG && fileOf(frame.Fn.Proto).program == s.config.Program
}

// Where returns the innermost line of the designer's files that is running.
func (s *Sandbox) Where(L *lua.LState) Position { return s.innermost(threadOf(L)) }

func (s *Sandbox) innermost(t *luaThread) Position {
	for _, frame := range t.stack(true) {
		if s.isDesigners(frame) {
			return s.positionOf(frame)
		}
	}
	return Position{}
}

// Stack returns the designer's frames in a parked task, innermost first.
func (t *Task) Stack() []Frame {
	var frames []Frame
	if t.status != suspended {
		return nil
	}
	for owner, frame := range t.top.stack(true) {
		if !t.sandbox.isDesigners(frame) {
			continue
		}
		var locals []Local
		for _, local := range compile.InfoOf(frame.Fn.Proto).Locals {
			live := local.Start < frame.Pc && frame.Pc <= local.End
			if !live || local.Name == "" || owner.isRecord() {
				continue
			}
			if value := owner.operand(frame, local.Register); local.Name != "arg" || value != lua.LNil {
				locals = append(locals, Local{local.Name, value})
			}
		}
		frames = append(frames, Frame{t.sandbox.positionOf(frame), functionName(frame.Fn.Proto), locals, frame.Fn})
	}
	return frames
}

func functionName(proto *lua.FunctionProto) string {
	switch name := compile.InfoOf(proto).Name; {
	case proto.LineDefined == 0:
		return "main chunk"
	case name == "":
		return fmt.Sprintf("<%s:%d>", proto.SourceName, proto.LineDefined)
	default:
		return name
	}
}

// calledAs returns the variable through which a frame's function was called.
func calledAs(frame *frameMirror) compile.Origin {
	caller := frame.Parent
	if caller == nil || caller.Fn.IsG || frame.TailCall > 0 {
		return compile.Origin{}
	}
	switch compile.At(caller.Fn.Proto, caller.Pc-1).Op() {
	case lua.OP_CALL, lua.OP_TAILCALL:
		return originAt(caller, 0)
	case lua.OP_TFORLOOP:
		return compile.Origin{Kind: "local", Name: "(for generator)"}
	}
	return compile.Origin{}
}

func (s *Sandbox) designerTraceback(t *luaThread) string {
	var frames []*frameMirror
	for _, frame := range t.stack(true) {
		if s.isDesigners(frame) {
			frames = append(frames, frame)
		}
	}
	if frames == nil {
		return ""
	}
	return s.traceback(frames)
}

// tracebackEnd is how many frames are shown at each end of a long stack.
const tracebackEnd = 10

func (s *Sandbox) traceback(frames []*frameMirror) string {
	var text strings.Builder
	text.WriteString("stack traceback:")
	for i, frame := range frames {
		if hidden := len(frames) - 2*tracebackEnd; i == tracebackEnd && hidden > 0 {
			fmt.Fprintf(&text, "\n\t... (%d more)", hidden)
		}
		if i < tracebackEnd || i >= len(frames)-tracebackEnd {
			text.WriteString("\n\t" + s.tracebackLine(frame))
		}
	}
	return text.String()
}

func (s *Sandbox) tracebackLine(frame *frameMirror) string {
	if frame.Fn.IsG {
		if name := calledAs(frame).Name; name != "" {
			return "[C]: in function '" + name + "'"
		}
		return "[C]: ?"
	}
	name := functionName(frame.Fn.Proto)
	if compile.InfoOf(frame.Fn.Proto).Name != "" {
		name = "'" + name + "'"
	}
	if frame.Fn.Proto.LineDefined > 0 {
		name = "function " + name
	}
	line := s.positionOf(frame).String() + ": in " + name
	if frame.TailCall > 0 {
		line += "\n\t(tail call): ?"
	}
	return line
}
