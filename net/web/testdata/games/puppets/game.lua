-- One person plays two seats, talks in a channel of their own, and then the rules fail.
return {
  players = 2,
  play = function(room)
    local master, puppet = room.players[1], room.players[2]
    master.private.secret, puppet.private.secret = "strings", "wood"
    master:control(puppet)
    room:channel("backstage", { write = { master } })
    room:ask_all(room.players, function(p)
      return { name = "bow", prompt = "Bow, seat " .. p.seat, choices = { "low", "high" } }
    end, { on_answer = function(p, how) room:log(p.name .. " bows " .. how) end })
    room:call("nobody") -- which the server cannot go back past
    error("the curtain falls")
  end,
}
