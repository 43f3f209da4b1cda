-- Pictures at seats in a tall area, and a large card beside small ones.
return {
  players = 5,
  layout = {
    areas = { tall = { "seats", "lot", "lot", "fan" }, wide = { "lot lot seats", "lot lot seats", "lot lot seats", "fan fan seats" } },
    faces = { picture = { w = 60, h = 45, label = "Picture {it}", layers = { { image = "dot.svg" } } } },
    widgets = {
      { type = "seats", area = "seats", arrange = "row", each = {
        { type = "cards", path = "public.three", face = "picture", size = "small", spread = "fan" },
      } },
      { type = "row", area = "lot", widgets = {
        { type = "cards", label = "Lot", path = "public.one", face = "picture", size = "large" },
        { type = "column", widgets = { { type = "cards", label = "Next", path = "public.one", face = "picture", size = "small" } } },
      } },
      { type = "cards", area = "fan", label = "Fan", path = "public.three", face = "picture", spread = "fan" },
    },
  },
  play = function(room)
    room.public.one, room.public.three = { 1 }, { 2, 3, 4 }
    room.players[1]:ask({ name = "bid", choices = { "pass" }, timeout = false })
  end,
}
