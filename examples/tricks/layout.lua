local SEAT = "public.seats.$seat"

local sheet = {
  type = "table", label = "Score sheet", path = "public.sheet", mark = "row.total",
  columns = {
    { label = "Deal", text = "{row.label}" },
    { label = "{public.sides.1:name}", text = "{row.points.1}" },
    { label = "{public.sides.2:name}", text = "{row.points.2}" },
  },
}

---@type Layout
return {
  scene = "felt",
  cover = "cover.svg",
  sounds = { card = "card" },
  faces = {
    trumps = { w = 56, h = 40, layers = {
      { text = "{label}", when = "it is c" }, { text = "{label}", when = "it is s" }, { text = "{label}", when = "it is n", size = 22 },
      { text = "{label}", when = "it is d", color = "red" }, { text = "{label}", when = "it is h", color = "red" },
    } },
  },
  controls = { bid = { columns = 7 }, ["bid.trumps"] = { columns = 5, face = "trumps" } },
  areas = {
    tall = { "table", "table", "table", "hand", "sheet" },
    wide = { "table table sheet", "table table sheet", "hand hand sheet" },
  },
  widgets = {
    {
      type = "seats", area = "table", turn = "public.turn", quiet = true,
      each = {
        { type = "text", style = "muted", when = "mine.partner is $seat", text = "Partner" },
        { type = "text", style = "badge", text = "{" .. SEAT .. ".says}" },
      },
      front = {
        { type = "cards", when = "not $seat is $me", label = "Dummy", path = SEAT .. ".open", spread = "fan", size = "small", asks = { "play" } },
        { type = "cards", path = SEAT .. ".played" },
      },
      center = {
        { type = "banner", when = "not public.contract", text = "Bidding", detail = "Deal {public.deal} of {options.deals}" },
        {
          type = "banner", when = "public.contract", text = "{public.contract.trumps}",
          detail = "{public.contract.by:name} has {public.contract.taken} of {public.contract.tricks}, lost {public.contract.lost}",
        },
      },
    },
    { type = "cards", area = "hand", label = "Your hand", path = "private.hand", spread = "fan", asks = { "play" } },
    { type = "column", area = "sheet", when = "not result", fold = "Score sheet", widgets = { sheet } },
  },
}
