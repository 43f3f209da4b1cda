local SEAT = "public.seats.$seat"

---@type Face
local GOOD = {
  w = 100, h = 100, color = "tan", label = "{it.name} ×{it.count}",
  layers = {
    { image = "goods/{it.id}.svg", x = 4, y = 6, w = 52, h = 54 },
    { text = "{it.count}", x = 54, y = 6, w = 43, h = 54, size = 40 },
    { text = "{it.name}", x = 3, y = 62, w = 94, h = 34, size = 22 },
  },
}

---@type Layout
return {
  scene = "wood",
  cover = "cover.svg",
  faces = { good = GOOD },
  areas = {
    tall = { "seats", "island", "island", "island", "island", "goods" },
    wide = { "island island island seats seats", "island island island goods goods" },
  },
  widgets = {
    {
      type = "seats", area = "seats", arrange = "row", turn = "public.turn", pieces = { "red", "blue", "white", "purple" },
      each = {
        { type = "counter", label = "Points", icon = "star", path = SEAT .. ".points" },
        { type = "counter", label = "Goods", icon = "cards", path = SEAT .. ".goods" },
        { type = "text", style = "badge", when = "public.longest is $seat", text = "Longest road" },
      },
    },
    { type = "board", area = "island", label = "The island", color = "#2b6fa3", path = { "public.island", "public.roads", "public.towns", "public.raider" } },
    {
      type = "row", area = "goods",
      widgets = {
        { type = "text", style = "muted", text = "First to {options.points} points" },
        { type = "text", style = "muted", text = "{private.rates}" },
      },
    },
    {
      type = "row", area = "goods",
      widgets = {
        { type = "dice", path = "public.dice", roll = "public.rolls", size = "small" },
        { type = "cards", label = "Your goods", path = "private.hand", size = "small", face = "good" },
        {
          type = "column", fold = "Prices",
          widgets = { { type = "table", path = "public.prices", columns = { { text = "{row.piece}" }, { text = "{row.price}" } } } },
        },
      },
    },
  },
}
