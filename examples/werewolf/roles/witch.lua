local bots = require("bots")
local text = require("moonhall").text
local village = require("village")

local potions = { heal = true, poison = true }

---@type fun(p: Villager, night: Night)
local function brew(p, night)
  local victim, uses = potions.heal and night.victim, {}
  local can_heal = victim and (victim ~= p or night.number == 1)
  if victim and can_heal then uses[1] = { key = "heal", label = text("Save {whom}", { whom = victim }) } end
  if potions.poison then
    uses[#uses + 1] = { key = "poison", label = "Poison", choices = village.others(p), confirm = "Kill this player with your poison?" }
  end
  if victim then village.tell(p, "Night {n}: the wolves attack {whom}.", { n = night.number, whom = victim }) end

  local use = village.ask_at_night(p, {
    name = "potion", one_of = uses,
    prompt = victim and text("The wolves have attacked {whom}. Use a potion?", { whom = victim }) or "Use a potion?",
    bot = function()
      if can_heal then return { key = "heal" } end
      if potions.poison and night.number > 2 then return { key = "poison", value = bots.suspect(p, village.others(p)) } end
      return nil
    end,
  })
  if not use then return end
  potions[use.key] = false
  if use.key == "heal" then
    night.safe[night.victim], p.trust[night.victim] = true, 1
  else
    night.doomed[use.value] = "poison"
  end
  local note = use.key == "heal" and "Night {n}: you heal {whom}." or "Night {n}: you poison {whom}."
  village.tell(p, note, { n = night.number, whom = use.value or night.victim })
end

---@type Role
return {
  name = "Witch",
  about = "You have one cure and one poison, and may use one a night. The cure saves you only on the first night.",
  group = "specials",
  night = { hour = village.SMALL_HOURS, act = brew },
}
