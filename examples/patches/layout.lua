local SHOWN = "public.quilts.$seat"

local function seam(side, turn) return { image = "seam.svg", when = "it." .. side, turn = turn } end

local function score(key, label) return { type = "counter", label = label, icon = key, path = "private.quilt.points." .. key } end

---@type Layout
return {
  scene = "#2f3b52",
  cover = "cover.svg",
  sounds = { sew = "card" },
  icons = { squares = "fabrics/rose.svg", lines = "lines.svg", buttons = "fabrics/button-sewn.svg", area = "area.svg" },
  faces = {
    square = { shape = "none", color = "{it.color}", label = "{it.name}", layers = {
      { image = "fabrics/{it.picture}.svg" }, seam("top", 0), seam("right", 90), seam("bottom", 180), seam("left", 270),
    } },
    patch = { w = 100, h = 100, color = "#f7efdd", label = "{it.fabric.name} {it.shape}", layers = {
      { face = "square", each = "it.squares", x = "36 + 28 * {it.x}", y = "36 + 28 * {it.y}", w = 28, h = 28 },
    } },
    small_row = { w = 70, h = 10, shape = "none", layers = { { face = "small_square", each = "it" } } },
    small_square = { shape = "none", layers = { { image = "fabrics/{it.picture}.svg" } } },
    small_quilt = { color = "#f7efdd", label = "Quilt of {it.owner:name}", layers = {
      { face = "small_row", each = "it.rows", columns = 1, x = 4, y = 4, w = 92, h = 92 },
    } },
    named_quilt = { w = 100, h = 116, color = "#f7efdd", layers = {
      { face = "small_quilt", h = 100 }, { text = "{it.owner:name}", x = 4, y = 99, w = 92, h = 14 },
    } },
  },
  areas = {
    tall = {
      "seats seats seats seats seats", "quilt quilt quilt quilt quilt", "quilt quilt quilt quilt quilt",
      "quilt quilt quilt quilt quilt", "quilt quilt quilt quilt quilt", "basket basket basket score score",
    },
    wide = { "quilt quilt quilt seats seats", "quilt quilt quilt basket basket", "quilt quilt quilt score score" },
  },
  widgets = {
    {
      type = "seats", area = "seats", arrange = "row", turn = "public.sewing", quiet = true,
      each = {
        { type = "counter", label = "Points", icon = "star", path = SHOWN .. ".total" },
        { type = "text", style = "muted", text = "Goal: {public.goal}" },
        { type = "cards", path = SHOWN, face = "small_quilt", size = "small" },
      },
    },
    { type = "grid", area = "quilt", label = "Your quilt", path = "private.quilt.rows", face = "square", asks = { "sew" } },
    { type = "cards", area = "quilt", when = "not private.quilt", path = "public.quilts", face = "named_quilt", columns = 2 }, -- for watchers
    { type = "cards", area = "basket", label = "Basket", path = "public.basket", face = "patch", spread = "row", asks = { "sew" } },
    {
      type = "column", area = "score",
      widgets = {
        { type = "text", style = "badge", text = "Round {public.round} of {public.rounds}" },
        { type = "row", widgets = { score("squares", "Squares"), score("lines", "Full lines") } },
        { type = "row", widgets = { score("buttons", "Buttons"), score("area", "Largest area") } },
      },
    },
  },
}
