// Package vm is a Lua 5.1 that is right, repeatable and contained, built on
// gopher-lua's interpreter and values.
//
// A Sandbox is one room's Lua. Its Tasks can wait anywhere, because each runs
// in a Go coroutine and the interpreter's own yield is never used. Errors and
// limits unwind as Go panics that never leave this package.
package vm

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Config is what a Sandbox is made from.
type Config struct {
	Program *Program
	// Library holds built-in Lua modules, which require searches first. It may be nil.
	Library *Program
	// Modules makes modules in Go, and is asked before both. It returns nil for
	// other names, and may be nil.
	Modules func(name string) lua.LValue
	Limits  Limits
	Random  *Random           // behind math.random
	Now     func() float64    // game time in seconds, behind os.time and os.clock
	Print   func(line string) // nil discards
	// Roots visits the Lua values that only the host's Go structures hold, so
	// that they count as the room's memory and as reachable. It may be nil.
	Roots func(visit func(lua.LValue))
	// Yield is called between the slices of a long step, and may block. If it
	// returns false, the step is aborted. It may be nil.
	Yield func() bool
	// Profile, if not nil, learns where the instructions go.
	Profile *Profile
	// Protected says why the host's objects cannot be copied, by what getmetatable shows of them.
	Protected map[string]string
	// Runtime1 keeps what the first runtime's games could see, and so may have stored:
	// no io.stdin, a generic for's errors at its first line, and no word of Protected.
	Runtime1 bool
}

// Sandbox is one room's globals and modules. One goroutine may use it at a time.
type Sandbox struct {
	budget  int // instructions left in this slice of the step
	reserve int // and in the slices after it
	credit  int // bytes that may be allocated before memory is counted again
	// countedBytes is what Bytes last counted.
	countedBytes int

	config  Config
	host    any
	changed changeSet
	// chunks and data hold the rules' own files that have been run or read.
	chunks  []*file
	data    []string
	written *writeLog // nil until the host asks
	// checkpoint is nil but between Checkpoint and its end.
	checkpoint *checkpoint

	current   *luaThread // the innermost that is running
	idle      *luaThread // linked by parent, until Lua stops running
	task      *Task      // the one that Park would suspend
	coroutine *coroutine // the one that coroutine.yield would suspend
	fibers    []*fiber   // tasks and started coroutines that have not ended

	globals     *lua.LTable
	environment *lua.LTable // of new chunks: globals, unless setfenv(0) changed it
	settled     uint64      // a bit for each built-in global that has been read or assigned
	libraries   [libraryCount]*lua.LTable
	stringMeta  *lua.LTable // nil until the rules ask for it
	loaded      *lua.LTable // nil until the first require
	identities  *identities
	fileMeta    *lua.LTable // nil until the rules ask for io
	unprinted   []byte      // what io.write has written of the current line
}

// New returns a sandbox with a full instruction budget.
func New(config Config) *Sandbox {
	globals := NewTable(0, 0)
	globals.Metatable = lazyGlobals
	s := &Sandbox{config: config, credit: config.Limits.RoomBytes, globals: globals, environment: globals}
	s.Allow(config.Limits.StepInstructions)
	return s
}

// Close stops every task and coroutine, and leaves no goroutine behind.
func (s *Sandbox) Close() {
	// A coroutine that a parked task is inside of is stopped by that task.
	for _, f := range slices.Clone(s.fibers) {
		if f.status == suspended {
			f.stop()
		}
	}
	s.afterRun()
}

// Yield lets other work run, amid long work of the host's own.
func (s *Sandbox) Yield() bool { return s.config.Yield == nil || s.config.Yield() }

// SetRandom changes the stream behind math.random.
func (s *Sandbox) SetRandom(random *Random) (previous *Random) {
	previous, s.config.Random = s.config.Random, random
	return previous
}

// SetHost stores a value for Host to return.
func (s *Sandbox) SetHost(host any) { s.host = host }

// Host returns what SetHost stored in the sandbox that L is running for.
func Host(L *lua.LState) any { return threadOf(L).host }

// Of returns the sandbox that L is running for.
func Of(L *lua.LState) *Sandbox { return threadOf(L).Sandbox }

// Func returns a Go function that rooms and goroutines may share.
func Func(fn lua.LGFunction) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: fn}
}

// Load returns a file's chunk, in this room's globals, without running it.
// The error is an *Error, or the one that reading the file gave.
func (s *Sandbox) Load(path string) (*lua.LFunction, error) {
	file, err := s.config.Program.load(path)
	if err != nil {
		return nil, err
	}
	return s.instantiate(file), nil
}

func (s *Sandbox) instantiate(file *file) *lua.LFunction {
	if file.program != nil && !slices.Contains(s.chunks, file) {
		s.chunks = append(s.chunks, file)
	}
	return &lua.LFunction{Proto: file.Proto, Env: s.environment}
}

// Call runs fn to its end where waiting is impossible. It may be called from
// outside Lua or from a Go function. The error is an *Error or ErrAborted.
func (s *Sandbox) Call(fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	results, failed := s.callWithoutWaiting(fn, args)
	defer s.afterRun()
	if failed != nil {
		return nil, s.explain(failed)
	}
	return results, nil
}

func (s *Sandbox) callWithoutWaiting(fn lua.LValue, args []lua.LValue) ([]lua.LValue, *failure) {
	task, coroutine := s.task, s.coroutine
	s.task, s.coroutine = nil, nil
	results, failed := s.acquire(s.current).runForHost(fn, args)
	s.task, s.coroutine = task, coroutine
	return results, failed
}
