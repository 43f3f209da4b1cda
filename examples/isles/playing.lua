local bot = require("bot")
local building = require("building")
local goods = require("goods")
local island = require("island")
local lists = require("moonhall.lists")
local moonhall = require("moonhall")
local raider = require("raider")
local trading = require("trading")

--- A turn: the roll, and then building and trading.
local playing = {}

---@alias Move { key: string, value: any }

local OFFERS_A_TURN = 3
local LABELS = { road = "Build a road", town = "Build a town", city = "Build a city" }
local END = { key = "end", label = "End turn" }

--- Pays each player for their towns and cities beside the lands with a number.
---@type fun(room: Isles, number: integer)
local function harvest(room, number)
  local lands = lists.filter(island.fertile, function(land) return land.number == number end)
  for _, p in ipairs(room.players) do
    local crop, raided = {}, false
    for _, land in ipairs(lands) do
      for _, corner in ipairs(land.corners) do
        if corner.owner == p and land == island.raided then
          raided = true
        elseif corner.owner == p then
          crop[land.good] = (crop[land.good] or 0) + corner.size
        end
      end
    end
    if next(crop) then
      goods.move(crop, nil, p)
      room:log("{who} gets {goods}.", { who = p, goods = goods.prose(crop) })
    end
    if raided then room:log("{who} gets nothing from the raider's land.", { who = p }) end
  end
end

--- What a player does next. Building and the bank can be undone, until a roll or another player's answer.
---@type fun(room: Isles, p: Islander, offers: integer, offering?: boolean): Move
local function choose(room, p, offers, offering)
  local parts, ghosts = {}, {}
  for kind, price in pairs(goods.PRICES) do
    if goods.holds(p, price) then
      ghosts[kind] = lists.map(building.places(p, kind), function(place) return building.item(p, kind, place) end)
      parts[#parts + 1] = { key = kind, label = LABELS[kind], choices = ghosts[kind] }
    end
  end
  parts[#parts + 1] = trading.bank_part(p)
  if offering then
    parts[#parts + 1] = { key = "withdraw", label = "Withdraw" }
  elseif offers < OFFERS_A_TURN and p.shown.goods > 0 then
    parts[#parts + 1] = trading.offer_part(p)
  end
  parts[#parts + 1] = END
  local chosen, how = p:ask({
    name = "turn", prompt = offering and "Your offer stands until your next move" or "Build, trade, or end your turn",
    one_of = parts, undo = not offering, timeout = 90, default = { key = "end" },
    validate = function(move)
      if move.key == "offer" then return trading.check(move.value) end
      return true
    end,
    -- In a daily game, a bot's offer would keep everyone waiting for a day.
    bot = function() return bot.turn(p, ghosts, offers == 0 and not room.turn_seconds) end,
  })
  if how == "timeout" then room:log("The turn ends.") end
  return chosen
end

--- Makes an offer. In a daily game the player need not wait for the answers: if they move first, that move is returned.
---@type fun(room: Isles, p: Islander, deal: Deal): Move?
local function offer(room, p, deal)
  local function find_taker() return trading.find_taker(room, p, deal, bot.likes) end
  if not room.turn_seconds then return trading.close(room, p, deal, find_taker()) end
  moonhall.no_undo() -- or one offer could alert the others again and again
  local first, outcome = room:first(find_taker, function() return choose(room, p, OFFERS_A_TURN, true) end)
  if first == 1 then return trading.close(room, p, deal, outcome) end
  room:log("{who} withdraws the offer.", { who = p })
  return outcome
end

--- Plays a turn, and says whether it has won the game.
---@type fun(room: Isles, p: Islander): boolean
function playing.turn(room, p)
  local public, offers = room.public, 0
  public.turn = p
  if p.shown.points >= room.options.points then return true end -- the longest road can come in another's turn
  public.dice, public.rolls = { math.random(6), math.random(6) }, public.rolls + 1
  local number = public.dice[1] + public.dice[2]
  room:log("{who} rolls {n}.", { who = p, n = number })
  if number == 7 then raider.strike(room, p) else harvest(room, number) end

  while p.shown.points < room.options.points do
    local move = choose(room, p, offers)
    if move.key == "offer" then offers, move = offers + 1, offer(room, p, move.value) or move end
    if move.key == "end" then
      return false
    elseif move.key == "bank" then
      trading.with_bank(room, p, move.value[1], move.value[2])
    elseif goods.PRICES[move.key] then
      goods.move(goods.PRICES[move.key], p, nil)
      building.build(room, p, move.key, move.value)
    end
  end
  return true
end

return playing
