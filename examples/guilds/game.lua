local Guild = require("guild")
local bot = require("bot")
local decks = require("moonhall.decks")
local lists = require("moonhall.lists")
local places = require("places")
local plans = require("plans")
local text = require("moonhall").text
local turns = require("moonhall.turns")

local MARKET_SIZE = 4

---@type fun(room: Room, guild: Guild, hand: Plan[]): Offer
local function offer_to(room, guild, hand)
  local all = room.public.places
  local can_buy = places.has_room(places.named(all, "market")) and #hand < Guild.HAND_SIZE
  local can_build = places.has_room(places.named(all, "yard"))
  return {
    gather = lists.filter(all, function(place) return place.good ~= nil and places.has_room(place) end),
    buy = lists.filter(room.public.market, function(plan) return can_buy and plan.price <= guild.goods.coin end),
    build = lists.filter(hand, function(plan) return can_build and guild:can_build(plan) end),
  }
end

local function names(things) return lists.map(things, function(thing) return thing.name end) end

---@type fun(room: Room, deck: Deck, p: Player)
local function take_turn(room, deck, p)
  local public, hand = room.public, p.private.hand
  local guild = public.guilds[p.seat]
  local offer = offer_to(room, guild, hand)
  public.turn = p
  local move = p:ask({
    name = "work", prompt = #hand < Guild.HAND_SIZE and "Send out a worker" or "Send out a worker. Your hand is full",
    timeout = 90, undo = true,
    one_of = {
      { key = "gather", label = "Gather", choices = offer.gather, labels = names(offer.gather) },
      { key = "buy", label = "Buy", choices = offer.buy, labels = names(offer.buy) },
      { key = "build", label = "Build", choices = offer.build, labels = names(offer.build) },
    },
    bot = function() return bot.move(guild, hand, offer, room.options.rounds - public.round, p.bot_level) end,
  })
  local place, plan = move.value, move.value
  if move.key == "gather" then
    local count = guild:yield(place)
    guild.goods[place.good] = guild.goods[place.good] + count
    room:log("{who} takes {n} {good} at the {place}.", { who = p, n = count, good = plans.ICONS[place.good], place = place.name })
    if place.id == "gate" then
      public.first = p
      room:log("{who} now has the :flag:.", { who = p })
    end
  elseif move.key == "buy" then
    place, guild.goods.coin = places.named(public.places, "market"), guild.goods.coin - plan.price
    lists.remove(public.market, plan)
    hand[#hand + 1] = plan
    deck:deal(1, public.market)
    room:log("{who} pays {n} :coin: for a plan: {plan}.", { who = p, plan = plan.name, n = plan.price })
  else
    place = places.named(public.places, "yard")
    lists.remove(hand, plan)
    guild:build(plan)
    room:send("build", { by = p, plan = plan })
    room:log("{who} builds: {plan}, worth {n} :star:.", { who = p, plan = plan.name, n = guild:worth(plan) })
  end
  places.send(place, p)
  guild.workers = guild.workers - 1
  guild:count_points()
end

---@type fun(room: Room, deck: Deck)
local function play_round(room, deck)
  local public = room.public
  places.clear(public.places)
  if public.round > 1 then
    room:log("{plan} leaves the market.", { plan = public.market[1].name })
    deck:discard(table.remove(public.market, 1))
    deck:deal(1, public.market)
  end
  room:log("Round {n} begins with {who}.", { n = public.round, who = public.first })
  for _, guild in ipairs(public.guilds) do
    local income = lists.map(guild:begin_round(), function(gain) return text("{n} {good}", { n = gain.count, good = plans.ICONS[gain.good] }) end)
    if #income > 0 then room:log("{who} gains {income} from buildings.", { who = guild.owner, income = income }) end
    guild:count_points()
  end
  ---@type Player?
  local p = public.first
  while p do
    take_turn(room, deck, p)
    p = turns.after(room.players, p, function(other) return public.guilds[other.seat].workers > 0 end)
  end
end

---@type fun(room: Room): ScoreRow[]
local function score_sheet(room)
  local printed, bonuses = {}, {}
  for seat, guild in ipairs(room.public.guilds) do
    printed[seat] = 0
    for _, plan in ipairs(guild.town) do printed[seat] = printed[seat] + plan.points end
    bonuses[seat] = guild.points - printed[seat]
  end
  return { { label = "Buildings", points = printed }, { label = "Bonuses", points = bonuses } }
end

---@param room Room
local function play(room)
  local public, deck = room.public, decks.new(room, plans.all(), { refill = true })
  public.places, public.guilds, public.first = places.new(#room.players), {}, room.players[1]
  public.market = deck:deal(MARKET_SIZE)
  for seat, p in ipairs(room.players) do
    public.guilds[seat] = Guild.new(p, 2 + math.floor(seat / 2)) -- later seats start with more
    p.private.hand = deck:deal(2)
  end
  for round = 1, room.options.rounds do
    public.round = round
    play_round(room, deck)
  end
  public.turn = nil

  local ranking = lists.ranked(room.players, function(p)
    local guild = public.guilds[p.seat]
    return guild.points * 1000 + guild.goods.coin -- coins break a tie
  end)
  local reason = text("{n} points", { n = public.guilds[ranking[1][1].seat].points })
  return { winners = ranking[1], ranking = ranking, reason = reason, score_sheet = score_sheet(room) }
end

return {
  title = "Guilds",
  description = "Send out your workers, buy plans at the market, and build the finest town.",
  players = { min = 2, max = 4 },
  daily = true,
  options = { { key = "rounds", label = "Rounds", number = { min = 3, max = 8 }, default = 6 } },
  layout = require("layout"),
  play = play,
}
