local bot = require("bot")
local casting = require("casting")
local duel = require("duel")
local events = require("moonhall.events")
local text = require("moonhall").text

--- A turn: new mana, a new card, and as many casts as the player likes.
local turn = {}

local MOST_MANA = 8

---@class Turn: Event
---@field player Duelist
---@field number integer

--- The player is asked even with nothing to cast, or speed would give their hand away.
---@type fun(p: Duelist): Card?, Card?
local function choose_card(p)
  local choices, thinker = casting.affordable(p, false), p.controller or p
  thinker.shown.flag_falls_at = duel.room:now() + duel.clock.left[thinker]
  local prompt = p.shown.mana == 0 and "You have no mana left."
    or #choices == 0 and "You have {n} mana, and nothing to cast with it now."
    or "You have {n} mana. What you keep can pay for a response."
  local move = duel.clock:ask(p, {
    name = "play", prompt = text(prompt, { n = p.shown.mana }),
    one_of = {
      {
        key = "cast", label = "Cast", choices = choices, labels = duel.names(choices),
        next = function(card) return card.target and card.target(p) end,
      },
      { key = "end", label = "End turn" },
    },
    bot = function() return bot.play(p, choices) end,
  }, thinker)
  thinker.shown.flag_falls_at = nil
  if not move then duel.lose(thinker, "{who} loses on time.") end
  local stages = move.value or {}
  return stages[1], stages[2]
end

events.define("turn", {
  ---@param this Turn
  main = function(this)
    local p = this.player
    p.shown.mana = math.min(math.ceil(this.number / 2), MOST_MANA)
    if this.number > 1 then duel.draw(p, 1) end
    repeat
      local card, target = choose_card(p)
      if card then casting.cast(p, card, { target = target }) end
    until not card
  end,
})

---@param p Duelist
---@param number integer
function turn.play(p, number)
  events.current = p
  duel.room.public.turn, duel.room.public.phase = p, text("{who}'s turn", { who = p })
  duel.room:log("Turn {n}: {who}.", { n = number, who = p })
  duel.played = {}
  events.run("turn", { player = p, number = number })
  if #duel.played == 0 then duel.room:log("{who} casts nothing.", { who = p }) end
  duel.room.public.played = duel.played -- so they lie there until the next is cast, or a turn has none
end

return turn
