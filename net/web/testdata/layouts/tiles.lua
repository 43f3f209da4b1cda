-- Four seats with hidden tiles, sets and discards, all of them pictures.
local function tiles(count, from)
  local list = {}
  for n = 1, count do list[n] = from + n end
  return list
end

return {
  players = 4,
  layout = {
    faces = {
      tile = { w = 60, h = 80, label = "Tile {it}", layers = { { image = "dot.svg" } } },
      set = { w = 180, h = 80, shape = "none", label = "Set", layers = { { face = "tile", each = 3 } } },
    },
    widgets = {
      { type = "seats", center = { { type = "text", text = "East" } }, front = {
        { type = "cards", backs = "public.hidden", size = "small", spread = "fan" },
        { type = "cards", path = "public.sets", face = "set", size = "small" },
        { type = "cards", label = "Discards", path = "public.discards", face = "tile", size = "small", columns = 6 },
      } },
      { type = "row", widgets = {
        { type = "cards", label = "Hand", path = "public.hand", face = "tile", spread = "row", asks = { "discard" } },
        { type = "cards", label = "Drawn", path = "public.drawn", face = "tile", asks = { "discard" } },
      } },
    },
  },
  play = function(room)
    local public = room.public
    public.hidden, public.sets, public.discards, public.hand, public.drawn = 7, { 1, 2 }, tiles(18, 0), tiles(13, 20), { 40 }
    room.players[1]:ask({ name = "discard", choices = public.hand, timeout = false })
  end,
}
