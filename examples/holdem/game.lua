local hand = require("hand")
local lists = require("moonhall.lists")
local turns = require("moonhall.turns")

--- What everyone sees of a seat.
---@class PokerSeat
---@field chips integer Not yet bet.
---@field bet integer In this betting round.
---@field badges string[]
---@field cards string[] Empty until a showdown.
---@field face_down integer How many cards it holds unseen.
---@field out? boolean Folded, or not dealt in.
---@field status? string What it last did.

---@class PokerPlayer: Player
---@field shown PokerSeat
---@field paid integer In this hand, the present round included.
---@field folded boolean
---@field lasted integer How many hands they were dealt into.

---@param p PokerPlayer
local function has_chips(p) return p.shown.chips > 0 end

--- Places the players by their chips, and those with none by how long they lasted.
---@param players PokerPlayer[]
---@return PokerPlayer[][]
local function ranking(players)
  local places = {}
  while #players > 0 do
    local place = lists.best(players, function(p) return has_chips(p) and p.shown.chips or -1 / p.lasted end)
    places[#places + 1] = place
    players = lists.filter(players, function(p) return not lists.index(place, p) end)
  end
  return places
end

---@param room Room
local function play(room)
  local players = room.players --[[@as PokerPlayer[] ]]
  room.public.seats, room.public.hands = {}, room.options.hands
  for _, p in ipairs(players) do
    p.shown = { chips = room.options.chips, bet = 0, badges = {}, cards = {}, face_down = 0 }
    room.public.seats[p.seat] = p.shown
  end

  -- The big blind moves and the button follows it, so nobody pays it twice running.
  local big_blind = players[2]
  for number = 1, room.options.hands do
    local dealt_in = lists.filter(players, has_chips)
    for _, p in ipairs(dealt_in) do p.lasted = number end
    room.public.hand = number
    room:log(("Hand %d of %d."):format(number, room.options.hands))
    hand.play(room, dealt_in, big_blind)
    if #lists.filter(players, has_chips) == 1 then break end
    for _, p in ipairs(dealt_in) do
      if not has_chips(p) then p:release() end
    end
    big_blind = turns.after(players, big_blind, has_chips)
  end

  local places = ranking(players)
  local stacks = lists.map(players, function(p) return p.shown.chips end)
  room.public.phase = "Game over"
  room:log(("The game goes to %s, with %d chips."):format(lists.prose(places[1]), places[1][1].shown.chips))
  return { winners = places[1], ranking = places, stacks = stacks }
end

return {
  title = "Texas Hold'em",
  description = "No-limit poker. The most chips after the last hand wins.",
  players = { min = 2, max = 9 },
  options = {
    { key = "chips", label = "Starting chips", number = { min = 1, max = 1e9 }, default = 1000 },
    { key = "big_blind", label = "Big blind", number = { min = 2, max = 1e6 }, default = 20 },
    { key = "hands", label = "Hands", number = { min = 1, max = 1000 }, default = 10 },
    { key = "turn_time", label = "Seconds to act", number = { min = 5, max = 600 }, default = 30 },
  },
  layout = require("layout"),
  play = play,
}
