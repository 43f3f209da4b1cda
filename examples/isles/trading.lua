local goods = require("goods")
local lists = require("moonhall.lists")
local text = require("moonhall").text

--- Trades with the bank and between players, as parts of a turn's ask.
local trading = {}

--- How many of a good the bank wants from a player for one of another.
---@type fun(p: Islander, good: string): integer
function trading.rate(p, good) return p.harbors[good] and 2 or p.harbors.any and 3 or 4 end

---@type fun(p: Islander): ShapePart
function trading.bank_part(p)
  local plenty = lists.filter(goods.ALL, function(good) return p.goods[good] >= trading.rate(p, good) end)
  return {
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

---@type fun(p: Islander): ShapePart
function trading.offer_part(p)
  return {
    key = "offer", label = "Offer",
    fields = { { key = "give", label = "You give", fields = goods.fields(p.goods) }, { key = "get", label = "You get", fields = goods.fields(goods.each(5)) } },
  }
end

---@type fun(deal: { give: Bundle, get: Bundle }): boolean, (string|Text)?
function trading.check(deal)
  if goods.count(deal.give) == 0 or goods.count(deal.get) == 0 then return false, "A trade has goods on both sides." end
  local twice = lists.find(goods.ALL, function(good) return deal.give[good] > 0 and deal.get[good] > 0 end)
  return not twice, twice and text("Leave {good} out of one side.", { good = goods.NAMES[twice] })
end

--- The first to accept gets the trade: people before bots, which need no time to read.
--- Even those who lack the goods are asked, so that nobody learns who could have.
---@type fun(room: Isles, p: Islander, deal: { give: Bundle, get: Bundle }, likes: fun(p: Islander, gets: Bundle, gives: Bundle): boolean)
function trading.offer(room, p, deal, likes)
  local offer = text("{who} offers {give} for {get}.", { who = p, give = goods.prose(deal.give), get = goods.prose(deal.get) })
  room:log(offer)
  local spec = {
    name = "offer", prompt = offer, choices = { "accept" }, labels = { "Accept" }, timeout = 20,
    validate = function(_, other) return goods.holds(other, deal.get), text("You do not have {goods}.", { goods = goods.prose(deal.get) }) end,
    bot = function(other) return likes(other, deal.give, deal.get) and "accept" or nil end,
  }
  local function among(bots) return lists.filter(room.players, function(other) return other ~= p and other.bot == bots end) end
  local taker = room:race(among(false), spec)[1] or room:race(among(true), spec)[1] --[[@as Islander?]]
  if not taker then return room:log("Nobody takes the offer.") end
  room:log("{taker} takes {who}'s offer.", { taker = taker, who = p })
  goods.move(deal.give, p, taker)
  goods.move(deal.get, taker, p)
end

return trading
