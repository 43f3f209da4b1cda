local NAMES = {
  wK = "White king", wQ = "White queen", wR = "White rook", wB = "White bishop", wN = "White knight", wP = "White pawn",
  bK = "Black king", bQ = "Black queen", bR = "Black rook", bB = "Black bishop", bN = "Black knight", bP = "Black pawn",
}

--- A terminal shows the text, and a screen reader says the label.
---@type Piece[]
local pieces = {}
for value, name in pairs(NAMES) do
  local letter = value:sub(1, 1) == "w" and value:sub(2) or value:sub(2):lower()
  table.insert(pieces, { value = value, label = name, text = letter, image = "pieces/" .. value .. ".svg" })
end

---@type Layout
return {
  cover = "cover.svg",
  widgets = {
    {
      type = "seats", arrange = "sides", turn = "public.turn", pieces = { "white", "black" },
      each = {
        { type = "counter", label = "Clock", icon = "clock", path = "public.clocks.$seat", ends_at = "public.ends_at.$seat" },
        { type = "text", style = "muted", when = "public.ahead.$seat", text = "+{public.ahead.$seat}" },
        { type = "row", when = "not result", widgets = { { type = "text", style = "badge", when = "public.draw_offer is $seat", text = "Offers a draw" } } },
      },
      center = {
        {
          type = "grid", label = "Chess board", path = "public.board", style = "checks", pieces = pieces, coordinates = true,
          flip = "$me is 2", last = "public.last", marks = { { path = "public.check", color = "red", label = "check" } },
        },
      },
    },
    { type = "list", style = "ticker", label = "Moves", path = "public.moves" },
  },
}
