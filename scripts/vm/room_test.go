package vm_test

import (
	"errors"
	"strings"
	"testing"
	"testing/fstest"

	lua "github.com/yuin/gopher-lua"
	"go.uber.org/goleak"

	"github.com/moonhall/moonhall/scripts/vm"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type files map[string]string

func (f files) program() *vm.Program {
	folder := fstest.MapFS{}
	for path, source := range f {
		folder[path] = &fstest.MapFile{Data: []byte(source)}
	}
	return vm.NewProgram(folder.ReadFile)
}

// room is a sandbox with a small host. Its game.lua gets the host's functions
// from require("host").
type room struct {
	*vm.Sandbox
	t       testing.TB
	printed []string
	answer  lua.LValue
	held    []lua.LValue
}

var hostFunctions = map[string]*lua.LFunction{
	"ask": hostFunction(func(r *room, L *lua.LState) int {
		r.Park(L)
		L.Push(r.answer)
		return 1
	}),
	"can_park": hostFunction(func(r *room, L *lua.LState) int {
		L.Push(lua.LBool(r.CanPark()))
		return 1
	}),
	"call": hostFunction(func(r *room, L *lua.LState) int {
		results, err := r.Call(L.Get(1))
		if err != nil {
			r.Raise(L, err)
		}
		for _, result := range results {
			L.Push(result)
		}
		return len(results)
	}),
	"refuse": hostFunction(func(_ *room, L *lua.LState) int {
		L.RaiseError("%d%% refused", 100)
		return 0
	}),
	"crash": hostFunction(func(r *room, _ *lua.LState) int { return len(r.printed[len(r.printed)]) }),
	"finish": hostFunction(func(r *room, L *lua.LState) int {
		r.Abort(L)
		return 0
	}),
	"where": hostFunction(func(r *room, L *lua.LState) int {
		L.Push(lua.LString(r.Where(L).String()))
		return 1
	}),
	"hold": hostFunction(func(r *room, L *lua.LState) int {
		r.held = append(r.held, L.Get(1))
		return 0
	}),
	"charge": hostFunction(func(r *room, L *lua.LState) int {
		r.Charge(L, L.CheckInt(1))
		return 0
	}),
}

func hostFunction(fn func(*room, *lua.LState) int) *lua.LFunction {
	return vm.Func(func(L *lua.LState) int { return fn(vm.Host(L).(*room), L) })
}

func hostModule(name string) lua.LValue {
	if name != "host" {
		return nil
	}
	module := vm.NewTable(0, 0)
	for name, fn := range hostFunctions {
		vm.SetField(module, name, fn)
	}
	return module
}

var library = files{"kit.lua": `
local kit = {}
function kit.fail() error("kit failed") end
function kit.blame() error("your fault", 2) end
function kit.where() return (require("host").where()) end
function kit.ask() return (require("host").ask()) end
return kit`}.program()

func openRoom(t testing.TB, program *vm.Program) *room {
	r := &room{t: t}
	r.Sandbox = vm.New(vm.Config{
		Program: program, Library: library, Modules: hostModule, Limits: vm.DefaultLimits(),
		Random: vm.NewRandom([32]byte{1}),
		Now:    func() float64 { return 90.5 },
		Print:  func(line string) { r.printed = append(r.printed, line) },
		Roots: func(visit func(lua.LValue)) {
			for _, value := range r.held {
				visit(value)
			}
		},
	})
	r.SetHost(r)
	return r
}

func newRoom(t testing.TB, source string) *room {
	r := openRoom(t, files{"game.lua": source}.program())
	t.Cleanup(r.Close)
	return r
}

func (r *room) spawn() *vm.Task {
	r.t.Helper()
	chunk, err := r.Load("game.lua")
	if err != nil {
		r.t.Fatal(err)
	}
	task, err := r.Spawn(chunk)
	if err != nil {
		r.t.Fatal(err)
	}
	return task
}

// play runs game.lua to its end, answering the nth ask with n.
func (r *room) play() error {
	r.t.Helper()
	task := r.spawn()
	for n := 1; ; n++ {
		r.BeginStep()
		if done, _, err := task.Resume(); done {
			return err
		}
		r.answer = lua.LNumber(n)
	}
}

func (r *room) output() string { return strings.Join(r.printed, "\n") }

func expectOutput(t *testing.T, source, want string) {
	t.Helper()
	r := newRoom(t, source)
	if err := r.play(); err != nil {
		t.Fatal(asError(t, err).Report())
	}
	if got := r.output(); got != want {
		t.Errorf("printed\n%s\nwant\n%s", got, want)
	}
}

func asError(t testing.TB, err error) *vm.Error {
	t.Helper()
	mistake, ok := errors.AsType[*vm.Error](err)
	if !ok {
		t.Fatalf("got %v, want a *vm.Error", err)
	}
	return mistake
}
