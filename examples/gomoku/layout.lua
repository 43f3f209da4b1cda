---@type Layout
return {
  scene = "wood",
  cover = "cover.svg",
  widgets = {
    { type = "seats", arrange = "row", turn = "public.turn", pieces = { "black", "white" } },
    {
      type = "grid", path = "public.board", style = "lines", last = "public.last",
      pieces = { { value = 1, label = "Black", color = "black" }, { value = 2, label = "White", color = "white" } },
    },
  },
}
