local duel = require("duel")
local events = require("moonhall.events")

--- A response is cast inside the cast that it answers, so it can be answered in turn.
---@type Pack
return {
  title = "Responses",
  {
    name = "Counterspell", kind = "response", cost = 2, copies = 3, text = "Answer a card: it does nothing.",
    effect = function(_, cast)
      cast.answers:cancel()
      duel.room:log("{who}'s {card} fizzles.", { who = cast.answers.player, card = cast.answers.card.name })
    end,
  },
  {
    name = "Time Stop", kind = "response", cost = 3, copies = 1, text = "Answer a card: the turn ends now, and all that was under way is lost.",
    effect = function()
      duel.room:log("Time stops, and the turn is over.")
      events.find("turn"):interrupt()
    end,
  },
}
