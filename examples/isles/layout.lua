local SEAT = "public.seats.$seat"

---@type Layout
return {
  scene = "wood",
  cover = "cover.svg",
  widgets = {
    {
      type = "seats", arrange = "row", turn = "public.turn", pieces = { "red", "blue", "white", "purple" },
      each = {
        { type = "counter", label = "Points", icon = "star", path = SEAT .. ".points" },
        { type = "counter", label = "Goods", icon = "cards", path = SEAT .. ".goods" },
        { type = "text", style = "badge", when = "public.longest is $seat", text = "Longest road" },
      },
    },
    { type = "board", label = "The island", color = "#2b6fa3", path = { "public.island", "public.roads", "public.towns", "public.raider" } },
    {
      type = "row",
      widgets = {
        { type = "dice", path = "public.dice", roll = "public.rolls", size = "small" },
        {
          type = "cards", label = "Your goods", path = "private.hand", size = "small", columns = 5,
          face = { title = "{card.name}", count = "{card.count}", color = "tan", image = "goods/{card.id}.svg" },
        },
        {
          type = "column", fold = "Prices",
          widgets = { { type = "table", path = "public.prices", columns = { { text = "{row.piece}" }, { text = "{row.price}" } } } },
        },
      },
    },
  },
}
