local SCORE = "public.scores.$seat"

local faces = {
  prompt = { w = 100, h = 26, color = "yellow", layers = { { text = "{it}", x = 4, y = 2, w = 92, h = 22, size = 10 } } },
  title = { w = 100, h = 26, color = "white", layers = { { text = "{it}", x = 3, y = 1, w = 94, h = 24, size = 9.5 } } },
  verdict = {
    w = 100, h = 48, color = "{it.color}",
    layers = {
      { text = "“{it.title}”", x = 4, y = 3, w = 92, h = 19, size = 8.5 },
      { text = "{it.picked}", x = 4, y = 22, w = 92, h = 11, size = 4.5, bold = false },
      { text = "{it.verdict}", x = 4, y = 33, w = 92, h = 13, size = 7 },
    },
  },
  framed = {
    w = 100, h = 124, color = "white", label = "{it.title}, by {it.artist:name}",
    layers = {
      { sketch = "it.strokes", x = 9, y = 13, w = 82, h = 82, small = { x = 0, y = 12, w = 100, h = 100 } },
      { text = "{it.artist:name}", x = 2, y = 0, w = 96, h = 15, size = 12, detail = true },
      { text = "{it.title}", x = 1, y = 93, w = 98, h = 31, size = 12, detail = true },
    },
  },
}

--- A copy of a widget, with more keys.
---@type fun(widget: Widget, keys: table): Widget
local function with(widget, keys)
  for key, value in pairs(widget) do keys[key] = value end
  return keys
end

local banner = { type = "banner", text = "{public.headline}", detail = "{public.detail}", ends_at = "public.ends_at" }
-- The detail is for those who write, and not for the artist.
local idle_banner = { type = "banner", when = "public.phase is title", text = "{public.headline}", detail = "{mine.note}", ends_at = "public.ends_at" }
local drawing = { type = "sketch", when = "public.drawing", path = "public.drawing", label = "The drawing" }
local titles = { type = "cards", label = "Titles", when = "public.titles", path = "public.titles", face = "title", columns = 2, size = "large" }
local choices = { type = "cards", label = "Your choices", when = "mine.titles", path = "mine.titles", face = "title", columns = 2, size = "large", asks = { "vote" } }
local verdict = { type = "cards", label = "The title that is revealed", when = "public.shown", path = "public.shown", face = "verdict", columns = 1, size = "large" }
local gallery = { type = "cards", label = "The gallery", when = "public.gallery", path = "public.gallery", face = "framed", size = "large" }
local prompt = { type = "cards", label = "Your prompt", when = "public.phase is draw", path = "mine.prompt", face = "prompt", columns = 1, size = "large" }
local seats = {
  type = "seats", arrange = "row", turn = "public.waiting", quiet = true,
  each = {
    { type = "counter", label = "Points", icon = "star", path = SCORE .. ".points" },
    { type = "text", style = "badge", text = "{" .. SCORE .. ".gain:signed}" },
  },
}

---@type Layout
return {
  cover = "cover.svg",
  scene = "#23306e",
  faces = faces,
  controls = { draw = { button = "Done" }, vote = { hint = "" } },
  sounds = { phase = "bell", answered = "move", lie = "hit", truth = "magic" },

  areas = {
    tall = { "picture", "picture", "picture", "words", "words", "seats" },
    wide = { "picture words", "picture words", "picture seats" },
  },
  widgets = {
    with(prompt, { area = "picture" }),
    with(drawing, { area = "picture" }),
    with(gallery, { area = "picture" }),
    with(choices, { area = "words" }),
    {
      type = "column", area = "words", when = "not public.waiting is $me",
      widgets = { with(banner, { when = "not public.phase is title" }), idle_banner, titles, verdict },
    },
    with(seats, { area = "seats", when = "not public.waiting is $me" }),
  },

  display_areas = { "picture words", "picture words", "picture seats" },
  display = {
    { type = "image", area = "picture", when = "public.phase is draw", image = "easel.svg", size = "large" },
    with(drawing, { area = "picture" }),
    with(gallery, { area = "picture" }),
    with(banner, { area = "words" }),
    with(titles, { area = "words" }),
    with(verdict, { area = "words" }),
    with(seats, { area = "seats" }),
  },

  phone = {
    prompt,
    choices,
    { type = "banner", text = "{mine.note}" },
    { type = "counter", label = "Points", icon = "star", when = "not public.waiting is $me", path = "public.scores.$me.points" },
  },
}
