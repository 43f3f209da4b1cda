local SEAT = "public.seats.$seat"

---@param kind string
---@param color string
---@return FaceLayer
local function sky(kind, color) return { shape = "square", when = "it.kind is " .. kind, color = color, h = 66, small = { h = 96 } } end

---@type Face
local CARD = {
  w = 100, h = 140, color = "#fbf6e9", edge = "#c9a85c",
  layers = {
    sky("spell", "#14508f"), sky("relic", "#64357f"), sky("response", "#8f2247"),
    { image = "cards/{it.picture}.svg", x = 20, y = 8, w = 60, h = 52, small = { x = 14, y = 20, w = 72, h = 70 } },
    { text = "{it.name}", x = 4, y = 67, w = 92, h = 17, size = 13, small = { y = 97, h = 40 } },
    { text = "{it.cost}", fill = "#1f7fd6", color = "white", edge = "white", x = 4, y = 4, w = 22, h = 22, size = 15, small = { w = 30, h = 30 } },
    { text = "×{it.charges}", fill = "black", x = 64, y = 46, w = 32, h = 17, size = 13, small = { x = 50, y = 66, w = 46, h = 28 } },
    { text = "{it.text}", x = 5, y = 83, w = 90, h = 54, size = 10, detail = true },
  },
}

---@param seat integer
---@return Widget
local function discards(seat)
  local shown = "public.seats." .. seat
  return {
    type = "column", when = shown .. ".discards", label = "{" .. shown .. ".seat:name}",
    widgets = { { type = "cards", label = "Discards", size = "small", spread = "pile", path = shown .. ".discards", face = "card" } },
  }
end

---@type Layout
return {
  scene = "arcane",
  cover = "cover.svg",
  sounds = { cast = "magic", damage = "hit" },
  show = {
    unopposed = {
      seconds = 2.5,
      widgets = {
        {
          type = "column", when = "not event.by is $me",
          widgets = { { type = "text", text = "{event.words}" }, { type = "cards", size = "large", path = "event.card", face = "card" } },
        },
      },
    },
    damage = { seat = "event.who", widgets = { { type = "text", style = "title", text = "−{event.amount}" } } },
  },
  faces = { card = CARD },
  areas = {
    tall = { "wizards", "wizards", "cast", "hand", "hand" },
    wide = { "wizards wizards wizards", "hand hand cast" },
  },
  widgets = {
    {
      type = "seats", area = "wizards", arrange = "sides", turn = "public.turn",
      each = {
        { type = "counter", label = "Life", icon = "heart", path = SEAT .. ".life" },
        { type = "counter", label = "Mana", icon = "gem", path = SEAT .. ".mana" },
        { type = "counter", label = "Deck", icon = "cards", path = SEAT .. ".deck" },
        { type = "counter", label = "Clock", icon = "clock", path = "public.clocks.$seat", ends_at = SEAT .. ".flag_falls_at" },
        { type = "list", style = "badges", path = SEAT .. ".badges" },
      },
      front = {
        { type = "cards", when = "not $seat is $me", label = "Hand", size = "small", backs = SEAT .. ".hand", asks = { "pilfer" } },
        {
          type = "cards", when = "not $seat is $me", label = "Relics", size = "small", spread = "row", path = SEAT .. ".relics", face = "card",
          asks = { "play.cast.relic" },
        },
        { type = "cards", when = "$seat is $me", label = "Your relics", size = "small", spread = "row", path = SEAT .. ".relics", face = "card" },
      },
    },
    {
      type = "row", area = "cast",
      widgets = {
        { type = "banner", when = "not mine.chance", text = "{public.phase}", ends_at = "public.ends_at" },
        { type = "banner", when = "mine.chance", text = "{mine.chance}", ends_at = "public.ends_at" },
        { type = "cards", label = "Being cast", size = "large", spread = "row", path = "public.stack", face = "card" },
        { type = "cards", when = "not public.stack", label = "Last cast", size = "small", path = "public.played", face = "card" },
        { type = "row", when = "public.any_discards", fold = "Discards", widgets = { discards(1), discards(2) } },
      },
    },
    {
      type = "cards", area = "hand", label = "Your hand", path = "private.hand", face = "card",
      asks = { "mulligan", "play", "respond" },
    },
  },
}
