-- A table as in a game of worker placement: a small board, a market, a hand and a town.
local function card(name, cost, kind) return { id = name, name = name, cost = cost, kind = kind, text = "Gain " .. cost .. " coins" } end
local function cards(label, path, asks, area)
  return { type = "cards", area = area, label = label, path = path, asks = asks, size = "large",
    face = { title = "{card.name}", corner = "{card.cost}", kind = "{card.kind}", text = "{card.text}" } }
end

local places = {}
for i, name in ipairs({ "Forest", "Quarry", "Field", "Dock", "Bank", "Guild" }) do
  places[i] = { id = name, x = (i - 1) % 3 * 1.6, y = math.floor((i - 1) / 3) * 1.1, w = 1.5, h = 1, color = "tan", text = name }
end

return { title = "Workers", players = 4, layout = {
  scene = "wood",
  areas = {
    tall = { "seats", "map", "market", "mine" },
    wide = { "seats seats seats", "map market market", "map mine mine" },
  },
  widgets = {
    { type = "seats", area = "seats", arrange = "row", each = { { type = "counter", label = "Coins", icon = "chips", path = "public.coins.$seat" } } },
    { type = "text", area = "map", text = "Round {public.round}" },
    { type = "board", area = "map", items = places, asks = { "work" } },
    { type = "row", area = "market", label = "Market", widgets = { cards("Market", "public.market", { "buy" }) } },
    { type = "tabs", area = "mine", widgets = {
      cards("Town", "private.town"),
      cards("Hand", "private.hand", { "build" }),
      { type = "table", label = "Scores", columns = { { label = "Coins", text = "{public.coins.$seat}" } } },
    } },
  },
}, play = function(room)
  local p, public = room.players[1], room.public
  public.coins = { 3, 5, 2, 8 }
  public.market = { card("Mill", 2, "green"), card("Forge", 4, "red"), card("Chapel", 3, "blue"), card("Inn", 1, "green"), card("Tower", 6, "red") }
  p.private.hand = { card("Barn", 1, "green"), card("Well", 2, "blue"), card("Wall", 3, "red"), card("School", 4, "blue") }
  p.private.town = { card("Hut", 1, "green"), card("Kiln", 2, "red") }
  for round = 1, 3 do
    public.round = round
    room:log("{who} goes to the {place}", { who = p, place = p:ask({ name = "work", timeout = false, choices = { "Forest", "Dock", "Bank" } }) })
    local built, at = p:ask({ name = "build", timeout = false, choices = p.private.hand })
    for i, held in ipairs(p.private.hand) do if held.id == built.id then at = i end end
    table.insert(p.private.town, table.remove(p.private.hand, at))
    p:ask({ name = "buy", timeout = false, choices = public.market })
  end
  return {}
end }
