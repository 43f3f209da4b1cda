-- What may be bid, and what it scores.
local cards = require("cards")
local lists = require("moonhall.lists")
local text = require("moonhall").text

---@class Bid
---@field tricks integer From 7 to 13.
---@field trumps string A suit, or "n" for none.

local contract = {}

contract.TRUMPS = { "c", "d", "h", "s", "n" }

---@type fun(trumps: string): Text
function contract.sign(trumps) return trumps == "n" and text("NT") or text("{sign}", { sign = cards.SIGNS[trumps] }) end

---@type fun(bid: Bid): Text
function contract.name(bid) return text("{n} {trumps}", { n = bid.tricks, trumps = contract.sign(bid.trumps) }) end

---@type fun(bid: Bid): Text
function contract.trumps(bid) return bid.trumps == "n" and text("No trumps") or text("Trumps: {suit}", { suit = cards.SIGNS[bid.trumps] }) end

--- The trumps with which so many tricks beat a bid.
---@type fun(tricks: integer, highest: Bid?): string[]
function contract.trumps_over(tricks, highest)
  return lists.filter(contract.TRUMPS, function(trumps)
    return not highest or tricks > highest.tricks
      or tricks == highest.tricks and lists.index(contract.TRUMPS, trumps) > lists.index(contract.TRUMPS, highest.trumps)
  end)
end

--- The points of the side that bid and of the defenders.
---@type fun(bid: Bid, taken: integer): integer, integer
function contract.score(bid, taken)
  if taken < bid.tricks then return 0, 30 * (bid.tricks - taken) end
  local bonus = bid.tricks >= 12 and 200 or bid.tricks >= 10 and 80 or 0
  return (bid.tricks - 6) * (bid.trumps == "n" and 30 or 20) + 5 * (taken - bid.tricks) + bonus, 0
end

return contract
