package vm

import lua "github.com/yuin/gopher-lua"

func baseAssert(t *luaThread) int {
	if !lua.LVAsBool(t.checkAny(1)) {
		t.fail("%s", t.optionalString(2, "assertion failed!"))
	}
	return t.L.GetTop()
}

func baseError(t *luaThread) int {
	value, level := t.L.Get(1), t.optionalInt(2, 1)
	if text, ok := t.toString(value); ok && level > 0 {
		t.throw(t.where(level) + text)
	}
	panic(&failure{value: value})
}

// protect calls fn on child, and pushes true and the results if it succeeds.
func (t *luaThread) protect(child *luaThread, fn lua.LValue, arguments []lua.LValue) (pushed int, failed *failure) {
	failed = child.run(fn, arguments)
	if failed != nil {
		if failed.fatal {
			panic(failed)
		}
		return 0, failed
	}
	pushed = t.push(lua.LTrue) + t.push(child.values()...)
	child.release()
	return pushed, nil
}

func basePcall(t *luaThread) int {
	fn := t.checkAny(1)
	pushed, failed := t.protect(t.nested(), fn, t.values()[1:])
	if failed != nil {
		return t.push(lua.LFalse, failed.value)
	}
	return pushed
}

// maxHandlerErrors is how often xpcall's handler is given its own errors.
const maxHandlerErrors = 20

func baseXpcall(t *luaThread) int {
	handler := t.checkAny(2)
	pushed, failed := t.protect(t.nested(), t.L.Get(1), nil)
	if failed == nil {
		return pushed
	}
	for tries := 0; tries < maxHandlerErrors && handler.Type() == lua.LTFunction; tries++ {
		// The handler runs on top of the frames that failed, so that it can trace them.
		child := t.nested()
		child.parent = failed.at
		pushed, failed = t.protect(child, handler, []lua.LValue{failed.value})
		if failed == nil {
			return t.push(lua.LFalse, t.L.Get(t.L.GetTop()-pushed+2))
		}
	}
	return t.push(lua.LFalse, lua.LString("error in error handling"))
}
