package vm

import (
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// These types repeat the layout of gopher-lua's private fields so that they can
// be read. All that is written through them is a table's contents, a register that is
// already there, the place in the code, and frames that are no longer in use.

type tableMirror struct {
	Metatable lua.LValue
	array     []lua.LValue
	dict      map[lua.LValue]lua.LValue
	strdict   map[string]lua.LValue
	keys      []lua.LValue       // of dict and strdict, in order of first insertion, deleted ones too
	k2i       map[lua.LValue]int // empty until placeOf needs it; see watched
}

type stateMirror struct {
	G            *lua.Global
	Parent       *lua.LState
	Env          *lua.LTable
	Panic        func(*lua.LState)
	Dead         bool
	Options      lua.Options
	stop         int32
	reg          *registryMirror
	stack        any
	alloc        unsafe.Pointer
	currentFrame *frameMirror
}

type registryMirror struct {
	array []lua.LValue
	top   int
}

type frameMirror struct {
	Idx        int
	Fn         *lua.LFunction
	Parent     *frameMirror
	Pc         int
	Base       int
	LocalBase  int
	ReturnBase int
	NArgs      int
	NRet       int
	TailCall   int
}

func mirrorOf(t *lua.LTable) *tableMirror { return (*tableMirror)(unsafe.Pointer(t)) }

func stateOf(L *lua.LState) *stateMirror { return (*stateMirror)(unsafe.Pointer(L)) }

// framesAbove are those after the current one in its segment, which earlier calls have left.
func (s *stateMirror) framesAbove() []frameMirror {
	return unsafe.Slice(s.currentFrame, lua.FramesPerSegment-s.currentFrame.Idx%lua.FramesPerSegment)[1:]
}

// Address tells a table from all others that are alive.
func Address(t *lua.LTable) uintptr { return tableIdentity(t) }

func tableIdentity(t *lua.LTable) uintptr { return uintptr(unsafe.Pointer(t)) }

func upvalueIdentity(u *lua.Upvalue) uintptr { return uintptr(unsafe.Pointer(u)) }

func coroutineIdentity(co *coroutine) uintptr { return uintptr(unsafe.Pointer(co)) }

// stringIdentity is the same for strings that share their bytes.
func stringIdentity(s lua.LString) *byte { return unsafe.StringData(string(s)) }

// Identical says whether two values are one and the same, without looking inside
// them. Equal numbers and strings that were made apart may not be.
//
// Under -race, a pointer check may move the stack, and the detector would then be given the old address.
//
//go:nocheckptr
func Identical(a, b lua.LValue) bool {
	return *(*[2]unsafe.Pointer)(unsafe.Pointer(&a)) == *(*[2]unsafe.Pointer)(unsafe.Pointer(&b))
}
