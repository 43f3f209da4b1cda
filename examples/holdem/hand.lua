local betting = require("betting")
local decks = require("moonhall.decks")
local lists = require("moonhall.lists")
local naming = require("naming")
local pots = require("pots")
local ranks = require("ranks")
local text = require("moonhall").text
local turns = require("moonhall.turns")

--- One hand, from the deal to the payout.
local hand = {}

local CARDS = decks.standard()
local STREETS = { { name = "Flop", cards = 3 }, { name = "Turn", cards = 1 }, { name = "River", cards = 1 } }

--- The button and the small blind may lie with a player who is out. They are then dead.
---@class Positions
---@field button PokerPlayer
---@field small_blind PokerPlayer
---@field big_blind PokerPlayer

---@type fun(room: Room, players: PokerPlayer[]): Deck
local function deal(room, players)
  local deck = decks.new(room, CARDS)
  room.public.phase, room.public.board, room.public.pot = text("Pre-flop"), {}, 0
  for _, p in ipairs(room.players --[[@as PokerPlayer[] ]]) do
    p.private.cards, p.private.holding = {}, nil
    p.shown.cards, p.shown.best, p.shown.badges, p.shown.status, p.shown.out = {}, nil, {}, text("Out"), true
  end
  for _, p in ipairs(players) do
    p.private.cards, p.shown.face_down, p.shown.status, p.shown.out = deck:deal(2), 2, nil, nil
    p.paid, p.folded, p.began_with = 0, false, p.shown.chips
  end
  room:send("deal")
  return deck
end

---@param p PokerPlayer
local function turn_face_up(p) p.shown.cards, p.shown.face_down = p.private.cards, 0 end

--- Shows the hands that are left one by one, and returns their scores.
---@type fun(room: Room, contenders: PokerPlayer[]): table<PokerPlayer, integer>
local function show_down(room, contenders)
  local scores = {}
  room.public.phase = text("Showdown")
  for _, p in ipairs(contenders) do
    local best = ranks.best(p.private.cards, room.public.board)
    turn_face_up(p)
    scores[p], p.shown.status, p.shown.best, p.private.holding = best.score, naming.in_full(best), ranks.five(best), nil
    room.public.shown = { { who = p, cards = p.shown.best } }
    room:log("{who} shows {cards}. {hand}: {five}.", {
      who = p, cards = naming.cards(p.private.cards), hand = p.shown.status, five = naming.cards(p.shown.best),
    })
    room:delay(2)
  end
  return scores
end

--- Shows the five cards of each winner, two hands at a time. Those who all play the board share one.
---@type fun(room: Room, winners: PokerPlayer[])
local function show_winners(room, winners)
  local hands = {}
  for _, p in ipairs(winners) do
    local five = naming.cards(p.shown.best)
    local same = lists.find(hands, function(shown) return shown.five == five end)
    if same then table.insert(same.who, p) else table.insert(hands, { who = { p }, cards = p.shown.best, five = five }) end
  end
  for i = 1, #hands, 2 do
    room.public.shown = { hands[i], hands[i + 1] }
    room:delay(4)
  end
  room.public.shown = nil
end

--- By whether it is a side pot, and then by whether it is shared.
local WINNINGS = {
  { "{who} wins the pot of {pot}.", "{who} splits the pot of {pot}, and takes {n}." },
  { "{who} wins a side pot of {pot}.", "{who} splits a side pot of {pot}, and takes {n}." },
}

---@param room Room
---@param players PokerPlayer[] From the left of the button, which is where odd chips go.
local function pay_out(room, players)
  local contenders, won, paid = betting.contenders(players), {}, {}
  local scores = #contenders > 1 and show_down(room, contenders) or { [contenders[1]] = 0 }
  for i, pot in ipairs(pots.divide(players)) do
    local winners = lists.best(pot.contenders, function(p) return scores[p] end)
    for place, p in ipairs(winners) do
      local share = pots.share(pot.chips, #winners, place)
      if not won[p] then table.insert(paid, p) end
      p.shown.chips, won[p] = p.shown.chips + share, (won[p] or 0) + share
      p.shown.badges = { text("Wins {n}", { n = won[p] }) }
      room:log(WINNINGS[math.min(i, 2)][math.min(#winners, 2)], { who = p, pot = pot.chips, n = share })
    end
  end
  room.public.pot = 0
  room:send("chips")
  if #contenders > 1 then show_winners(room, paid) else room:delay(2) end
  for _, p in ipairs(players) do p.shown.face_down = 0 end
end

---@param room Room
---@param players PokerPlayer[] Those with chips, in seat order.
---@param at Positions
function hand.play(room, players, at)
  ---@param p PokerPlayer
  local function dealt_in(p) return lists.index(players, p) end
  local from_button = turns.from(players, turns.after(room.players, at.button, dealt_in))
  local deck = deal(room, players)

  room.public.button, at.button.shown.badges = at.button, { text(dealt_in(at.button) and "Dealer" or "Dead button") }
  if dealt_in(at.small_blind) then
    betting.post(room, at.small_blind, "small_blind", math.floor(room.options.big_blind / 2))
  else
    room:log("There is no small blind, as {who} is out.", { who = at.small_blind })
  end
  betting.post(room, at.big_blind, "big_blind", room.options.big_blind)
  betting.round(room, turns.from(players, turns.after(players, at.big_blind)), room.options.big_blind)

  for _, street in ipairs(STREETS) do
    local contenders = betting.contenders(players)
    if #contenders == 1 then break end
    if #lists.filter(contenders, betting.can_act) < 2 then -- the betting is over, so run the board out slowly
      for _, p in ipairs(contenders) do turn_face_up(p) end
      room:delay(1.5)
    end
    room.public.phase = text(street.name)
    room:log("{street}: {cards}", { street = room.public.phase, cards = naming.cards(deck:deal(street.cards, room.public.board)) })
    room:send("deal")
    for _, p in ipairs(contenders) do p.private.holding = naming.hand(ranks.best(p.private.cards, room.public.board)) end
    betting.round(room, from_button, 0)
  end
  pay_out(room, from_button)
end

return hand
