-- Classes, method calls and fractions.
local Unit = {}
Unit.__index = Unit
function Unit.new(n) return setmetatable({ life = 20 + n % 13, power = 2 + n % 5, armour = n % 4 / 10 }, Unit) end
function Unit:alive() return self.life > 0 end
function Unit:hurt(damage) self.life = self.life - math.max(0.5, damage * (1 - self.armour)) end
function Unit:target(enemies)
  local weakest
  for _, enemy in ipairs(enemies) do
    if enemy:alive() and (not weakest or enemy.life < weakest.life) then weakest = enemy end
  end
  return weakest
end
local function attack(army, enemies)
  for _, unit in ipairs(army) do
    local target = unit:alive() and unit:target(enemies)
    if target then target:hurt(unit.power) end
  end
  return army[1]:target(enemies) == nil
end
local wins = 0
for battle = 1, 1200 do
  local red, blue = {}, {}
  for i = 1, 8 do red[i], blue[i] = Unit.new(battle * i), Unit.new(battle + i * i) end
  repeat
    local won = attack(red, blue)
    if won then wins = wins + 1 end
  until won or attack(blue, red)
end
print(wins)
