local betting = require("betting")
local decks = require("moonhall.decks")
local lists = require("moonhall.lists")
local pots = require("pots")
local ranks = require("ranks")
local turns = require("moonhall.turns")

--- One hand, from the deal to the payout.
local hand = {}

local STREETS = { { name = "Flop", cards = 3 }, { name = "Turn", cards = 1 }, { name = "River", cards = 1 } }
local SUITS = { c = "♣", d = "♦", h = "♥", s = "♠" }

---@param cards string[]
local function spell(cards)
  return (table.concat(cards, " "):gsub("T", "10"):gsub("[cdhs]", SUITS))
end

---@type fun(room: Room, players: PokerPlayer[]): Deck
local function deal(room, players)
  local deck = decks.new(room, decks.standard())
  room.public.phase, room.public.board, room.public.pot = "Pre-flop", {}, 0
  for _, p in ipairs(room.players --[[@as PokerPlayer[] ]]) do
    p.private.cards, p.shown.cards, p.shown.badges, p.shown.status, p.shown.out = {}, {}, {}, "Out", true
  end
  for _, p in ipairs(players) do
    p.private.cards, p.shown.face_down, p.shown.status, p.shown.out = deck:deal(2), 2, nil, nil
    p.paid, p.folded = 0, false
  end
  return deck
end

---@param players PokerPlayer[]
local function turn_face_up(players)
  for _, p in ipairs(players) do p.shown.cards, p.shown.face_down = p.private.cards, 0 end
end

--- Shows the hands that are left, and returns their scores.
---@type fun(room: Room, contenders: PokerPlayer[]): table<PokerPlayer, integer>
local function show_down(room, contenders)
  local scores = {}
  room.public.phase = "Showdown"
  turn_face_up(contenders)
  for _, p in ipairs(contenders) do
    scores[p], p.shown.status = ranks.best(p.private.cards, room.public.board)
    room:log(("%s shows %s: %s."):format(p.name, spell(p.private.cards), p.shown.status:lower()))
  end
  return scores
end

---@param room Room
---@param players PokerPlayer[] From the left of the button, which is where odd chips go.
local function pay_out(room, players)
  local contenders = betting.contenders(players)
  local scores = #contenders > 1 and show_down(room, contenders) or { [contenders[1]] = 0 }
  for i, pot in ipairs(pots.divide(players)) do
    local winners = lists.best(pot.contenders, function(p) return scores[p] end)
    for place, p in ipairs(winners) do
      p.shown.chips = p.shown.chips + pots.share(pot.chips, #winners, place)
      p.shown.badges = { "Wins pot" }
    end
    local verb, name = #winners > 1 and "split" or "wins", i > 1 and "a side pot" or "the pot"
    room:log(("%s %s %s of %d."):format(lists.prose(winners), verb, name, pot.chips))
  end
  room.public.pot = 0
  room:delay(#contenders > 1 and 5 or 2)
  for _, p in ipairs(players) do p.shown.face_down = 0 end
end

---@param room Room
---@param players PokerPlayer[] Those with chips, in seat order.
---@param big_blind PokerPlayer
function hand.play(room, players, big_blind)
  local small_blind = turns.before(players, big_blind)
  local button = #players == 2 and small_blind or turns.before(players, small_blind)
  local from_button = turns.from(players, turns.after(players, button))
  local deck = deal(room, players)

  room.public.button, button.shown.badges = button, { "Dealer" }
  betting.post(small_blind, "Small blind", math.floor(room.options.big_blind / 2))
  betting.post(big_blind, "Big blind", room.options.big_blind)
  betting.round(room, turns.from(players, turns.after(players, big_blind)), room.options.big_blind)

  for _, street in ipairs(STREETS) do
    local contenders = betting.contenders(players)
    if #contenders == 1 then break end
    if #lists.filter(contenders, betting.can_act) < 2 then -- the betting is over, so run the board out slowly
      turn_face_up(contenders)
      room:delay(1.5)
    end
    room.public.phase = street.name
    room:log(("%s: %s"):format(street.name, spell(deck:deal(street.cards, room.public.board))))
    betting.round(room, from_button, 0)
  end
  pay_out(room, from_button)
end

return hand
