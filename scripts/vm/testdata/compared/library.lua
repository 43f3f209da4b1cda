-- Every library function, with ordinary, edge and wrong arguments.
local support = require("support")
local none = support.none

local function each(library, names, ...)
  for name in names:gmatch("%S+") do support.combine(name, library[name], ...) end
end

local values = { none, true, false, 0, 2, -1.5, "", "3", "x", {}, { 1, 2 }, type }
local texts = { "", "a", "Hello, World", "\195\169t\233\0z", 12.5, none, {} }
local places = { none, 0, 1, 2, 5, 12, 13, 14, 100, -1, -2, -12, -13, -100, 2.7, -2.7, "2", "x" }
local lists = { {}, { "a" }, { "c", "a", "b" }, { 3, 1.5, 2 }, { 1, "a", true }, { [0] = "z", 1, n = 2 }, "x", none }
local indexes = { none, -1, 0, 1, 2, 3, 4, "2", "x" }

each(_G, "assert rawequal rawget type getmetatable setmetatable pcall ipairs pairs", values, values)
each(_G, "rawset", { {}, { 1 }, "x" }, { none, 0 / 0, 1, 2, 9, "k" }, { none, false, 1 })
each(_G, "error", { none, "x", 1, {}, true }, { none, 0, 1, 2, 50, "x" })
each(_G, "tostring", { none, true, "x", 0, -1.5, 1e15, 1e14, 123456789012345, 1e-5, 0.1, 2 ^ 63, 1 / 0, 5e-324 })
each(_G, "select", { "#", "#x", 0, 1, 2, 3, 9, -1, -2, -3, "1", "x", 1.9 }, { "a" }, { none })
each(_G, "unpack", lists, indexes, indexes)
each(_G, "next", { {}, { "a" }, { k = 1 }, { [7] = 1 }, "x" }, { none, "missing" })
each(_G, "xpcall", { none, type, error, 1 }, { none, type, 1 })
each(_G, "tonumber", {
  none, true, {}, 5, 10.5, "", " ", "10", " 10 ", "1 0", "+7", "-7", "--7", "1e3", "1e", "e1", ".5", "5.", ".", "0x", "0x1f", "0X1F",
  "-0x10", "0x.8", "0x1p4", "1_000", "inf", "-Infinity", "nan", "infx", "1e999", "1e-999", "z", "Zz", "102", "\t1\n", "1f", "0b1",
  "99999999999999999999999", "١",
}, { none, 2, 8, 10, 16, 36, 1, 37, "16" })
each(_G, "newproxy", { none, false, true, 1 })
each(_G, "collectgarbage", { "collect", "stop", "restart", "other" })
each(_G, "loadstring", { "return 1", "return +", 5, none }, { none, "name", "=name", "@name", {} })
each(_G, "setfenv", { -1, 99, type, "x", none }, { {}, 1 })

each(string, "len lower upper reverse", texts)
each(string, "sub byte", texts, places, places)
each(string, "rep", texts, { none, -1, 0, 1, 3, 2.9, "2", "x" })
each(string, "char", { 0, 65, 255, 256, -1, "66", 65.9, "x" }, { 10, 300 })
local patterns = { "", "l", "o, W", "^H", "^l", "d$", "$", "l+", "()", "(l)(l)", "%z", "[", "%", "(", ")", "(()", "%2", ".-", 2 }
each(string, "find", { "", "Hello, World", "a.[%(\0", 12.5 }, patterns, { none, 0, 3, 12, 13, 14, 99, -1, -99 }, { true })
each(string, "match", { "", "Hello, World", 12.5 }, patterns, { none, 3, 13, 14, -1, -99 })
each(string, "gsub", { "", "Hello, World" }, patterns,
  { none, "", "%0%0", "%1", "%2", "%%", "%a", 1.5, true, { l = "L", o = false, H = {} }, string.upper }, { 0, 1, -1 })
support.combine("gmatch", function(text, pattern)
  local found = {}
  for a, b in string.gmatch(text, pattern) do found[#found + 1] = support.line(a, b) end
  return table.concat(found, "|")
end, { "", "Hello, World", "^l^l", 12.5 }, patterns)
for class in ("acdlpsuwxzACDLPSUWXZgq."):gmatch(".") do
  local members = {}
  for code = 0, 255 do
    if string.char(code):find("[%" .. class .. "]") then members[#members + 1] = code end
  end
  print(class, table.concat(members, " "))
end

local numbers = { 0, 1, -1, 0.5, -0.5, 2.5, 255, 1e5, 1e6, 99999.5, 1e-4, 1e-5, 123456789.125, -2 ^ 31, 2 ^ 53, "7", "x", none }
for verb in ("dioxXueEfgG"):gmatch(".") do
  for _, modifiers in ipairs({ "", "8", "-8", "08", "+", " ", "#", ".0", "#.0", ".3", "+012.4", "#010", ".20" }) do
    each(string, "format", { "%" .. modifiers .. verb }, numbers)
  end
end
each(string, "format", { "%f", "%5.1e", "%+G", "%010f" }, { 1 / 0, -1 / 0, 1e300, 5e-324 })
each(string, "format", { "%s", "%5s", "%-5s", "%05s", "%.2s", "%.s", "%q", "%10q" }, { "", "abc", 'a"\\\n\r\t\200', 1.5, none, {}, true })
each(string, "format", { "%c", "%3c", "%-3c" }, { 65, 200, 321, "66" })
each(string, "format", { "", "%%", "a%%b%d", "%y", "%F", "%ld", "%100d", "%.100f", "%------d", "%d %d", "%*d", "%5%", 5 }, { 1 })

each(table, "concat", lists, { none, ", ", 1, {} }, indexes, indexes)
each(table, "remove", lists, indexes)
each(table, "getn maxn", { {}, { 1, 2 }, { [2.5] = 1, [-3] = 1, x = 1 }, { 1, [1e9] = 1 }, "x" })
each(table, "insert", lists, { 1, 2, 4, 0, -1, 9, "x", "1" }, { "new" }, { "extra" })
each(table, "sort", { {}, { 1 }, { "c", "a", "B" }, { 3, 1.5, 2 }, { {}, {} }, "x" }, { none, 1, function(a, b) return a > b end })
each(table, "foreach foreachi", { {}, { "a", "b" }, "x" }, { 1, function() end, function(k, v) return k == 2 and v or nil end })

local reals = { 0, -1 / math.huge, 1, -1, 0.5, -0.5, 2, -2, 3, 2.5, -7.25, 10, 1000, 1e-300, 1e300, 1 / 0, -1 / 0, 0 / 0, "4", "x" }
each(math, "abs acos asin atan ceil cos cosh deg exp floor frexp log log10 modf rad sin sinh sqrt tan tanh", reals)
each(math, "max min", reals, reals)
-- Of two bad arguments, C may report either.
for name in ("atan2 fmod mod pow ldexp"):gmatch("%S+") do
  local seconds = name == "ldexp" and { 0, 1, -3, 2000, -1074, 2.9 } or reals
  support.combine(name, function(a, b) return math[name](tonumber(a) or 1, b) end, reals, seconds)
end
support.combine("%", function(a, b) return a % b end, reals, reals)
support.combine("^", function(a, b) return a ^ b end, reals, reals)
support.combine("*", function(a, b) return a * b, a / b, a - b, a + b, -a end, reals, reals)
support.combine("random", function(...) return type(math.random(...)) end, { 0, 1, 5, -2, "x" }, { 5, 4, -1 }, { 1 })
support.show(math.pi, math.huge)

each(coroutine, "create wrap resume status", values)
support.combine("time", function(date) return os.time(date or {}) end,
  { { year = 2001, month = 2, day = 3 }, { year = 1999, month = 14, day = -3, hour = 25, min = "7", sec = 1 }, { year = 1, day = 1 } })
for format in ("*t !*t %c %x %X %Y-%m-%d %H:%M:%S %a%A%b%B %j%p%y%I %U%w%W %e%%"):gmatch("%S+") do
  support.show(os.date(format, 0), os.date(format, 981210096))
end
each(os, "setlocale", { none, "C", "", "nowhere" })
each(io, "type", { 1, {} })
support.show(debug.sethook(), debug.gethook())
each(os, "difftime", { 5, 7.9, "x" }, { 2 })
