local bot = require("bot")
local cards = require("cards")
local contract = require("contract")
local decks = require("moonhall.decks")
local lists = require("moonhall.lists")
local text = require("moonhall").text
local turns = require("moonhall.turns")

---@type fun(room: Room, p: Player): Player
local function partner_of(room, p) return room.players[(p.seat + 1) % 4 + 1] end

--- Seats 1 and 3 are side 1.
---@type fun(p: Player): integer
local function side_of(p) return (p.seat - 1) % 2 + 1 end

---@type fun(room: Room, p: Player, highest: Bid?, partners: Bid?, must: boolean): Bid?
local function ask_bid(room, p, highest, partners, must)
  room.public.turn = p
  local bid = p:ask({
    name = "bid", prompt = must and "All have passed, so you must bid. How many tricks?" or "How many tricks will your side take?",
    optional = not must, choices = { 7, 8, 9, 10, 11, 12, 13 },
    next = function(tricks)
      local trumps = contract.trumps_over(tricks, highest)
      return { key = "trumps", prompt = text("{n} tricks, with which trumps?", { n = tricks }), choices = trumps, labels = lists.map(trumps, contract.sign) }
    end,
    bot = function() return bot.bid(p.private.hand, highest, partners, must, p.bot_level) end,
  })
  return bid and { tricks = bid[1], trumps = bid[2] }
end

--- It ends when three in a row have passed.
---@type fun(room: Room, dealer: Player): Player, Bid
local function auction(room, dealer)
  local p, passes, latest, declarer = dealer, 0, {}, nil
  while not declarer or passes < 3 do
    p = assert(turns.after(room.players, p))
    local bid = ask_bid(room, p, latest[declarer], latest[partner_of(room, p)], not declarer and passes == 3)
    room.public.seats[p.seat].says = bid and contract.name(bid) or text("Pass")
    if bid then
      declarer, latest[p], passes = p, bid, 0
      room:log("{who} bids {bid}.", { who = p, bid = contract.name(bid) })
    else
      passes = passes + 1
      room:log("{who} passes.", { who = p })
    end
  end
  return declarer, latest[declarer]
end

--- It says why only some cards can be played.
---@type fun(hand: string[], led: string?): Text
local function duty(hand, led)
  if not led then return text("Lead any card") end
  return text(#cards.of(hand, led) > 0 and "Follow suit: {suit} was led" or "No {suit} to follow with: play any card", { suit = cards.SIGNS[led] })
end

--- The declarer also plays the dummy's cards.
---@type fun(room: Room, leader: Player, declarer: Player, trick: TrickSoFar): Player
local function play_trick(room, leader, declarer, trick)
  local public, dummy, winner = room.public, partner_of(room, declarer), leader
  local played, winning = {}, ""
  for place, p in ipairs(turns.from(room.players, leader)) do
    local chooser, playable = p == dummy and declarer or p, cards.playable(p.private.hand, trick.led)
    public.turn, trick.ours, trick.last = p, side_of(winner) == side_of(p), place == 4
    local prompt = duty(p.private.hand, trick.led)
    local card = chooser:ask({
      name = "play", prompt = p == dummy and text("Play for {who}. {duty}", { who = dummy, duty = prompt }) or prompt, public = true,
      choices = playable, labels = lists.map(playable, function(each) return text("{sign}", { sign = cards.name(each) }) end),
      bot = function() return bot.play(playable, trick, chooser.bot_level) end,
    })
    lists.remove(p.private.hand, card)
    played[place], trick.led = card, trick.led or cards.suit(card)
    public.seats[p.seat].played, public.seats[dummy.seat].open = card, dummy.private.hand
    room:send("card")
    local power = cards.power(card, trick.led, trick.trumps)
    if power > trick.best then winner, winning, trick.best = p, card, power end
  end
  public.turn = winner
  room:log(cards.suit(winning) == trick.led and "{who} takes {others} with {card}." or "{who} trumps {others} with {card}.", {
    who = winner, card = cards.name(winning), others = lists.map(lists.without(played, winning), cards.name),
  })
  room:delay(1.2)
  for _, card in ipairs(played) do trick.gone[card] = true end
  for _, seat in ipairs(public.seats) do seat.played = nil end
  return winner
end

---@type fun(room: Room, dealer: Player)
local function play_deal(room, dealer)
  local public, deck = room.public, decks.new(room, decks.standard())
  public.seats, public.contract = {}, nil
  for seat, p in ipairs(room.players) do p.private.hand, public.seats[seat] = cards.sort(deck:deal(13)), {} end

  local declarer, bid = auction(room, dealer)
  local side, gone = side_of(declarer), {}
  public.seats, public.contract = { {}, {}, {}, {} }, { name = contract.name(bid), by = declarer, taken = 0, lost = 0 }
  public.contract.tricks, public.contract.trumps = bid.tricks, contract.trumps(bid)
  public.seats[declarer.seat].says, public.seats[partner_of(room, declarer).seat].says = public.contract.name, text("Dummy")
  local leader = assert(turns.after(room.players, declarer))
  room:log("{who} won the bidding, and needs {n} tricks with {dummy}. {trumps}. {leader} leads.", {
    who = declarer, n = bid.tricks, dummy = partner_of(room, declarer), trumps = public.contract.trumps, leader = leader,
  })
  for _ = 1, 13 do
    leader = play_trick(room, leader, declarer, { trumps = bid.trumps, best = 0, ours = false, last = false, gone = gone })
    local count = side_of(leader) == side and "taken" or "lost"
    public.contract[count] = public.contract[count] + 1
  end

  local points, total = {}, public.sheet[#public.sheet]
  points[side], points[3 - side] = contract.score(bid, public.contract.taken)
  total.points = { total.points[1] + points[1], total.points[2] + points[2] }
  local label = text("{bid}, took {n}", { bid = public.contract.name, n = public.contract.taken })
  table.insert(public.sheet, #public.sheet, { label = label, points = points })
  local scorers = public.sides[points[1] > 0 and 1 or 2]
  room:log("{who} bid {bid} and took {n} {n|trick|tricks}. {one} and {other} score {points}.", {
    who = declarer, n = public.contract.taken, bid = public.contract.name, one = scorers[1], other = scorers[2], points = points[1] + points[2],
  })
end

---@param room Room
local function play(room)
  local public, players = room.public, room.players
  local total = { label = text("Total"), points = { 0, 0 }, total = true }
  public.sides, public.sheet = { { players[1], players[3] }, { players[2], players[4] } }, { total }
  for _, p in ipairs(players) do p.private.partner = partner_of(room, p) end
  for deal = 1, room.options.deals do
    public.deal = deal
    play_deal(room, players[(deal - 2) % 4 + 1])
  end
  public.turn = nil
  local sheet = {}
  for deal = 1, room.options.deals do
    local row = public.sheet[deal]
    sheet[deal] = { label = row.label, points = lists.map(players, function(p) return row.points[side_of(p)] end) }
  end
  local first, second = unpack(total.points)
  return {
    winners = first == second and {} or public.sides[first > second and 1 or 2], teams = public.sides, score_sheet = sheet,
    reason = text("{high} points to {low}", { high = math.max(first, second), low = math.min(first, second) }),
  }
end

return {
  title = "Tricks",
  description = "Bid with your partner for the right to name trumps, then take the tricks that you promised.",
  players = 4,
  options = { { key = "deals", label = "Deals", number = { min = 1, max = 8 }, default = 4 } },
  layout = require("layout"),
  play = play,
}
