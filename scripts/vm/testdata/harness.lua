-- Runs generated programs, and prints one line for each.

local function describe(value, depth)
  local kind = type(value)
  if kind == "string" then
    return '"' .. value:gsub("%c", function(c) return "\\" .. c:byte() end) .. '"'
  elseif kind == "table" and depth < 3 then
    local entries = {}
    for k, v in pairs(value) do
      entries[#entries + 1] = describe(k, 3) .. "=" .. describe(v, depth + 1)
    end
    table.sort(entries)
    return "{" .. table.concat(entries, ",") .. "}"
  elseif kind == "table" or kind == "function" then
    return kind
  end
  return tostring(value)
end

local log, fuel

local function show(...)
  for i = 1, select("#", ...) do
    log[#log + 1] = describe((select(i, ...)), 0)
  end
  log[#log + 1] = ";"
  return ...
end

local function spent()
  fuel = fuel - 1
  return fuel < 0
end

-- The order of 0 and -0 after a sort is open, so it drops the sign.
local function sort(list, before)
  for i, v in ipairs(list) do list[i] = v + 0 end
  table.sort(list, before)
end

local magic = {}
for _, event in ipairs({ "add", "sub", "mul", "div", "mod", "pow", "unm", "concat", "lt", "le", "eq", "call" }) do
  magic["__" .. event] = function(a, b) show(event, a, b) return #event end
end
function magic.__index(_, key) return (show(key)) end
function magic.__newindex(_, key, value) show(key, value) end

local function pass(...) return ... end

-- The runtime moves deep calls to a new thread, so programs start at many depths.
local function beneath(frames, fn, ...)
  if frames == 0 then return pass(fn(...)) end
  return pass(beneath(frames - 1, fn, ...))
end

return function(name, source)
  log, fuel = {}, 60
  local saved = {}
  local globals = { show = show, spent = spent, sort = sort, saved = saved }
  globals.m1, globals.m2 = setmetatable({}, magic), setmetatable({}, magic)
  local chunk = assert(loadstring(source, "=" .. name))
  setfenv(chunk, setmetatable(globals, { __index = _G }))
  show(pcall(beneath, #source % 11 + (#source % 4 == 0 and 245 or 0), chunk, 1, nil, "z"))
  for i = 1, math.min(#saved, 8) do
    show(pcall(saved[i], i))
  end
  print(table.concat(log, " "))
end
