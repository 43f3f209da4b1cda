-- Answers that Lua leaves open, and that a replay needs to be the same each time.
local function keys(t)
  local all = {}
  for key in pairs(t) do all[#all + 1] = tostring(key) end
  return table.concat(all, " ")
end

local mixed = { "a", "b", z = 1, [{}] = 1, [2.5] = 1, [true] = 1, [print] = 1, [1000] = 1, a = 1 }
print(keys(mixed))
for i = 1, 100 do
  mixed["k" .. i] = i
  mixed["k" .. i - 3] = nil
end
mixed.k1 = 1
print(keys(mixed))
for _, library in ipairs({ _G, string, table, math, coroutine, os, debug, io, package, package.loaded, os.date("*t") }) do
  print(keys(library))
end

print({}, {}, print, coroutine.create(function() end), newproxy(), 0 / 0, -(0 / 0))
print(pcall(function() local t; return t[{}] end))
print(#{ 1, nil, 3, nil }, #{ 1, [3] = 3 }, #{ nil, nil, 3 })

local cards, asked = {}, {}
for i = 1, 12 do cards[i] = { rank = i % 3, id = i } end
table.sort(cards, function(a, b)
  asked[#asked + 1] = a.id .. ":" .. b.id
  return a.rank < b.rank
end)
for i, card in ipairs(cards) do cards[i] = card.id end
print(table.concat(cards, " "))
print(table.concat(asked, " "))

print(math.random(), math.random(6), math.random(-5, 5))
math.randomseed(1)
print(math.random(), math.random(6))

-- Every bit of many results, folded into one number for each function.
local function fold(fn)
  local digest = 0
  for i = 1, 150 do
    local fraction, exponent = math.frexp(fn(i / 151, i * 0.37))
    digest = (digest * 31 + math.fmod(fraction * 2 ^ 53, 1000003) + exponent) % 1000003
  end
  return digest
end
for name in ("acos asin atan atan2 cos cosh deg exp fmod log log10 pow rad sin sinh sqrt tan tanh"):gmatch("%S+") do
  print(name, fold(math[name]))
end
print(fold(function(x, y) return y ^ x end), fold(function(x, y) return y % x end), fold(function(_, y) return math.sin(y * 1e20) end))
