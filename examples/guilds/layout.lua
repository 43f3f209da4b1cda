local GUILD = "public.guilds.$seat"

local function plan_face(price)
  return { w = 70, h = 92, color = "#fbf5e6", layers = {
    { text = "{it.name}", x = 2, y = 2, w = 66, h = 14 },
    { image = "art/{it.art}.svg", x = 2, y = 17, w = 66, h = 30, small = { x = 2, y = 17, w = 66, h = 54 } },
    { text = "{it.points}:star:", when = "it.points", fill = "#fff3bf", x = 41, y = 18, w = 27, h = 14 },
    { text = "{it.rules}", x = 3, y = 48, w = 64, h = 26, detail = true },
    { text = "{it.count}:{it.good}:", each = "it.cost", x = 3, y = 75, w = 64, h = 15 },
    price,
  } }
end

local function town(seat)
  local guild = "public.guilds." .. seat
  return {
    type = "row", when = guild .. ".town", label = "{" .. guild .. ".owner:name}",
    widgets = { { type = "cards", path = guild .. ".town", face = "plan", spread = "row", size = "small" } },
  }
end

---@type Layout
return {
  scene = "wood",
  cover = "cover.svg",
  sounds = { build = "hit" },
  icons = { wood = "icons/wood.svg", stone = "icons/stone.svg", cloth = "icons/cloth.svg", coin = "icons/coin.svg" },
  faces = {
    place = { w = 66, h = 58, color = "#f3e7c9", edge = "#8a6b3d", layers = {
      { text = "{it.name}", x = 3, y = 2, w = 60, h = 17 },
      { text = "{it.gives}", x = 3, y = 20, w = 60, h = 18 },
      { face = "spot", each = "it.spots", x = 4, y = 40, w = 58, h = 14 },
    } },
    spot = { shape = "none", layers = {
      { shape = "circle", when = "it is free", color = "#d9c79c", x = 15, y = 15, w = 70, h = 70 },
      { shape = "meeple", when = "not it is free", color = "{it}" },
    } },
    plan = plan_face(),
    for_sale = plan_face({ text = "{it.price}:coin:", fill = "#3b2f1e", x = 2, y = 18, w = 27, h = 14 }),
  },
  areas = {
    tall = { "seats", "places", "market", "own" },
    wide = { "seats market", "places market", "places own", "places own" },
  },
  widgets = {
    {
      type = "seats", area = "seats", arrange = "row", turn = "public.turn", pieces = { "red", "blue", "green", "purple" }, quiet = true,
      each = {
        { type = "text", text = "{" .. GUILD .. ".goods.wood}:wood: {" .. GUILD .. ".goods.stone}:stone: {" .. GUILD .. ".goods.cloth}:cloth:" },
        { type = "text", text = "{" .. GUILD .. ".goods.coin}:coin: {" .. GUILD .. ".workers}:meeple: {" .. GUILD .. ".points}:star:" },
      },
    },
    { type = "text", area = "places", style = "muted", text = "Round {public.round} of {options.rounds} · :flag: {public.first:name}" },
    { type = "cards", area = "places", label = "Places", path = "public.places", face = "place", columns = 4, asks = { "work.gather" } },
    {
      type = "row", area = "market", label = "Market",
      widgets = { { type = "cards", path = "public.market", face = "for_sale", spread = "row", asks = { "work.buy" } } },
    },
    {
      type = "tabs", area = "own",
      widgets = {
        { type = "cards", label = "Your plans", path = "private.hand", face = "plan", spread = "row", asks = { "work.build" } },
        { type = "cards", label = "Your town", when = GUILD, path = GUILD .. ".town", face = "plan", slots = 8 },
        { type = "column", label = "All towns", widgets = { town(1), town(2), town(3), town(4) } },
      },
    },
  },
  show = { build = { seat = "event.by", widgets = { { type = "cards", path = "event.plan", face = "plan" } } } },
}
