-- Cards whose right edge is all text, one of them with long rules.
return {
  players = 2,
  layout = {
    faces = { plan = { w = 60, h = 80, layers = {
      { text = "{it.name}", fill = "tan", h = 16 },
      { text = "3", fill = "tan", x = 36, y = 16, h = 64 },
      { text = "{it.rules}", y = 20, w = 34, detail = true },
    } } },
    widgets = {
      { type = "cards", label = "Short", path = "public.short", face = "plan", size = "large", asks = { "build" } },
      { type = "cards", label = "Mixed", path = "public.mixed", face = "plan", size = "large", asks = { "build" } },
    },
  },
  play = function(room)
    local hut, well = { name = "Hut", rules = "Rest" }, { name = "Well", rules = "Sip" }
    local hall = { name = "Hall", rules = ("Take one more turn. "):rep(8) }
    room.public.short, room.public.mixed = { hut }, { well, hall }
    room.players[1]:ask({ name = "build", choices = { hut, well, hall }, timeout = false })
  end,
}
