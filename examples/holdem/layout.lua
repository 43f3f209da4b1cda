local SEAT = "public.seats.$seat"

---@type Layout
return {
  scene = "felt",
  cover = "cover.svg",
  widgets = {
    {
      type = "seats", turn = "public.turn", out = SEAT .. ".out",
      each = {
        { type = "counter", label = "Chips", icon = "chips", path = SEAT .. ".chips" },
        { type = "list", style = "badges", path = SEAT .. ".badges" },
        { type = "text", style = "muted", text = "{" .. SEAT .. ".status}" },
      },
      front = {
        { type = "cards", when = "$seat is $me", label = "Your cards", path = "private.cards" },
        { type = "cards", when = "not $seat is $me", size = "small", path = SEAT .. ".cards", backs = SEAT .. ".face_down" },
        { type = "counter", when = SEAT .. ".bet", label = "Bet", icon = "chips", path = SEAT .. ".bet" },
      },
      center = {
        { type = "banner", text = "{public.phase}", detail = "Hand {public.hand} of {public.hands}" },
        { type = "cards", label = "Board", path = "public.board", slots = 5 },
        { type = "counter", label = "Pot", path = "public.pot" },
      },
    },
  },
}
