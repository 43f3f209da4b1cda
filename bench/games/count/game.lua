-- The first seat counts, and may take a number back. It costs next to nothing, so that the server is what is measured.
return {
  title = "Count", players = 2,
  options = { { key = "moves", number = { min = 1, max = 100000 }, default = 4 } },
  ---@param room Room
  play = function(room)
    for count = 1, room.options.moves do
      room.public.count = count
      room.players[1]:ask({ name = "step", choices = { 1 }, undo = true, timeout = 3600 })
    end
    return { winners = { room.players[1] } }
  end,
}
