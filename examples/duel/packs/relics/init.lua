local duel = require("duel")
local text = require("moonhall").text

--- Whether damage comes from a spell, and not from a relic or an empty deck.
---@type fun(damage: Damage): boolean
local function from_spell(damage) return damage.card ~= nil and damage.card.kind == "spell" end

--- A relic stays in play, where it is a trigger that its player owns.
---@type Pack
return {
  title = "Relics",
  {
    name = "Ward", kind = "relic", cost = 1, charges = 3, text = "Prevents the next 3 damage to you.",
    trigger = function(p, relic)
      return {
        before = "damage",
        when = function(damage) return damage.target == p end,
        run = function(damage)
          local prevented = math.min(damage.amount, relic.charges)
          damage.amount, relic.charges = damage.amount - prevented, relic.charges - prevented
          duel.room:log("{who}'s Ward prevents {n} damage from {source}.", {
            who = p, n = prevented, source = damage.card and damage.card.name or text("an empty deck"),
          })
          if relic.charges == 0 then duel.destroy(p, relic) end
          if damage.amount == 0 then damage:cancel() end
        end,
      }
    end,
  },
  {
    name = "Mirror", kind = "relic", cost = 3, copies = 1, text = "The next spell to damage you strikes your rival instead.",
    trigger = function(p, relic)
      return {
        before = "damage",
        when = function(damage) return damage.target == p and from_spell(damage) end,
        run = function(damage)
          damage.target = p.foe
          duel.room:log("{who}'s Mirror throws {card} back.", { who = p, card = damage.card.name })
          duel.destroy(p, relic)
        end,
      }
    end,
  },
  {
    name = "Lens", kind = "relic", cost = 3, copies = 1, text = "Your spells deal 1 more damage.",
    trigger = function(p)
      return {
        before = "damage", priority = 2, -- ahead of all that prevents or turns it
        when = function(damage) return damage.source == p and from_spell(damage) end,
        run = function(damage)
          damage.amount = damage.amount + 1
          duel.room:log("{who}'s Lens adds 1 damage.", { who = p })
        end,
      }
    end,
  },
  {
    name = "Thorns", kind = "relic", cost = 2, copies = 1, text = "After your rival's spell damages you, deal 1 damage.",
    trigger = function(p, relic)
      return {
        after = "damage",
        when = function(damage) return damage.target == p and damage.source == p.foe and from_spell(damage) end,
        run = function() duel.strike(p, relic, 1) end,
      }
    end,
  },
  {
    name = "Imp", kind = "relic", cost = 3, text = "At the end of your turn, deal 1 damage.",
    trigger = function(p, relic)
      return {
        after = "turn",
        when = function(turn) return turn.player == p end,
        run = function() duel.strike(p, relic, 1) end,
      }
    end,
  },
}
