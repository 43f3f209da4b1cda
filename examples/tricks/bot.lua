-- Plays by rules of thumb, from its own hand and what everyone has seen.
local cards = require("cards")
local contract = require("contract")
local lists = require("moonhall.lists")

local bot = {}

--- About how many tricks a hand brings with some trumps.
---@type fun(hand: string[], trumps: string): number
local function strength(hand, trumps)
  local honours = 0
  for _, card in ipairs(hand) do honours = honours + math.max(0, cards.rank(card) - 10) end
  return honours * 0.33 + (trumps == "n" and -0.2 or (#cards.of(hand, trumps) - 3.5) * 0.6)
end

---@type fun(hand: string[], highest: Bid?, partners: Bid?, must: boolean, level: integer): table?
function bot.bid(hand, highest, partners, must, level)
  local function expected(trumps)
    local promised = not partners and 3.2 or partners.trumps == trumps and math.min(partners.tricks - 2.4, 5.6) or 3.6
    return strength(hand, trumps) + promised
  end
  local trumps = lists.best(contract.TRUMPS, expected)[1]
  local reach = math.min(13, math.floor(expected(trumps) + (3 - level) * (math.random() - 0.5)))
  local least = highest and highest.tricks or 7
  if not lists.index(contract.trumps_over(least, highest), trumps) then least = least + 1 end
  -- A partner's bid is raised only for a bonus.
  local wanted = partners and partners.trumps == trumps and reach >= 10 and math.max(least, 10) or least
  if highest and highest == partners and (wanted < 10 or partners.tricks >= 10) then return nil end
  return (wanted <= reach or must) and { wanted, trumps } or nil
end

---@class TrickSoFar
---@field led string?
---@field trumps string
---@field best integer The power of the card that is winning.
---@field ours boolean Whether that card is the partner's.
---@field last boolean Whether nobody plays after this card.
---@field gone table<string, boolean> The cards of earlier tricks.

--- Whether every higher card of its suit has been played.
---@type fun(card: string, gone: table<string, boolean>): boolean
local function is_top(card, gone)
  for rank in ("23456789TJQKA"):sub(cards.rank(card)):gmatch(".") do
    if not gone[rank .. cards.suit(card)] then return false end
  end
  return true
end

---@type fun(playable: string[], trick: TrickSoFar, level: integer): string?
function bot.play(playable, trick, level)
  if math.random() < ({ 0.4, 0.1, 0 })[level] then return lists.random(playable) end
  return lists.best(playable, function(card)
    local suit, top = cards.suit(card), is_top(card, trick.gone)
    local cost = cards.rank(card) + (suit == trick.trumps and 15 or 0)
    if not trick.led then return top and 100 + cost or 5 * #cards.of(playable, suit) - cost end
    local wins = cards.power(card, trick.led, trick.trumps) > trick.best
    local holds = trick.last or top or suit ~= trick.led
    local partner_holds = trick.ours and (trick.last or trick.best >= 13)
    if not wins or partner_holds then return -cost end
    return holds and 200 - cost or trick.ours and -cost or cost
  end)[1]
end

return bot
