local goods = require("goods")
local lists = require("moonhall.lists")
local text = require("moonhall").text

--- Trades with the bank and between players, as parts of a turn's ask.
local trading = {}

---@alias Deal { give: Bundle, get: Bundle }

--- How many of a good the bank wants from a player for one of another.
---@type fun(p: Islander, good: string): integer
function trading.rate(p, good) return p.harbors[good] and 2 or p.harbors.any and 3 or 4 end

--- Tells a player what the bank wants of them: "4:1, wool 2:1".
---@param p Islander
function trading.show_rates(p)
  local rates = { trading.rate(p, "none") .. ":1" } ---@type (string|Text)[]
  for _, good in ipairs(goods.ALL) do
    if p.harbors[good] then rates[#rates + 1] = text("{good} 2:1", { good = goods.NAMES[good] }) end
  end
  p.private.rates = text("Bank {rates}", { rates = rates })
end

---@type fun(p: Islander): ShapePart?
function trading.bank_part(p)
  local plenty = lists.filter(goods.ALL, function(good) return p.goods[good] >= trading.rate(p, good) end)
  return plenty[1] and {
    key = "bank", label = "Bank", choices = plenty,
    labels = lists.map(plenty, function(good) return goods.prose({ [good] = trading.rate(p, good) }) end),
    next = function(given)
      local others = lists.without(goods.ALL, given)
      return {
        prompt = "For which good?", choices = others, labels = lists.map(others, function(good) return goods.NAMES[good] end),
        images = lists.map(others, function(good) return "goods/" .. good .. ".svg" end),
      }
    end,
  }
end

---@type fun(room: Isles, p: Islander, given: string, taken: string)
function trading.with_bank(room, p, given, taken)
  local price = { [given] = trading.rate(p, given) }
  goods.move(price, p, nil)
  goods.move({ [taken] = 1 }, nil, p)
  room:log("{who} gives the bank {goods} for 1 {good}.", { who = p, goods = goods.prose(price), good = goods.NAMES[taken] })
end

local GET = { key = "get", label = "You get", fields = goods.fields(goods.each(5)) }

---@type fun(p: Islander): ShapePart
function trading.offer_part(p)
  return { key = "offer", label = "Offer", fields = { { key = "give", label = "You give", fields = goods.fields(p.goods) }, GET } }
end

--- The others who hold as many goods as a deal wants. Everyone sees those numbers.
---@type fun(room: Isles, p: Islander, deal: Deal): Islander[]
local function rich_enough(room, p, deal)
  return lists.filter(room.players, function(other) return other ~= p and other.shown.goods >= goods.count(deal.get) end)
end

---@type fun(deal: Deal): boolean, (string|Text)?
function trading.check(deal)
  if goods.count(deal.give) == 0 or goods.count(deal.get) == 0 then return false, "A trade has goods on both sides." end
  local twice = lists.find(goods.ALL, function(good) return deal.give[good] > 0 and deal.get[good] > 0 end)
  return not twice, twice and text("Leave {good} out of one side.", { good = goods.NAMES[twice] })
end

--- Announces an offer, and returns the first to accept: people before bots, which need no time to read.
--- Even those who hold the wrong goods are asked, so that nobody learns who could have.
---@type fun(room: Isles, p: Islander, deal: Deal, likes: fun(p: Islander, gets: Bundle, gives: Bundle): boolean): Islander?
function trading.find_taker(room, p, deal, likes)
  local offer = text("{who} offers {give} for {get}.", { who = p, give = goods.prose(deal.give), get = goods.prose(deal.get) })
  room:log(offer)
  local function spec(other)
    local lack = not goods.holds(other, deal.get) and text("You do not have {goods}.", { goods = goods.prose(deal.get) }) or nil
    return {
      name = "offer", prompt = lack and text("{offer} {lack}", { offer = offer, lack = lack }) or offer, timeout = 20,
      choices = { "accept" }, labels = { "Accept" }, pass = { label = "Decline" },
      validate = function() return not lack, lack end,
      bot = function() return likes(other, deal.give, deal.get) and "accept" or nil end,
    }
  end
  local function among(bots) return lists.filter(rich_enough(room, p, deal), function(other) return other.bot == bots end) end
  return room:race(among(false), spec)[1] or room:race(among(true), spec)[1] --[[@as Islander?]]
end

---@type fun(room: Isles, p: Islander, deal: Deal, taker: Islander?)
function trading.close(room, p, deal, taker)
  if not taker then return room:log("Nobody takes the offer.") end
  room:log("{taker} takes {who}'s offer.", { taker = taker, who = p })
  goods.move(deal.give, p, taker)
  goods.move(deal.get, taker, p)
end

return trading
