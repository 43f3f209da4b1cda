local bot = require("bot")
local lists = require("moonhall.lists")
local text = require("moonhall").text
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

--- Brings a player's bet to a total, or as near as their chips go, and returns what that took.
---@type fun(room: Room, p: PokerPlayer, total: integer): integer
local function bet_to(room, p, total)
  local chips = math.min(total - p.shown.bet, p.shown.chips)
  p.shown.chips, p.shown.bet, p.paid = p.shown.chips - chips, p.shown.bet + chips, p.paid + chips
  room.public.pot = room.public.pot + chips
  return chips
end

--- What a deed reads as at the seat, in the log, and in the log if it takes the last chip.
local DEEDS = {
  small_blind = { "Small blind", "{who} posts the small blind of {n}.", "{who} posts a small blind of {n}, and is all in." },
  big_blind = { "Big blind", "{who} posts the big blind of {n}.", "{who} posts a big blind of {n}, and is all in." },
  fold = { "Folds", "{who} folds." },
  check = { "Checks", "{who} checks." },
  call = { "Calls {n}", "{who} calls {n}.", "{who} calls {n}, and is all in." },
  bet = { "Bets {n}", "{who} bets {n}.", "{who} bets {n}, and is all in." },
  raise = { "Raises to {n}", "{who} raises to {n}.", "{who} raises to {n}, and is all in." },
}

---@type fun(room: Room, p: PokerPlayer, deed: string, chips: integer?)
local function announce(room, p, deed, chips)
  local all_in, args = p.shown.chips == 0, { who = p, n = chips }
  p.shown.status = all_in and text("All in") or text(DEEDS[deed][1], args)
  room:log(DEEDS[deed][all_in and 3 or 2], args)
  if chips then room:send("chips") end
end

---@param room Room
---@param p PokerPlayer
---@param blind "small_blind"|"big_blind"
---@param chips integer
function betting.post(room, p, blind, chips) announce(room, p, blind, bet_to(room, p, chips)) end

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

---@type fun(room: Room, round: BettingRound, p: PokerPlayer): { key: string, value: integer }, string
local function ask(room, round, p)
  local owed, range = math.min(round.bet - p.shown.bet, p.shown.chips), raises(round, p)
  local call = owed == p.shown.chips and "Call {n}, all in" or "Call {n}"
  local moves = { { key = "fold", label = "Fold" }, { key = "call", label = owed > 0 and text(call, { n = owed }) or "Check" } }
  if range then
    local all_in = text("Go all in with {n} {n|chip|chips}?", { n = p.shown.chips })
    local number = { min = range.min, max = range.max, confirm_from = range.max }
    moves[3] = { key = "raise", label = round.bet > 0 and "Raise to" or "Bet", number = number, confirm = all_in }
    moves[4] = { key = "all_in", label = "All in", confirm = all_in }
  end
  return p:ask({
    name = "bet", data = { to_call = owed }, one_of = moves,
    prompt = owed > 0 and text("{n} to call", { n = owed }) or round.bet > 0 and "Check or raise?" or "Check or bet?",
    timeout = room.options.turn_time, default = { key = owed > 0 and "fold" or "call" },
    bot = function() return bot.move(room, p, owed, range) end,
  })
end

---@type fun(room: Room, round: BettingRound, p: PokerPlayer)
local function take_turn(room, round, p)
  room.public.turn = p
  local move = ask(room, round, p)
  if move.key == "fold" then
    p.folded, p.shown.out, p.shown.face_down, p.private.holding = true, true, 0, nil
    announce(room, p, "fold")
  elseif move.key == "call" then
    local chips = bet_to(room, p, round.bet)
    if chips > 0 then announce(room, p, "call", chips) else announce(room, p, "check") end
  else
    local deed, total = round.bet > 0 and "raise" or "bet", move.value or p.shown.bet + p.shown.chips
    round.bet, round.raise = total, math.max(round.raise, total - round.bet)
    bet_to(room, p, total)
    announce(room, p, deed, total)
  end
  round.acted_at[p] = round.bet
end

--- Gives back the part of the highest bet that nobody matched, and clears the rest away.
---@type fun(room: Room, players: PokerPlayer[])
local function collect(room, players)
  ---@param p PokerPlayer
  local function bet_of(p) return p.shown.bet end
  local highest = lists.best(players, bet_of)[1]
  local returned = -bet_to(room, highest, bet_of(lists.best(lists.without(players, highest), bet_of)[1]))
  if returned > 0 then room:log("{who} takes back {n} that nobody called.", { who = highest, n = returned }) end
  for _, p in ipairs(players) do
    p.shown.bet = 0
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
  if next(round.acted_at) then room:delay(1.5) end -- or the last deed would be cleared away unseen
  collect(room, players)
end

return betting
