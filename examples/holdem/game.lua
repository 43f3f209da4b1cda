local hand = require("hand")
local lists = require("moonhall.lists")
local text = require("moonhall").text
local turns = require("moonhall.turns")

--- What everyone sees of a seat.
---@class PokerSeat
---@field chips integer Not yet bet.
---@field bet integer In this betting round.
---@field badges Text[]
---@field cards string[] Empty until a showdown.
---@field face_down integer How many cards it holds unseen.
---@field out? boolean Folded, or not dealt in.
---@field status? Text What it last did, or the hand that it showed.
---@field best? string[] The five cards of that hand.

---@class PokerPlayer: Player
---@field shown PokerSeat
---@field paid integer In this hand, the present round included.
---@field folded boolean
---@field began_with integer Their chips as this hand was dealt.

---@param p PokerPlayer
local function has_chips(p) return p.shown.chips > 0 end

--- Groups players by a score, the highest first.
---@type fun(players: PokerPlayer[], score: fun(p: PokerPlayer): integer): PokerPlayer[][]
local function ranked(players, score)
  local places = {}
  while #players > 0 do
    local place = lists.best(players, score)
    places[#places + 1] = place
    players = lists.filter(players, function(p) return not lists.index(place, p) end)
  end
  return places
end

--- The big blind moves on by one player, and the others take the seats that it and the small
--- blind leave, empty or not. So nobody misses a blind, or pays the big one twice running.
---@type fun(players: PokerPlayer[], last: Positions): Positions
local function next_positions(players, last)
  local big_blind = turns.after(players, last.big_blind, has_chips)
  if #lists.filter(players, has_chips) > 2 then
    return { button = last.small_blind, small_blind = last.big_blind, big_blind = big_blind }
  end
  local other = turns.after(players, big_blind, has_chips)
  return { button = other, small_blind = other, big_blind = big_blind }
end

---@type fun(room: Room, places: PokerPlayer[][])
local function publish_placings(room, places)
  local placings = {}
  for _, tied in ipairs(places) do
    local place = #placings + 1
    for _, p in ipairs(tied) do
      table.insert(placings, { place = place, who = p, chips = p.shown.chips })
    end
  end
  room.public.phase, room.public.placings = text("Game over"), placings
end

---@param room Room
local function play(room)
  local players = room.players --[[@as PokerPlayer[] ]]
  room.public.seats, room.public.hands = {}, room.options.hands
  for _, p in ipairs(players) do
    p.shown = { chips = room.options.chips, bet = 0, badges = {}, cards = {}, face_down = 0 }
    room.public.seats[p.seat] = p.shown
  end

  local at = { button = players[#players > 2 and #players or 1], small_blind = players[1], big_blind = players[2] }
  local fallen = {} -- places, the best first
  for number = 1, room.options.hands do
    local dealt_in = lists.filter(players, has_chips)
    room.public.hand = number
    room:log("Hand {n} of {all}.", { n = number, all = room.options.hands })
    hand.play(room, dealt_in, at)

    local bust = lists.filter(dealt_in, function(p) return not has_chips(p) end)
    for _, p in ipairs(bust) do room:log("{who} is out of chips.", { who = p }) end
    for i, place in ipairs(ranked(bust, function(p) return p.began_with end)) do table.insert(fallen, i, place) end
    if #dealt_in - #bust == 1 then break end
    for _, p in ipairs(bust) do p:release() end
    at = next_positions(players, at)
  end

  local places = ranked(lists.filter(players, has_chips), function(p) return p.shown.chips end)
  for _, place in ipairs(fallen) do table.insert(places, place) end
  publish_placings(room, places)
  local stacks = lists.map(players, function(p) return p.shown.chips end)
  return { winners = places[1], reason = "The most chips at the end.", ranking = places, stacks = stacks }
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
