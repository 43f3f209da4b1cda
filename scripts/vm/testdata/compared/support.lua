-- What the comparisons share. Each prints a line for each call that it makes.
local support = {}

local function describe(value, nested)
  local kind = type(value)
  if kind == "string" then
    return '"' .. value:gsub("[^ -~]", function(c) return "\\" .. c:byte() end) .. '"'
  elseif kind == "number" then
    return value ~= value and "nan" or tostring(value)
  elseif kind == "table" and not nested then
    local entries = {}
    for k, v in pairs(value) do
      entries[#entries + 1] = describe(k, true) .. "=" .. describe(v, true)
    end
    table.sort(entries)
    return "{" .. table.concat(entries, ",") .. "}"
  end
  return (kind == "boolean" or kind == "nil") and tostring(value) or kind
end

function support.line(...)
  local parts = {}
  for i = 1, select("#", ...) do parts[i] = describe((select(i, ...))) end
  return table.concat(parts, " ")
end

function support.show(...) print(support.line(...)) end

-- Stands for nil in a list of arguments.
support.none = {}

local function copy(value)
  if value == support.none then return nil end
  if type(value) ~= "table" then return value end
  local fresh = {}
  for k, v in pairs(value) do fresh[k] = v end
  return fresh
end

-- Calls fn with no arguments and with every combination from each prefix of the
-- lists. Prints the results, and the arguments as the call left them.
function support.combine(name, fn, ...)
  local lists, chosen = { ... }, {}
  local function try(count)
    local arguments = {}
    for i = 1, count do arguments[i] = copy(chosen[i]) end
    local results = support.line(pcall(fn, unpack(arguments, 1, count)))
    print(name, support.line(unpack(arguments, 1, count)), "->", results)
    for _, value in ipairs(lists[count + 1] or {}) do
      chosen[count + 1] = value
      try(count + 1)
    end
  end
  try(0)
end

return support
