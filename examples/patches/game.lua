local Quilt = require("quilt")
local bot = require("bot")
local decks = require("moonhall.decks")
local lists = require("moonhall.lists")
local patches = require("patches")
local text = require("moonhall").text

local ROUNDS, BASKET_SIZE, SOLO_GOAL = 12, 3, 95

--- What a quilt has gained since an earlier view of it, as in "Squares 5, Buttons 4".
---@type fun(before: table, after: table): Text[]
local function gains(before, after)
  local found = {}
  for _, score in ipairs(Quilt.SCORES) do
    local gain = after.points[score.key] - before.points[score.key]
    if gain > 0 then found[#found + 1] = text("{what} {n}", { what = text(score.label), n = gain }) end
  end
  return found
end

--- Everyone takes from the same basket at once. Until all have, only its owner sees a quilt change.
---@type fun(room: Room, quilts: table<Player, Quilt>, basket: Patch[])
local function play_round(room, quilts, basket)
  local public = room.public
  local able = lists.filter(room.players, function(p) return quilts[p]:has_room(basket) end)
  public.basket, public.sewing = basket, { unpack(able) }
  local moves = room:ask_all(able, function(p)
    return {
      name = "sew", prompt = "Choose a patch", timeout = 90, public = true,
      pass = { label = "Skip", confirm = "Sew nothing this round?" },
      choices = basket, labels = lists.map(basket, patches.label),
      next = function(patch) return { prompt = "Sew it on", place = quilts[p]:place_for(patch) } end,
      bot = function() return bot.move(quilts[p], basket, p.bot_level) end,
    }
  end, {
    on_answer = function(p, move)
      quilts[p]:sew(move[1], move[2].cells)
      p.private.quilt = quilts[p]:view()
      p:send("sew")
      lists.remove(public.sewing, p)
    end,
    on_pass = function(p) lists.remove(public.sewing, p) end,
  })
  for seat, p in ipairs(room.players) do
    local before, after = public.quilts[seat], p.private.quilt
    public.quilts[seat] = after
    if moves[p] then
      room:log("{who} scores {n} ({gains}).", { who = p, n = after.total - before.total, gains = gains(before, after) })
    elseif lists.index(able, p) then
      room:log("{who} skips.", { who = p })
    else
      room:log("{who} has no room for any patch.", { who = p })
    end
  end
end

---@type fun(room: Room): Result
local function result(room)
  local quilts = room.public.quilts
  local ranking = lists.ranked(room.players, function(p) return quilts[p.seat].total end)
  local best = quilts[ranking[1][1].seat].total
  local sheet = lists.map(Quilt.SCORES, function(score)
    return { label = score.label, points = lists.map(quilts, function(quilt) return quilt.points[score.key] end) }
  end)
  if #room.players > 1 then
    return { winners = ranking[1], ranking = ranking, reason = text("{n} {n|point|points}", { n = best }), score_sheet = sheet }
  end
  local reason = text("{n} {n|point|points}, with a goal of {goal}", { n = best, goal = SOLO_GOAL })
  return { [best >= SOLO_GOAL and "winners" or "losers"] = room.players, reason = reason, score_sheet = sheet }
end

---@param room Room
local function play(room)
  local public, deck, buttons, quilts = room.public, decks.new(room, patches.all()), Quilt.scatter_buttons(), {}
  public.quilts, public.rounds, public.goal = {}, ROUNDS, #room.players == 1 and SOLO_GOAL or nil
  for seat, p in ipairs(room.players) do
    quilts[p] = Quilt.new(p, buttons)
    p.private.quilt = quilts[p]:view()
    public.quilts[seat] = p.private.quilt
  end
  for round = 1, ROUNDS do
    public.round = round
    play_round(room, quilts, deck:deal(BASKET_SIZE))
  end
  public.basket, public.sewing = nil, nil
  return result(room)
end

return {
  title = "Patches",
  description = "Fit odd patches of cloth into the finest quilt, alone or all at once.",
  players = { min = 1, max = 4 },
  daily = true,
  layout = require("layout"),
  play = play,
}
