local lists = require("moonhall.lists")
local names = require("roles")
local text = require("moonhall").text
local village = require("village")

--- Choosing and dealing the roles.
local cast = {}

local LEAST_VILLAGERS = 2

local roles = {} ---@type table<string, Role>
for _, name in ipairs(names) do roles[name] = require("roles." .. name) end

local extras = lists.filter(names, function(name) return name ~= "werewolf" and name ~= "villager" end)

cast.option = {
  key = "roles", label = "Special roles, as far as the seats go", pick = { min = 0 },
  choices = extras, labels = lists.map(extras, function(name) return roles[name].name end),
  default = { "seer", "witch", "hunter", "guard" },
}

--- A third of the seats go to wolves. The roles that the host picked replace
--- plain wolves and villagers, in the order picked.
---@type fun(room: Room): string[]
local function choose(room)
  local wolves = math.floor(#room.players / 3)
  local chosen, free = {}, { wolves = wolves, others = #room.players - wolves - LEAST_VILLAGERS }
  for _, name in ipairs(room.options.roles) do
    local side = roles[name].group == "wolves" and "wolves" or "others"
    if free[side] > 0 then
      chosen[#chosen + 1], free[side] = name, free[side] - 1
    else
      room:log("The table is too small for the {role}.", { role = text(roles[name].name) })
    end
  end
  for _ = 1, free.wolves do table.insert(chosen, 1, "werewolf") end
  while #chosen < #room.players do chosen[#chosen + 1] = "villager" end
  return chosen
end

--- Lists the roles for everyone, such as "Werewolf ×2".
---@type fun(chosen: string[]): Text[]
local function summary(chosen)
  local lines = {}
  for _, name in ipairs(names) do
    local count = #lists.filter(chosen, function(other) return other == name end)
    local role = text(roles[name].name)
    if count > 0 then lines[#lines + 1] = count > 1 and text("{role} ×{n}", { role = role, n = count }) or role end
  end
  return lines
end

function cast.deal()
  local room = village.room
  local chosen = room:shuffle(choose(room))
  room.public.phase, room.public.time, room.public.roles = text("Look at your role"), "day", summary(chosen)
  room:log("In this village: {roles}.", { roles = village.prose(room.public.roles) })
  for _, p in ipairs(village.players) do
    p.role = roles[chosen[p.seat]]
    p.team = p.role.group == "wolves" and "wolves" or "village"
    p.private.role, p.private.about, p.private.picture = text(p.role.name), text(p.role.about), p.role.name
    p:log("Your role: {role}. {about}", { role = p.private.role, about = p.private.about })
  end
  for _, p in ipairs(village.players) do
    if p.role.setup then p.role.setup(p) end
  end
end

return cast
