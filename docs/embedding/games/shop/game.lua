return {
  title = "Shop",
  players = 1,

  ---@param room Room
  play = function(room)
    local buyer = room.players[1]
    local item = buyer:ask({ name = "item", prompt = "What will it be?", choices = { "sword", "lantern" } })
    room.public.price = assert(room:call("price", { item = item }))
    room:log("Waiting for the payment.")
    local paid = room:wait("paid", 600)
    return { winners = paid and { buyer } or {}, item = item }
  end,
}
