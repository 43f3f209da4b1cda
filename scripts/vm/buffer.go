package vm

import lua "github.com/yuin/gopher-lua"

// buffer builds a string within the limits. Lua may run, and wait, while it is
// half built, so its bytes count as the thread's until it is closed.
type buffer struct {
	t     *luaThread
	bytes []byte
}

// maxSpareBytes is the largest buffer that a thread keeps for the next string.
const maxSpareBytes = 256

func (t *luaThread) newBuffer() buffer {
	b := buffer{t, t.spare[:0]}
	t.spare = nil
	return b
}

func (b *buffer) add(text string) {
	b.t.checkLength(len(b.bytes) + len(text))
	b.t.charge(1 + len(text)/bytesPerInstruction)
	b.t.allocate(len(text))
	b.t.scratch += len(text)
	b.bytes = append(b.bytes, text...)
}

func (b *buffer) close() {
	b.t.scratch -= len(b.bytes)
	if cap(b.bytes) <= maxSpareBytes {
		b.t.spare = b.bytes
	}
}

func (b *buffer) value() lua.LValue {
	b.t.chargeString(len(b.bytes))
	return lua.LString(b.bytes)
}
