local SEAT = "public.seats.$seat"

---@type CardFace
local FACE = {
  title = "{card.name}", text = "{card.text}", corner = "{card.cost}", count = "{card.charges}", kind = "{card.sort}",
  image = "cards/{card.picture}.svg",
}

---@param seat integer
---@return Widget
local function discards(seat)
  local shown = "public.seats." .. seat
  return {
    type = "row", when = shown .. ".discards",
    widgets = {
      { type = "text", style = "muted", text = "{" .. shown .. ".seat:name}" },
      { type = "cards", label = "Discards", size = "small", path = shown .. ".discards", face = FACE },
    },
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
          widgets = { { type = "text", text = "{event.words}" }, { type = "cards", size = "large", path = "event.card", face = FACE } },
        },
      },
    },
    damage = { seat = "event.who", widgets = { { type = "text", style = "title", text = "−{event.amount}" } } },
  },
  widgets = {
    {
      type = "seats", arrange = "sides", turn = "public.turn",
      each = {
        { type = "counter", label = "Life", icon = "heart", path = SEAT .. ".life" },
        { type = "counter", label = "Mana", icon = "gem", path = SEAT .. ".mana" },
        { type = "counter", label = "Deck", icon = "cards", path = SEAT .. ".deck" },
        { type = "counter", label = "Clock", icon = "clock", path = "public.clocks.$seat", ends_at = SEAT .. ".flag_falls_at" },
        { type = "list", style = "badges", path = SEAT .. ".badges" },
      },
      front = {
        { type = "cards", when = "not $seat is $me", label = "Hand", size = "small", backs = SEAT .. ".hand", asks = { "pilfer" } },
        { type = "cards", when = "not $seat is $me", label = "Relics", path = SEAT .. ".relics", face = FACE, asks = { "play.cast.relic" } },
        { type = "cards", when = "$seat is $me", label = "Your relics", path = SEAT .. ".relics", face = FACE },
      },
      center = {
        { type = "banner", text = "{public.phase}", ends_at = "public.ends_at" },
        { type = "cards", label = "Being cast", size = "large", path = "public.stack", face = FACE },
        { type = "cards", when = "not public.stack", label = "Last cast", path = "public.played", face = FACE },
        { type = "column", when = "public.any_discards", fold = "Discards", widgets = { discards(1), discards(2) } },
      },
    },
    { type = "cards", label = "Your hand", size = "large", path = "private.hand", face = FACE, asks = { "mulligan", "play", "respond" } },
  },
}
