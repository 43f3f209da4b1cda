package vm_test

import (
	"errors"
	"io/fs"
	"strings"
	"sync"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// observer prints everything that a way between rooms could change.
const observer = `
print(leak, ("a"):upper(), math.floor(1.5), math.leak, ("").leak, table.leak, require("shared").leak, require("kit").leak)
print(pcall(function() return (1).leak end))
print(pcall(function() return print.leak end))
print(pcall(function() return "a" % 1 end))
print(tostring({}), math.random(1000), package.path, package.loaded.leak, package.preload.leak, io.stdout.leak, os.leak, debug.leak)
print(getfenv(print).leak, getfenv(0).leak, getmetatable(_G), getmetatable(math), loadstring("return leak")(), coroutine.leak)`

var waysBetweenRooms = map[string]string{
	"a global":              `leak = 1`,
	"_G":                    `_G.leak = 1; _G.print = nil; setmetatable(_G, {__index = function() return 1 end})`,
	"library tables":        `math.floor = nil; string.upper = nil; table.leak = 1; os.leak = 1; debug.leak = 1; coroutine.leak = 1`,
	"rawset on a library":   `rawset(math, "leak", 1); table.insert(string, 1); setmetatable(math, {})`,
	"the string metatable":  `local m = getmetatable(""); m.__index.leak = 1; m.__mod = print; m.__index = {}`,
	"a string's __index":    `pcall(function() ("").__index.leak = 1 end)`,
	"a number's metatable":  `pcall(setmetatable, 1, {__index = {leak = 1}})`,
	"a function's":          `pcall(setmetatable, print, {__index = {leak = 1}})`,
	"getfenv":               `getfenv(print).leak = 1; getfenv(0).leak = 1; getfenv(require("kit").fail).math.leak = 1`,
	"setfenv":               `pcall(setfenv, print, {leak = 1}); setfenv(require("kit").fail, {}); setfenv(0, {leak = 1})`,
	"package":               `package.loaded.leak = 1; package.preload.leak = 1; package.path = ""; package.loaded.math.leak = 1`,
	"module":                `module("math", package.seeall); leak = 1`,
	"debug":                 `getfenv(debug.getinfo(0, "f").func).leak = 1; assert(not (debug.getregistry or pcall(debug.sethook, print, "l")))`,
	"debug.setmetatable":    `pcall(debug.setmetatable, 1, {__index = {leak = 1}}); debug.setmetatable("", nil); assert(not getmetatable(""))`,
	"required modules":      `require("shared").leak = 1; require("kit").leak = 1; require("string").leak = 1`,
	"streams":               `io.stdout.leak = 1`,
	"chance and addresses":  `math.randomseed(5); math.random(); tostring({})`,
	"a metamethod's object": `setfenv(1, setmetatable({}, {__index = function(t) return t end})); math.leak = math.floor`,
}

func TestRoomsCannotReachEachOther(t *testing.T) {
	look := func(t *testing.T, program *vm.Program) string {
		r := openRoom(t, program)
		defer r.Close()
		if err := r.play(); err != nil {
			t.Error(err)
		}
		return r.output()
	}
	want := look(t, files{"game.lua": observer, "shared.lua": "return {}"}.program())
	for name, way := range waysBetweenRooms {
		t.Run(name, func(t *testing.T) {
			program := files{"game.lua": observer, "shared.lua": "return {}", "way.lua": way}.program()
			meddler := openRoom(t, program)
			defer meddler.Close()
			// The race detector watches a room that runs at the same time.
			var others sync.WaitGroup
			others.Go(func() { look(t, program) })
			defer others.Wait()
			chunk, err := meddler.Load("way.lua")
			if err == nil {
				_, err = meddler.Call(chunk)
			}
			if err != nil {
				t.Fatal(err)
			}
			if got := look(t, program); got != want {
				t.Errorf("another room printed\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestRoomsHaveNoFilesOrProcesses(t *testing.T) {
	expectOutput(t, `print(io.open or io.popen or io.read or io.lines or io.input or io.output or dofile or loadfile
		or os.execute or os.exit or os.getenv or os.remove or os.rename or os.tmpname or package.loadlib or string.dump)
		print(loadstring("\27Lua"))`, "nil\nnil\tbinary chunks cannot be loaded")
}

func TestRequireAsksOnlyForLuaFilesInsideTheFolder(t *testing.T) {
	const game = `for _, path in ipairs({package.path, "../?.lua;/?.lua;?;lib/../../?.lua;..\\?.lua"}) do
			package.path = path
			for _, name in ipairs({"x", "../x", "..x", "/x", "a/../../x", "..\\x", ""}) do assert(not pcall(require, name)) end
		end`
	r := openRoom(t, vm.NewProgram(func(path string) ([]byte, error) {
		switch path {
		case "game.lua":
			return []byte(game), nil
		case "x.lua", "x/init.lua", ".lua":
		default:
			t.Errorf("asked for %q", path)
		}
		return nil, fs.ErrNotExist
	}))
	defer r.Close()
	if err := r.play(); err != nil {
		t.Error(err)
	}
	if _, err := r.Load("../game.lua"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestRequireFindsModules(t *testing.T) {
	r := openRoom(t, files{
		"game.lua": `print(require("lib.cards"), require("deck"), require("deck"), type(require("kit")), loads)
			package.path = package.path .. ";./lib/?.lua"
			print(require("cards"))`,
		"lib/cards.lua": `return ...`,
		"deck/init.lua": `loads = (loads or 0) + 1`,
		"kit.lua":       `return "the library comes first"`,
	}.program())
	defer r.Close()
	if err := r.play(); err != nil || r.output() != "lib.cards\ttrue\ttrue\ttable\t1\ncards" {
		t.Errorf("ended with %v and printed\n%s", err, r.output())
	}
}

func TestLazyGlobalsLookLikeOrdinaryOnes(t *testing.T) {
	for source, want := range map[string]string{
		`unpack = nil; print(unpack, _G.unpack)`:                                      "nil\tnil",
		`local _ = unpack; unpack = nil; print(unpack, _G.unpack)`:                    "nil\tnil",
		`math = {pi = 3}; print(math.pi, require("math").pi > 3)`:                     "3\ttrue",
		`local s = string; string = nil; s.x = 1; print(("").x, string)`:              "1\tnil",
		`print(getmetatable(_G), rawget(_G, "pairs") == pairs, _G._G == getfenv())`:   "nil\ttrue\ttrue",
		`tostring = function() return "?" end; print(1, 2)`:                           "?\t?",
		`io.write("a", 1); print("b"); io.stdout:write("c\nd")`:                       "a1b\nc\nd",
		`print(os.time(), os.clock(), os.date("%H:%M:%S"), collectgarbage("count"))`:  "90\t90.5\t00:01:30\t0",
		`setmetatable(_G, {__index = function(_, k) return k end}); print(x, math.e)`: "x\tnil",
	} {
		expectOutput(t, source, want)
	}
}

func TestProtectedMetatablesStayHidden(t *testing.T) {
	expectOutput(t, `local t = setmetatable({}, {__metatable = "host"})
		print(getmetatable(t), pcall(debug.getmetatable, t))
		print(pcall(debug.setmetatable, t, nil))
		print(pcall(package.seeall, t))
		print(debug.getmetatable("").__index == string)`,
		"host\tfalse\tcannot read a protected metatable\n"+strings.Repeat("false\tcannot change a protected metatable\n", 2)+"true")
}

func TestAnEqThatIsNoFunctionIsRefused(t *testing.T) {
	expectOutput(t, `local m = {__eq = setmetatable({}, {__call = print})}
		print(pcall(function() return setmetatable({}, m) == setmetatable({}, m) end))`, "false\tgame.lua:2: __eq must be a function")
}

func TestSetGlobalReplacesBuiltIns(t *testing.T) {
	r := newRoom(t, `print(extra, math.pi, _G.math.pi, _G.unpack)`)
	r.SetGlobal("extra", lua.LNumber(1))
	r.SetGlobal("math", vm.NewTable(0, 0))
	r.SetGlobal("unpack", lua.LNil)
	if err := r.play(); err != nil || r.output() != "1\tnil\tnil\tnil" {
		t.Errorf("ended with %v and printed %q", err, r.output())
	}
}
