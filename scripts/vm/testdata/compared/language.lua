-- Small programs at the edges of the language, each with its result or its error.
local show = require("support").show

local function try(source)
  local chunk, problem = loadstring(source, "=source")
  if chunk then show(pcall(chunk, 1, 2)) else show(problem) end
end

for source in ([====[
x = = 1
x = 1 +
return 1 2
local 1
local a, = 1
for i do end
for i = 1 do end
for a, b = 1, 2 do end
if x then
if x then else else end
while x end
repeat x()
break
do break end
while x do break; x() end
return; x()
f() = 1
(a) = 1
a, f() = 1
a.1 = 2
a:b = 1
x
"x"
;
x = 1;;
function f(a, ..., b) end
function f(1) end
function a.b:c.d() end
function f() return ... end
x = {1 2}
x = {a = }
x = {[1] 2}
x = "open
x = '\300'
x = [[open
--[==[ open ]]
x = 1..2
x = 3x
x = 0x
x = 1e+
x = @
x = #
goto = 1; local continue = goto; return continue
return "\q\'\"\a\b\f\v\0651\1", '\\'
return [==[]]]=]]==], #[[]]
return 0xA, 0Xff, 1E2, .5, 5., 3e-2, 1e308 * 10
return -2 ^ 2, 2 ^ -1, 2 ^ 3 ^ 2, not 1 == 2, 1 .. 2 .. 3, -3 % 5, 1 + 2 .. 3, #"ab" + 1, - - 2
return 1 < 2 == true, "a" < "b", "Z" < "a", "" < "a", "a\0b" < "a\0c", "10" < "9"
return "0x10" + 1, " 2 " * "3", -"2", 10 .. "", "1e1" / 1
return "a" + 1
return {} .. "a"
local t = {}; return "a" .. t .. "b"
local s = "a"; s.x = 1
local t = {}; t.a.b.c = 1
local t = {}; t[1][2] = 1
local t = {}; t:m()
local u; return (function() return u.x end)()
local u; return (function() u() end)()
return #5
return 1 < "2"
return {} < {}
return nil >= 1
local t = {}; t[nil] = 1
local t = {}; t[0/0] = 1
return {[nil] = 1}
return ({})[nil], ({})[0/0]
for i = "a", 2 do end
for i = 1, {} do end
for i = 1, 2, nil do end
for k in 5 do end
local n = 0; for i = 1, 3 do i = i * 10; n = n + i end; return n
local n = 0; for i = 1, 0 do n = n + 1 end; for i = 3, 1, -1 do n = n + i end; return n
local function f(...) return arg.n, arg[2] end; return f(1, 2, nil)
local function f(...) return arg, ... end; return f(1)
local function f(a, b, ...) return a, b, select("#", ...) end; return f(), f(1, 2, 3, 4)
return (...), ...
return #setmetatable({1}, {__len = function() return 9 end})
local p = newproxy(true); getmetatable(p).__len = function() return 9 end; return #p, type(p)
local t = setmetatable({}, {__call = function(_, ...) return ... end}); return t(1, 2)
local t = setmetatable({}, {__call = 5}); return t()
local c = setmetatable({}, {__call = function() return 4 end}); return setmetatable({}, {__add = c}) + 1
return setmetatable({}, {__add = 5}) + 1
local t = setmetatable({}, {__index = 5}); return t.x
local t = setmetatable({}, {__index = "text"}); return t.len
local t = {}; setmetatable(t, {__index = t}); return t.x
local t = {}; setmetatable(t, {__index = t}); return t[1]
local t = {}; setmetatable(t, {__newindex = t}); t.x = 1
local store = {}; local t = setmetatable({}, {__newindex = store}); t[9], t.x = 1, 2; return store, t
local m = {__lt = function(a, b) return a.n < b.n end}; return setmetatable({n = 1}, m) <= setmetatable({n = 2}, m)
local a, b = setmetatable({}, {__eq = type}), setmetatable({}, {__eq = type}); return a == b, a == {}, a ~= b
return getmetatable(setmetatable({}, {__metatable = false}))
setmetatable(setmetatable({}, {__metatable = 1}), {})
return tostring(setmetatable({}, {__tostring = function() return 5 end}))
print(setmetatable({}, {__tostring = function() return {} end}))
return ("x"):rep()
return ("x").rep({}, 1), 1
local t = {rep = string.rep}; t:rep(1)
return getmetatable("").__index == string, ("x").nothing, ("x")[1]
function string.shout(s) return s:upper() .. "!" end; return ("a"):shout()
getmetatable("").__mod = string.format; return "%03d" % 7, "7" % 4
local m = getmetatable(""); debug.setmetatable("", nil); local ok = pcall(function() return ("x"):len() end); return ok, getmetatable(""), debug.setmetatable("", m)
math.randomseed(7); local a = math.random(1e9); math.randomseed(8); local b = math.random(1e9); math.randomseed(7); return a == math.random(1e9), a == b
package.preload.four = function() return tostring(package.loaded.four):sub(1, 9) end; return require("four"), tostring(print):sub(1, 12)
local function f() error("x", 2) end; local function g() return f() end; g()
local function f() error("x", 3) end; local function g() f() end; g()
error(setmetatable({}, {__tostring = type}))
return xpcall(error, error)
return xpcall(function() local a = nil; return a.b end, function(e) return debug.getinfo(2, "l").currentline, e end)
return pcall(pcall, pcall, error, "deep")
local function f() return x end; setfenv(f, {x = 4}); return f(), getfenv(f).x, getfenv(print) == _G, getfenv() == _G
local function f() setfenv(2, {y = 5}) end; f(); return y
local function f() return getfenv(2) end; local function g() return f() end; return (g())
setfenv(1, {}); return math.pi
setfenv(1, setmetatable({}, {__index = 1})); return x
local parts, i = {"return ", "1 +", " 2"}, 0; return load(function() i = i + 1; return parts[i] end)()
return load(function() return {} end)
return load(function() error("no", 0) end)
return pcall(loadstring("error('x')"))
return pcall(loadstring("local a\nerror('x')"))
return pcall(loadstring("error('a source that is too long to be shown whole in a message')"))
return loadstring("a source that is too long to be shown whole in any message, even that of a syntax error")
return loadstring("if x then\n\nx(")
return loadstring("do\n\nx()")
return loadstring("f\n(1)")
return loadstring("return 'a\\\nb', [[\nc\r\nd\n\re]]")()
return loadstring("return " .. ("("):rep(300) .. "1" .. (")"):rep(300), "=deep") == nil
local i = debug.getinfo(1); return i.what, i.source, i.short_src, i.currentline, i.linedefined, type(i.func)
local function f() return debug.getinfo(1, "n"), debug.getinfo(99) end; local a, b = f(); return a, b
return debug.getinfo(print, "S"), debug.traceback({}), debug.traceback(nil), debug.traceback("x"):match("^x\nstack traceback:\n")
local co = coroutine.create(function() end); coroutine.resume(co); return coroutine.resume(co)
local co; co = coroutine.create(function() return coroutine.resume(co) end); return coroutine.resume(co)
local co; co = coroutine.create(function() return coroutine.running() == co, coroutine.status(co) end); return coroutine.resume(co)
local a; a = coroutine.create(function() return coroutine.wrap(function() return coroutine.resume(a) end)() end); return coroutine.resume(a)
local f = coroutine.wrap(function() end); f(); f()
coroutine.wrap(function() error("inner") end)()
coroutine.yield()
local co = coroutine.create(function() local a; a.b = 1 end); coroutine.resume(co); return debug.traceback(co):match("source:1:")
local get; local co = coroutine.create(function() local v = 1; get = function() v = v + 1; return v end; error() end); coroutine.resume(co); return get(), get()
package.preload.one = function(name) return name end; return require("one"), package.loaded.one, require("string") == string
package.preload.two = function() end; return require("two")
package.preload.three = function() return require("three") end; return require("three")
package.preload["a.b"] = function(...) module(..., package.seeall); v = type(1) end; require("a.b"); return a.b.v, a.b._NAME, a.b._PACKAGE, v
local t = {}; for i = 100, 1, -1 do t[i] = i end; return #t, select("#", unpack(t))
local t = {1, 2, 3, a = 1, b = 2}; for k in pairs(t) do t[k] = nil end; return next(t)
return #{1, nil, 3}, #{nil}, #{n = 1}, #{[1] = 1, [2] = 2}, select("#", unpack({1, nil, 3}))
]====]):gmatch("[^\n]+") do try(source) end

-- Functions that outgrow the fields of an instruction.
local function repeated(count, template, separator)
  local parts = {}
  for i = 1, count do parts[i] = template:gsub("N", i) end
  return table.concat(parts, separator)
end
try("local t = {" .. repeated(1500, "kN = N.5", ",") .. "} function t:last() return self.k1500 + 0.25 end\n"
  .. "late = t.k700; t.other = late; return t:last(), t.other, late == 700.5, math.floor(late)")
try("local t = {" .. repeated(26000, "1", ",") .. ", ...} return #t, t[25551], t[26002]")
try("local t = {[0] = 0," .. repeated(120, "N", ",") .. ", ...} return #t, t[51], t[122]")
try("local " .. repeated(190, "vN", ",") .. " = ... return v1 + v2, v190, " .. repeated(40, "vN", " or "))
try("return " .. repeated(3000, "(...)", " + "))
try("return " .. repeated(150, "N", " .. "))
try("local function sum(n, ...) if n == 0 then return select('#', ...) end return sum(n - 1, n, ...) + 0 end return sum(600)")
try("local function down(n) if n == 0 then error('bottom', 400) end return (down(n - 1)) end return down(1000)")
try("local function loop(n) if n == 0 then return 'done' end return loop(n - 1) end return loop(100000)")
