local lists = require("moonhall.lists")

--- A bot that sees only its own hand and the table.
local bot = {}

---@type fun(p: Duelist, card: Card): integer
local function damage(p, card) return card.damage and card.damage(p) or 0 end

--- Casts a killing blow, or else the dearest useful card. Playing a rival's
--- turn, it casts only what will hurt them.
---@param p Duelist
---@param choices Card[]
---@return { key: string, value: Card[]? }
function bot.play(p, choices)
  local useful = lists.filter(choices, function(card)
    if p.controller then return damage(p, card) > 0 end
    return not card.useful or card.useful(p)
  end)
  local card = lists.random(lists.best(useful, function(card)
    return damage(p, card) >= p.foe.shown.life and math.huge or card.cost
  end))
  if not card then return { key = "end" } end
  return { key = "cast", value = { card, card.target and lists.random(card.target(p).choices) } }
end

--- Answers what is dear or deadly, and defends its own cards.
---@param p Duelist
---@param choices Card[]
---@param cast Cast
---@return Card?
function bot.respond(p, choices, cast)
  if p.controller or cast.player.controller then return nil end
  local worth_it = cast.answers or cast.card.cost >= 3 or damage(cast.player, cast.card) >= p.shown.life
  return worth_it and lists.best(choices, function(card) return -card.cost end)[1] or nil
end

return bot
