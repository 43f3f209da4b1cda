local moonhall = require("moonhall")

--- Face-down piles of cards. A card may be any value but nil.
local decks = {}

--- Publish `deck:size()`, never the deck: its fields show the order of the cards.
---@class Deck
---@field cards any[] The top card comes first.
---@field discards any[] The latest comes last.
---@field private room Room
---@field private refill boolean?
local Deck = {}
Deck.__index = Deck

--- Shuffles a copy of `cards` into a deck, with one `room:shuffle`.
---@param room Room
---@param cards any[]
---@param options? { refill: boolean? } With `refill`, the discards are shuffled under a deck that runs short.
---@return Deck
function decks.new(room, cards, options)
  for key in pairs(options or {}) do
    if key ~= "refill" then error("a deck takes the option refill, not " .. tostring(key), 2) end
  end
  local deck = setmetatable({ room = room, cards = {}, discards = {}, refill = options and options.refill }, Deck)
  for i, card in ipairs(cards) do deck.cards[i] = card end
  room:shuffle(deck.cards)
  return deck
end

--- The 52 playing cards, from "2c" to "As". A ten is "T".
---@return string[]
function decks.standard()
  local cards = {}
  for rank in ("23456789TJQKA"):gmatch(".") do
    for suit in ("cdhs"):gmatch(".") do cards[#cards + 1] = rank .. suit end
  end
  return cards
end

---@return integer
function Deck:size() return #self.cards end

--- The top `count` cards, or as many as there are, which stay where they are. No undo goes back past that.
---@param count integer
---@return any[]
function Deck:peek(count)
  if self.refill and #self.cards < count and #self.discards > 0 then
    for i, card in ipairs(self.room:shuffle(self.discards)) do
      self:put_under(card)
      self.discards[i] = nil
    end
  end
  local top = {}
  for i = 1, math.min(count, #self.cards) do top[i] = self.cards[i] end
  if #top > 0 then moonhall.no_undo() end
  return top
end

--- Takes the top card, or nil from an empty deck. No undo goes back past that.
---@return any
function Deck:draw()
  self:peek(1)
  return (table.remove(self.cards, 1))
end

--- Takes `count` cards from the top, or as many as are left.
---@param count integer
---@param hand? any[] The list that they join; a new one if left out.
---@return any[] hand
function Deck:deal(count, hand)
  hand = hand or {}
  for _ = 1, #self:peek(count) do hand[#hand + 1] = self:draw() end
  return hand
end

---@param card any
function Deck:put_on_top(card) table.insert(self.cards, 1, card) end

--- Puts a card at the bottom.
---@param card any
function Deck:put_under(card) table.insert(self.cards, card) end

---@param card any
function Deck:discard(card) table.insert(self.discards, card) end

--- Moves all of a list, such as a hand, to the discards.
---@param cards any[]
function Deck:discard_all(cards)
  for i, card in ipairs(cards) do
    self:discard(card)
    cards[i] = nil
  end
end

--- Shuffles the discards back into the deck.
function Deck:reshuffle()
  for i, card in ipairs(self.discards) do
    self:put_under(card)
    self.discards[i] = nil
  end
  self.room:shuffle(self.cards)
end

return decks
