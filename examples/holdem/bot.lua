local ranks = require("ranks")

--- A bot that bets by its own cards, the board and the price, and sometimes bluffs.
local bot = {}

--- A rough chance of holding the best hand, from 0 to 1.
---@type fun(cards: string[], board: string[]): number
local function strength(cards, board)
  local a, b = ranks.of(cards[1]), ranks.of(cards[2])
  if #board == 0 then
    local suited = cards[1]:sub(2) == cards[2]:sub(2)
    return (a + b) / 45 + (a == b and 0.35 or 0) + (suited and 0.05 or 0)
  end
  -- What the board makes by itself, everyone has.
  local mine, shared = ranks.best(cards, board).class, ranks.best({ board[1], board[2] }, { unpack(board, 3) }).class
  return math.min(1, (a + b) / 100 + (mine - shared) * 0.35)
end

---@param room Room
---@param p PokerPlayer
---@param owed integer What a call costs.
---@param raises? { min: integer, max: integer }
---@return { key: string, value: integer? }
function bot.move(room, p, owed, raises)
  local pot = room.public.pot
  local confidence = strength(p.private.cards, room.public.board) + (math.random() - 0.5) / 5
  local risk = owed / p.shown.chips
  local bluffs = owed == 0 and math.random() < 0.1
  if raises and (bluffs or confidence > 0.6 + p.paid / (p.paid + p.shown.chips) / 2 + risk / 2) then
    local total = p.shown.bet + owed + math.floor((pot + owed) * 2 / 3)
    return { key = "raise", value = math.max(raises.min, math.min(total, raises.max)) }
  end
  return { key = (owed == 0 or confidence > owed / (pot + owed) + risk / 3) and "call" or "fold" }
end

return bot
