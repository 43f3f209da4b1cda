local SEAT = "public.seats.$seat"

--- What only a player knows is in `mine`, so a display shows none of it.
---@type Widget
local village = {
  type = "seats", quiet = true, answered = { "vote", "elect" }, out = "not " .. SEAT .. ".alive",
  each = {
    { type = "text", style = "badge", text = "{" .. SEAT .. ".role}" },
    { type = "text", style = "badge", when = "mine.pack is $seat", text = "Pack" },
    { type = "text", style = "badge", when = "mine.lover is $seat", text = "Lover" },
    { type = "text", style = "badge", when = "mine.wolves is $seat", text = "Wolf" },
    { type = "text", style = "badge", when = "mine.cleared is $seat", text = "No wolf" },
    { type = "list", style = "badges", path = SEAT .. ".badges" },
    { type = "text", text = "{" .. SEAT .. ".claim}" },
    { type = "text", style = "muted", when = "not " .. SEAT .. ".claim", text = "{" .. SEAT .. ".status}" },
  },
  center = {
    { type = "banner", text = "{public.phase}", ends_at = "public.ends_at" },
    { type = "list", style = "badges", path = "public.roles" },
  },
}

---@type Layout
return {
  scene = "{public.time}",
  cover = "cover.svg",
  sounds = { nightfall = "gong", news = "bell", died = "hit" },
  show = {
    news = { seconds = 3, widgets = { { type = "text", style = "title", text = "{event.words}" } } },
    speech = { seconds = 5, widgets = { { type = "text", style = "title", text = "{event.who:name}" }, { type = "text", text = "“{event.words}”" } } },
    died = {
      seconds = 4,
      widgets = { { type = "text", style = "title", text = "{mine.fate}" }, { type = "text", when = "not result", text = "You still win if your side does." } },
    },
  },
  display = { village },
  widgets = {
    village,
    {
      type = "row", panel = true,
      widgets = {
        { type = "image", image = "roles/{private.picture}.svg" },
        {
          type = "column",
          widgets = {
            { type = "text", style = "title", text = "Your role: {private.role}" },
            { type = "text", style = "muted", when = "not private.fate", text = "{private.about}" },
            { type = "text", when = "not result", text = "{private.fate} You still win if your side does." },
            { type = "text", when = "result", text = "{private.fate}" },
          },
        },
        { type = "column", when = "private.notes", fold = "Notes", widgets = { { type = "list", path = "private.notes" } } },
      },
    },
  },
}
