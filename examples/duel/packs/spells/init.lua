local duel = require("duel")
local events = require("moonhall.events")
local text = require("moonhall").text

--- The damage that a player's foe has taken this turn.
---@type fun(p: Duelist): integer
local function damage_this_turn(p)
  local total = 0
  for _, damage in ipairs(events.past("damage", events.find("turn"))) do
    if damage.target == p.foe then total = total + damage.amount end
  end
  return total
end

---@type fun(p: Duelist, cast: Cast)
local function strike(p, cast) duel.strike(p, cast.card, cast.card.damage(p)) end

--- Hands a turn that is beginning to another player, until it ends in any way.
---@type fun(p: Duelist, turn: Turn)
local function take_over(p, turn)
  local victim = turn.player
  p:control(victim)
  victim.controller, victim.shown.badges = p, { text("Controlled") }
  duel.room:log("{who} takes over the mind of {victim}.", { who = p, victim = victim })
  local backfire = events.on({
    before = "damage", priority = 1,
    when = function(damage) return damage.source == victim end,
    run = function(damage) damage.target = victim end,
  })
  events.on({
    cleanup = "turn", once = true,
    run = function()
      events.off(backfire)
      victim:control(victim)
      victim.controller, victim.shown.badges = nil, {}
    end,
  })
end

---@type Pack
return {
  title = "Spells",
  { name = "Spark", kind = "spell", cost = 1, copies = 4, text = "Deal 2 damage.", damage = function() return 2 end, effect = strike },
  { name = "Fireball", kind = "spell", cost = 4, copies = 3, text = "Deal 6 damage.", damage = function() return 6 end, effect = strike },
  {
    name = "Echo", kind = "spell", cost = 2, text = "Deal as much damage as your rival has taken this turn.",
    damage = damage_this_turn, effect = strike, useful = function(p) return damage_this_turn(p) > 0 end,
  },
  {
    name = "Drain", kind = "spell", cost = 3, text = "Deal 3 damage, and heal as much as gets through.",
    damage = function() return 3 end,
    effect = function(p, cast) duel.heal(p, duel.strike(p, cast.card, 3)) end,
  },
  {
    name = "Mend", kind = "spell", cost = 2, text = "Heal 5.",
    effect = function(p) duel.heal(p, 5) end,
    useful = function(p) return p.shown.life + 4 <= duel.room.options.life end,
  },
  {
    name = "Insight", kind = "spell", cost = 2, text = "Draw 2 cards.",
    effect = function(p)
      duel.room:log("{who} draws 2 cards.", { who = p })
      duel.draw(p, 2)
    end,
    useful = function(p) return p.shown.deck > 2 end,
  },
  {
    name = "Shatter", kind = "spell", cost = 1, text = "Break one of your rival's relics.",
    target = function(p)
      local relics = p.foe.shown.relics
      return { key = "relic", prompt = "Break which relic?", choices = relics, labels = duel.names(relics) }
    end,
    effect = function(p, cast) duel.destroy(p.foe, cast.target --[[@as Relic]]) end,
    useful = function(p) return #p.foe.shown.relics > 0 end,
  },
  {
    name = "Pilfer", kind = "spell", cost = 3, copies = 1, text = "Take a card, unseen, from your rival's hand.",
    effect = function(p)
      if p.foe.shown.hand == 0 then return end
      local card = p:ask({
        name = "pilfer", prompt = "Take which card?", timeout = 20, choices = p.foe.private.hand, hidden = true,
      })
      duel.take_from_hand(p.foe, card)
      duel.add_to_hand(p, card)
      for _, party in ipairs(duel.players) do party:log("{who} steals {card}.", { who = p, card = card.name }) end
    end,
    useful = function(p) return p.foe.shown.hand > 0 end,
  },
  {
    name = "Mind Control", kind = "spell", cost = 5, copies = 1,
    text = "You play your rival's next turn. The damage they deal in it strikes them.",
    effect = function(p)
      events.on({
        before = "turn", once = true, priority = 1,
        when = function(turn) return turn.player == p.foe end,
        run = function(turn) take_over(p, turn) end,
      })
    end,
  },
}
