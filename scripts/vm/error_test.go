package vm_test

import (
	"fmt"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

func TestReportShowsTheDesignersFrames(t *testing.T) {
	r := openRoom(t, files{
		"game.lua":  "local rules = require('rules')\nlocal function play()\n  pcall(rules.deal)\n  rules.deal()\nend\ncoroutine.wrap(play)()",
		"rules.lua": "local rules = {}\r\nfunction rules.deal()\r\n\trequire('kit').fail() -- here\r\nend\r\nreturn rules",
	}.program())
	defer r.Close()
	want := `rules.lua:3: kit failed
    3 | require('kit').fail() -- here
stack traceback:
	rules.lua:3: in function 'rules.deal'
	game.lua:4: in function 'play'
	game.lua:6: in main chunk`
	if got := asError(t, r.play()).Report(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestErrorsAreBlamedOnTheRightLine(t *testing.T) {
	for source, want := range map[string]string{
		"\nhost.refuse()":             "game.lua:2: 100% refused",
		"\nreturn host.refuse()":      "game.lua:2: 100% refused",
		"\nrequire('kit').blame()":    "game.lua:2: your fault",
		"\nerror('bare', 0)":          "game.lua:2: bare",
		"\nerror()":                   "game.lua:2: (error object is a nil value)",
		"\nerror({})":                 "game.lua:2: (error object is a table value)",
		"\nerror('note:7: not mine')": "game.lua:2: note:7: not mine",
		"\nloadstring('x()')()":       `game.lua:2: [string "x()"]:1: attempt to call global 'x' (a nil value)`,
		"\nerror(setmetatable({}, {__tostring = function() return 'told' end}))": "game.lua:2: told",
		"local function f() error('x', 2) end\nf()":                              "game.lua:2: x",
		"local _, e = pcall(function()\nerror('first') end)\nerror(e)":           "game.lua:2: first",
		"host.call(function()\nlocal p; return p.name end)":                      "game.lua:2: attempt to index local 'p' (a nil value)",
		"\nrequire('absent')": "game.lua:2: module 'absent' not found:\n\tno file 'absent.lua'\n\tno file 'absent/init.lua'",
	} {
		if got := asError(t, newRoom(t, withHost+source).play()); got.Error() != want || got.Source == "" || got.Traceback == "" {
			t.Errorf("%q: got %s\nwant %s", source, got.Report(), want)
		}
	}
}

func TestSyntaxErrorInAModuleNamesThatFile(t *testing.T) {
	r := openRoom(t, files{"game.lua": "print(pcall(require, 'bad'))\nrequire('bad')", "bad.lua": "\nx = = 1"}.program())
	defer r.Close()
	const want = "bad.lua:2: unexpected symbol near '='"
	if got := asError(t, r.play()); got.Error() != want || got.Source != "x = = 1" || r.output() != "false\t"+want {
		t.Errorf("got %s\nand printed %s", got.Report(), r.output())
	}
}

func TestHostErrorsCanBeCaught(t *testing.T) {
	expectOutput(t, withHost+`local n, object = 0, {}
		local function count() n = n + 1 end
		print(pcall(function() host.refuse() end))
		print(select(2, pcall(host.call, function() count(); error(object) end)) == object)
		count(); print(n)`, "false\tgame.lua:3: 100% refused\ntrue\n2")
}

func TestGoPanicCannotBeCaught(t *testing.T) {
	r := newRoom(t, withHost+"\npcall(host.call, function() pcall(host.crash) end); print('after')")
	got := asError(t, r.play())
	if got.Line != 2 || !strings.Contains(got.Message, "index out of range") || !strings.Contains(got.Traceback, "room_test.go") || r.printed != nil {
		t.Errorf("got %s\nand printed %q", got.Report(), r.printed)
	}
}

func TestCallingWhatIsNoFunction(t *testing.T) {
	if _, err := newRoom(t, "").Call(lua.LNil); err == nil || err.Error() != "attempt to call a nil value" {
		t.Errorf("got %v", err)
	}
}

func TestErrorAtShowsTheSource(t *testing.T) {
	r := newRoom(t, "\n  return 1")
	r.spawn()
	if got := r.ErrorAt(vm.Position{File: "game.lua", Line: 2}, "no %s", "result").Report(); got != "game.lua:2: no result\n    2 | return 1" {
		t.Errorf("got %s", got)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for _, start := range []string{"\uFEFF\n", "#!/usr/bin/env lua\n", "\uFEFF#!/usr/bin/env lua\r\n", "\r"} {
		if got := asError(t, newRoom(t, start+"error('x')\r\n").play()); got.Error() != "game.lua:2: x" || got.Source != "error('x')" {
			t.Errorf("%q: got %s", start, got.Report())
		}
	}
}

func TestOtherDialectsGetAdvice(t *testing.T) {
	for source, want := range map[string]string{
		"x = 7 // 2":                        "this is Lua 5.1: write math.floor(a / b)",
		"print(1 & 2)":                      "this is Lua 5.1: it has no bitwise operators",
		"x = ~1":                            "this is Lua 5.1: it has no bitwise operators",
		"if 1 << 2 then end":                "this is Lua 5.1: it has no bitwise operators",
		"goto done":                         "this is Lua 5.1: it has no goto",
		"::done::":                          "this is Lua 5.1: it has no goto",
		"local x <const> = 1":               "this is Lua 5.1: locals have no attributes",
		"while x do continue end":           "this is Lua 5.1: it has no continue",
		"if a != b then end":                "write ~=",
		"x =\u00a01":                        "the character U+00A0 may stand only in a string or a comment",
		"x = \x1b[0m":                       "unexpected symbol near 'char(27)'",
		"x += 1":                            "write x = x + y",
		"x = “a”":                           "unexpected symbol near '“'",
		"\xff\xfex\x00":                     "save it as UTF-8",
		"x = " + strings.Repeat("{", 1e5):   "too many syntax levels",
		"x = 1" + strings.Repeat("+1", 1e5): "expression too long",
	} {
		_, err := files{"game.lua": source}.program().Check("game.lua")
		if got := asError(t, err); !strings.Contains(got.Message, want) || got.Line != 1 {
			t.Errorf("%.30q: got %v", source, got)
		}
	}
}

func TestCheckWarnsOfGlobalsNeverSet(t *testing.T) {
	warnings, err := files{
		"game.lua":  "require('setup')\nprint(score, bonus, limit, math.pi, helper)\nlocal winner = 1\nprint(winer, winer)",
		"other.lua": "function helper() return totl end\n_G.bonus = 1\nscore = 0",
		"setup.lua": "limit = 3",
	}.program().Check("game.lua", "other.lua")
	want := "[game.lua:4: global 'winer' is read but never set other.lua:1: global 'totl' is read but never set]"
	if got := fmt.Sprint(warnings); got != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestCoverage(t *testing.T) {
	program := files{
		"game.lua":   "local function sign(n)\n  if n > 0 then\n    return 1\n  elseif n < 0 then\n    return -1\n  end\nend\n\nsign(1)",
		"unused.lua": "-- comment\nreturn 1",
	}.program()
	program.RecordCoverage()
	if _, err := program.Check("unused.lua"); err != nil {
		t.Fatal(err)
	}
	r := openRoom(t, program)
	defer r.Close()
	if err := r.play(); err != nil {
		t.Fatal(err)
	}
	if got, want := fmt.Sprint(program.Coverage()), "[{game.lua [1 2 3 9] [4 5]} {unused.lua [] [2]}]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
