-- The elementary functions over their ranges, to the 14 digits that Lua prints.
-- C's tanh and its kin are often a bit off, so they get 12.
local state = 7
local function uniform()
  state = state * 16807 % 2147483647
  return state / 2147483647
end

for _, scale in ipairs({ 1e-12, 1e-3, 1, 10, 700, 1e9, 1e22, 1e300 }) do
  for _ = 1, 100 do
    local x, y = (uniform() - 0.5) * 2 * scale, uniform() * 8 - 4
    local size, unit = math.abs(x), y / 4
    print(math.sin(x), math.cos(x), math.tan(x), math.atan(x), math.atan2(x, y), math.asin(unit), math.acos(unit))
    print(math.exp(x), math.log(size), math.log10(size), size ^ y, x ^ math.floor(y))
    print(("%.12g %.12g %.12g"):format(math.sinh(x), math.cosh(x), math.tanh(x)))
    print(x % y, math.fmod(x, y), tonumber(("%.17g"):format(x)) == x, ("%.17g %.3f %e"):format(x, x, x))
  end
end

-- Results that rules compare for equality.
for n = 0, 22 do print(("%.17g %.17g %.17g"):format(10 ^ n, 10 ^ -n, math.log10(10 ^ n))) end
for n = -1074, 1023, 37 do print(("%.17g %.17g"):format(2 ^ n, math.log(2 ^ n) / math.log(2))) end
for n = 1, 40 do print(("%.17g %.17g %.17g"):format((n * n) ^ 0.5, (n ^ 3) ^ (1 / 3), math.exp(math.log(n)))) end
for degrees = 0, 360, 15 do print(("%.17g %.17g"):format(math.sin(math.rad(degrees)), math.cos(math.rad(degrees)))) end
