local cards = require("cards")

return {
  players = { min = 2, max = 3 },
  options = { { key = "stake", number = { min = 1, max = 9 }, default = 1 } },
  play = function(room)
    local deck = room:shuffle(cards.all())
    for _, p in ipairs(room.players) do
      p.private.card = deck[p.seat]
      p:send("dealt", deck[p.seat])
      p:log("You hold " .. deck[p.seat])
    end
    room:log(room.players[1].name .. " deals")
    room.public.stake = room.options.stake
    room:channel("first", { read = { room.players[1] } })
    room:on("wave", { label = "Wave" }, function(p) room:send("waved", p) end)
    room:on("crash", function() return cards.none.at_all end)
    for _, change in ipairs({ "leave", "offline", "online" }) do
      room:on(change, function() room.public.presence = change end)
    end
    room.public.bets = room:ask_all(room.players, {
      name = "bet", number = { min = 1, max = 5 }, optional = true, timeout = 10,
      validate = function(bet) return bet ~= 4, "four is unlucky" end,
    })
    room.public.bell = room:wait("bell", 30)
    room.public.prize, room.public.problem = room:call("prize", { stake = room.options.stake })
    room:delay(2)
    return { winners = { room.players[1] } }
  end,
}
