local events = require("moonhall.events")
local text = require("moonhall").text
local village = require("village")

---@type fun(p: Villager, beloved: Villager)
local function fall_in_love(p, beloved)
  p.trust[beloved], p.private.lover = 1, beloved
  village.tell(p, "You are in love with {whom}, the {role}.", { whom = beloved, role = text(beloved.role.name) })
  village.tell(p, "If one of you dies, so does the other.")
  events.on({
    before = "farewell",
    when = function(farewell) return farewell.player == beloved and p.shown.alive end,
    run = function()
      if village.kill(p, "grief") then village.announce("{who} loved {whom}, and dies of grief.", { who = p, whom = beloved }) end
    end,
  })
end

--- A wolf and a villager in love are a team of their own. While they live, no other can win.
---@type fun(a: Villager, b: Villager)
local function elope(a, b)
  for _, p in ipairs({ a, b }) do
    p.team = "lovers"
    village.tell(p, "You now win only if the two of you are the last alive.")
  end
  events.on({
    after = "verdict",
    when = function() return a.shown.alive end,
    ---@param verdict Verdict
    run = function(verdict)
      verdict.team, verdict.reason = "lovers", #village.living() == 2 and "Only the lovers are left. Love wins!" or nil
    end,
  })
end

---@param p Villager
local function match(p)
  local couple = village.ask_at_night(p, {
    name = "match", prompt = "Which two fall in love?", choices = village.living(), pick = { min = 2, max = 2 },
  })
  if not couple then return end
  local a, b = couple[1], couple[2]
  village.tell(p, "Your arrows strike {a} and {b}.", { a = a, b = b })
  fall_in_love(a, b)
  fall_in_love(b, a)
  if a.team ~= b.team then elope(a, b) end
end

---@type Role
return {
  name = "Cupid",
  about = "On the first night you make two players fall in love.",
  group = "specials",
  night = { hour = village.DUSK, first_night_only = true, act = match },
}
