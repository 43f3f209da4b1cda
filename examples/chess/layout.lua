--- A terminal shows the text, and a screen reader says the label.
---@type Piece[]
local pieces = {}
for letter, name in pairs({ K = "king", Q = "queen", R = "rook", B = "bishop", N = "knight", P = "pawn" }) do
  table.insert(pieces, { value = "w" .. letter, label = "White " .. name, text = letter, image = "pieces/w" .. letter .. ".svg" })
  table.insert(pieces, { value = "b" .. letter, label = "Black " .. name, text = letter:lower(), image = "pieces/b" .. letter .. ".svg" })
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
        { type = "text", style = "badge", when = "public.draw_offer is $seat", text = "Offers a draw" },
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
