---@type Layout
return {
  scene = "wood",
  cover = "cover.svg",
  show = {
    score = {
      mark = "event.marks", seconds = 2.9,
      widgets = { { type = "text", text = "{event.who:name}: {event.what}" }, { type = "text", text = "{event.sum} = {event.points}" } },
    },
  },
  widgets = {
    {
      type = "seats", arrange = "row", turn = "public.turn", quiet = true, pieces = { "red", "blue", "yellow", "purple", "black" },
      each = {
        { type = "counter", label = "Points", icon = "star", path = "public.seats.$seat.points" },
        { type = "text", style = "muted", text = "{public.seats.$seat.markers} {public.seats.$seat.markers|marker|markers}" },
      },
    },
    { type = "board", label = "Countryside", path = { "public.tiles", "public.last", "public.markers" } },
    {
      type = "row", when = "public.drawn",
      widgets = {
        { type = "image", image = "tiles/{public.drawn}.svg", label = "The tile to lay: {public.sides}", size = "medium" },
        { type = "text", when = "public.left", text = "{public.turn:name} lays this tile. {public.left} more to come." },
        { type = "text", when = "not public.left", text = "{public.turn:name} lays the last tile." },
      },
    },
  },
}
