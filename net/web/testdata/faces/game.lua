local faces = {
  building = { w = 63, h = 88, color = "{it.color}", layers = {
    { image = "mill.svg", y = 14, h = 40 },
    { text = "{it.name}", x = 2, y = 2, w = 59, h = 11 },
    { text = "{it.cost}", x = 2, y = 55, w = 59, h = 12, small = { y = 58, h = 26 } },
    { text = "{it.rules}", x = 2, y = 68, w = 59, h = 18, detail = true },
    { shape = "star", color = "yellow", each = "it.points", x = 2, y = 16, w = 40, h = 10, align = "left" },
  } },
  counter = { edge = "black", layers = {
    { shape = "flag", x = 30, y = 8, w = 40, h = 40 },
    { text = "{it.attack}-{it.defence}-{it.move}", x = 4, y = 54, w = 92, h = 42 },
  } },
  good = { layers = { { text = "{it} :{key}:" } } },
  plot = { color = "tan", layers = {
    { text = "{it.name}", h = 40 },
    { face = "good", each = "it.goods", y = 40, h = 40 },
    { text = "{it.note}", y = 80, detail = true },
  } },
  bid = { w = 50, h = 30, layers = { { text = "{label}" } } },
  side = { layers = { { text = ":wood:", each = "it", x = 10, w = 80 } } },
}

local widgets = {
  { type = "seats", front = { { type = "cards", label = "Dummy", when = "$seat is 2", path = "public.dummy" } } },
  { type = "cards", label = "Market", path = "public.market", face = "building", spread = "row", size = "large", asks = { "buy" } },
  { type = "grid", when = "public.plots", path = "public.plots", face = "plot" },
  { type = "board", when = "public.map", path = "public.map", color = "teal" },
  { type = "row", when = "public.dice", widgets = {
    { type = "dice", path = "public.dice", face = "side" },
    { type = "counter", label = "Wood", icon = "wood", path = "public.dice.1" },
    { type = "cards", label = "Discards", path = "public.discards", face = "building", spread = "pile" },
    { type = "column", fold = "Built", widgets = { { type = "cards", path = "public.discards", face = "building" } } },
  } },
  { type = "cards", label = "Hand", path = "public.hand", spread = "fan", asks = { "play" } },
  { type = "text", text = "{public.leader:name} has :wood:" },
}

local function buildings(count)
  local all = {}
  for n = 1, count do
    all[n] = { id = n, name = ({ "Mill", "Town Hall", "Quarry" })[n % 3 + 1], cost = n .. " :wood: 2 :gem:", points = n % 4,
      color = ({ "tan", "blue" })[n % 2 + 1], rules = "Take " .. n .. " :wood: at the start of each round." }
  end
  return all
end

local function battle()
  local items = {}
  for n = 0, 119 do items[n + 1] = { x = n % 12 + math.floor(n / 12) % 2 / 2, y = math.floor(n / 12) * 0.866, shape = "hex", color = "green" } end
  for n = 1, 4 do
    table.insert(items, { id = "unit" .. n, x = 2 * n, y = 1.732, w = 0.7, face = "counter", color = n % 2 + 1, attack = n, defence = 4, move = 6 })
  end
  return items
end

local function play(room)
  local p = room.players[1]
  local function ask(name, public, spec)
    room.public, spec.name, spec.timeout = public, name, false
    return p:ask(spec)
  end
  local market = buildings(7)
  local bought = ask("buy", { market = market, leader = p }, { prompt = "Spend :wood:", choices = market })
  room:log("{who} pays :wood: for {what}", { who = p, what = bought.name })
  room:log("{who} says {words}", { who = p, words = ask("say", {}, { text = {} }) })

  local hand, dummy, bids = {}, {}, { "Pass" }
  for n = 1, 13 do
    local rank = ("AKQJT98765432"):sub(n, n)
    hand[n], dummy[n] = rank .. ("shdc"):sub(n % 4 + 1, n % 4 + 1), rank .. ("hdcs"):sub(n % 4 + 1, n % 4 + 1)
  end
  for n = 0, 34 do table.insert(bids, n + 1, math.floor(n / 5) + 1 .. ({ "♣", "♦", "♥", "♠", "NT" })[n % 5 + 1]) end
  ask("bid", { hand = hand }, { choices = bids })
  ask("call", { hand = hand }, { choices = bids })
  ask("play", { hand = hand, dummy = dummy }, { choices = hand })
  ask("move", { map = battle() }, { choices = { "unit1" } })
  local plot = { name = "Farm", goods = { wood = 2, gem = 1 }, note = "Floods in spring" }
  ask("look", {
    plots = { { plot, 0, plot } }, dice = { 2, 1 }, discards = buildings(3),
  }, { choices = { "Done" } })
  return {}
end

return {
  title = "Faces", players = 4, play = play,
  layout = { scene = "felt", icons = { wood = "wood.svg" }, faces = faces, controls = { bid = { columns = 5, face = "bid" } }, widgets = widgets },
}
