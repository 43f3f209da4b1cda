local bot = require("bot")
local lists = require("moonhall.lists")
local turns = require("moonhall.turns")

--- No-limit betting.
local betting = {}

---@class BettingRound
---@field players PokerPlayer[]
---@field bet integer The total to match.
---@field raise integer The last full raise, which the next must equal.
---@field acted_at table<PokerPlayer, integer> What `bet` was when each player last acted.

--- The players who have not folded.
---@param players PokerPlayer[]
---@return PokerPlayer[]
function betting.contenders(players)
  return lists.filter(players, function(p) return not p.folded end)
end

---@param p PokerPlayer
---@return boolean
function betting.can_act(p) return not p.folded and p.shown.chips > 0 end

--- Brings a player's bet to a total, or as near as their chips go.
---@type fun(p: PokerPlayer, total: integer)
local function bet_to(p, total)
  local chips = math.min(total - p.shown.bet, p.shown.chips)
  p.shown.chips, p.shown.bet, p.paid = p.shown.chips - chips, p.shown.bet + chips, p.paid + chips
end

---@param p PokerPlayer
---@param name string
---@param blind integer
function betting.post(p, name, blind)
  bet_to(p, blind)
  p.shown.status = p.shown.chips > 0 and name or "All in"
end

--- The highest total that any of a player's opponents could reach.
---@type fun(round: BettingRound, p: PokerPlayer): integer
local function reach_against(round, p)
  local most = 0
  for _, other in ipairs(round.players) do
    if other ~= p and not other.folded then most = math.max(most, other.shown.bet + other.shown.chips) end
  end
  return most
end

---@type fun(round: BettingRound, p: PokerPlayer): boolean
local function must_act(round, p)
  return betting.can_act(p) and round.acted_at[p] ~= round.bet and reach_against(round, p) > p.shown.bet
end

--- The totals that a player may raise to, if any. An all-in short of a full
--- raise does not reopen the betting for those who have acted.
---@type fun(round: BettingRound, p: PokerPlayer): { min: integer, max: integer }?
local function raises(round, p)
  local all_in = p.shown.bet + p.shown.chips
  local open = not round.acted_at[p] or round.bet - round.acted_at[p] >= round.raise
  if not open or math.min(all_in, reach_against(round, p)) <= round.bet then return nil end
  return { min = math.min(round.bet + round.raise, all_in), max = all_in }
end

---@type fun(room: Room, round: BettingRound, p: PokerPlayer): { key: string, value: integer }
local function ask(room, round, p)
  local owed, range = math.min(round.bet - p.shown.bet, p.shown.chips), raises(round, p)
  local moves = { { key = "fold", label = "Fold" }, { key = "call", label = owed > 0 and "Call " .. owed or "Check" } }
  if range then moves[3] = { key = "raise", label = round.bet > 0 and "Raise to" or "Bet", number = range } end
  return (p:ask({
    name = "bet", prompt = owed > 0 and owed .. " to call" or "Check or bet?", data = { to_call = owed }, one_of = moves,
    timeout = room.options.turn_time, default = { key = owed > 0 and "fold" or "call" },
    bot = function() return bot.move(room, p, owed, range) end,
  }))
end

---@type fun(room: Room, round: BettingRound, p: PokerPlayer)
local function take_turn(room, round, p)
  room.public.turn = p
  local move, said = ask(room, round, p), "folds"
  if move.key == "fold" then
    p.folded, p.shown.out, p.shown.face_down = true, true, 0
  elseif move.key == "call" then
    local before = p.shown.bet
    bet_to(p, round.bet)
    said = p.shown.bet > before and "calls " .. p.shown.bet - before or "checks"
  else
    said = (round.bet > 0 and "raises to " or "bets ") .. move.value
    round.bet, round.raise = move.value, math.max(round.raise, move.value - round.bet)
    bet_to(p, round.bet)
  end
  round.acted_at[p] = round.bet
  p.shown.status = p.shown.chips == 0 and "All in" or said:gsub("^.", string.upper)
  room:log(("%s %s%s."):format(p.name, said, p.shown.chips == 0 and " and is all in" or ""))
end

--- Gives back the part of the highest bet that nobody matched, and moves the rest to the pot.
---@type fun(room: Room, players: PokerPlayer[])
local function collect(room, players)
  ---@param p PokerPlayer
  local function bet_of(p) return p.shown.bet end
  local highest = lists.best(players, bet_of)[1]
  bet_to(highest, bet_of(lists.best(lists.without(players, highest), bet_of)[1]))
  for _, p in ipairs(players) do
    room.public.pot, p.shown.bet = room.public.pot + p.shown.bet, 0
    if betting.can_act(p) then p.shown.status = nil end
  end
end

--- Plays a betting round.
---@param room Room
---@param players PokerPlayer[] In the order in which they act.
---@param bet integer The total to match at the start.
function betting.round(room, players, bet)
  local round = { players = players, bet = bet, raise = room.options.big_blind, acted_at = {} }
  ---@param p PokerPlayer
  local function is_due(p) return must_act(round, p) end
  local p = lists.find(players, is_due)
  while p do
    take_turn(room, round, p)
    p = turns.after(players, p, is_due)
  end
  room.public.turn = nil
  collect(room, players)
end

return betting
