local SEAT = "public.seats.$seat"

---@type Layout
return {
  scene = "felt",
  cover = "cover.svg",
  sounds = { deal = "card", chips = "chips" },
  widgets = {
    {
      type = "seats", quiet = true, when = "not public.placings", turn = "public.turn", out = SEAT .. ".out",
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
        {
          type = "row", when = "not public.shown.2",
          widgets = {
            { type = "banner", when = "not public.board", text = "{public.phase}", detail = "Hand {public.hand} of {public.hands}" },
            { type = "banner", when = "public.board", text = "{public.phase}" },
            { type = "counter", when = "public.pot", label = "Pot", path = "public.pot" },
          },
        },
        { type = "cards", label = "Board", path = "public.board", slots = 5 },
        { type = "text", style = "muted", when = "not public.shown", text = "You have: {mine.holding}" },
        { type = "text", style = "muted", when = "not public.shown.2", text = "Best five of {public.shown.1.who:name}" },
        { type = "cards", when = "not public.shown.2", label = "Best five", size = "small", path = "public.shown.1.cards" },
        -- Two hands are given in words, as a phone on its side has no room for their cards.
        { type = "text", when = "public.shown.2", text = "{public.shown.1.who:name}: {public.shown.1.five}" },
        { type = "text", text = "{public.shown.2.who:name}: {public.shown.2.five}" },
      },
    },
    {
      type = "table", when = "public.placings", label = "Placings", path = "public.placings", mark = "row.who is $me",
      columns = {
        { label = "Place", text = "{row.place}" }, { label = "Player", text = "{row.who:name}" }, { label = "Chips", text = "{row.chips}" },
      },
    },
  },
}
