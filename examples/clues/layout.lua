---@type Face
local WORD = {
  w = 100, h = 70, color = "{it.color}", label = "{it.word}, {it.kind}",
  layers = {
    { text = "{it.word}", when = "not it.picture", x = 3, y = 4, w = 94, h = 62, size = 17 },
    { image = "{it.picture}", y = 6, h = 36 },
    { text = "{it.word}", when = "it.picture", x = 3, y = 43, w = 94, h = 24, size = 13 },
  },
}

local colors = {}
for seat = 1, 10 do colors[seat] = "{public.seats.$seat.team}" end

local banner = { type = "banner", area = "clue", text = "{public.headline}", detail = "{public.detail}" }
local teams = {
  type = "table", area = "teams", path = "public.teams", mark = "row.playing",
  columns = { { text = "{row.name}", color = "{row.id}" }, { label = "To find", text = "{row.left}" }, { label = "Last clue", text = "{row.clue}" } },
}

---@type Layout
return {
  cover = "cover.svg",
  scene = "arcane",
  faces = { word = WORD },
  areas = {
    tall = { "clue", "words", "words", "words", "teams" },
    wide = { "words words words clue", "words words words teams", "words words words teams" },
  },
  widgets = {
    banner,
    { type = "cards", area = "words", label = "Words", when = "not mine.key", path = "public.cards", columns = 5, face = "word", asks = { "guess" } },
    { type = "cards", area = "words", label = "The key", path = "mine.key", columns = 5, face = "word" },
    teams,
    { type = "text", area = "teams", style = "muted", when = "mine.title", text = "{mine.title}" },
    {
      type = "column", area = "teams", fold = "Players",
      widgets = {
        {
          type = "seats", arrange = "row", turn = "public.turn", pieces = colors,
          each = { { type = "text", style = "muted", text = "{public.seats.$seat.title}" } },
        },
      },
    },
  },
  display_areas = { "words words clue", "words words teams", "words words teams" },
  display = {
    banner,
    { type = "cards", area = "words", label = "Words", path = "public.cards", columns = 5, face = "word", size = "large" },
    teams,
    { type = "seats", area = "teams", arrange = "row", turn = "public.turn", pieces = colors },
  },
}
