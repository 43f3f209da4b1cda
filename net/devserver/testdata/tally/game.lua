local function worth(number) return number end

return {
  title = "Tally",
  players = { min = 2, max = 4 },
  options = { { key = "goal", label = "Goal", number = { min = 5, max = 500 }, default = 100 } },
  play = function(room)
    local scores = {}
    for seat in ipairs(room.players) do scores[seat] = 0 end
    while true do
      for _, p in ipairs(room.players) do
        room.public.score = table.concat(scores, " to ")
        local number = p:ask({ name = "pick", choices = { 1, 2, 3 } })
        scores[p.seat] = scores[p.seat] + worth(number)
        print(p.name, "has", scores[p.seat], "<b>")
        if scores[p.seat] >= room.options.goal then return { winners = { p } } end
      end
    end
  end,
}
