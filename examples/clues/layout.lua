local face = { title = "{card.word}", kind = "{card.kind}", color = "{card.color}", image = "{card.picture}" }

local colors = {}
for seat = 1, 10 do colors[seat] = "{public.seats.$seat.team}" end

---@type Layout
return {
  cover = "cover.svg",
  scene = "arcane",
  widgets = {
    { type = "banner", text = "{public.headline}", detail = "{public.detail}" },
    { type = "cards", label = "Words", when = "not mine.key", path = "public.cards", columns = 5, face = face, asks = { "guess" } },
    { type = "cards", label = "The key", path = "mine.key", columns = 5, face = face },
    {
      type = "table", path = "public.teams", mark = "row.playing",
      columns = { { text = "{row.name}", color = "{row.id}" }, { label = "To find", text = "{row.left}" }, { label = "Last clue", text = "{row.clue}" } },
    },
    { type = "text", style = "muted", when = "mine.title", text = "{mine.title}" },
    {
      type = "column", fold = "Players",
      widgets = {
        {
          type = "seats", arrange = "row", turn = "public.turn", pieces = colors,
          each = { { type = "text", style = "muted", text = "{public.seats.$seat.title}" } },
        },
      },
    },
  },
}
