-- A table as in bridge: an auction in the middle, and then a hand that lies open at a side seat.
local function hand(text)
  local cards = {}
  for card in text:gmatch("%S+") do cards[#cards + 1] = card end
  return cards
end
local calls = {}
for i, seat in ipairs({ "South", "West", "North", "East" }) do calls[i] = { label = seat, text = "{row." .. i .. "}" } end

return { title = "Bridge", players = 4, layout = {
  scene = "felt",
  areas = {
    tall = { "score", "table", "table", "table", "hand" },
    wide = { "table table table score", "table table table score", "hand hand hand hand" },
  },
  widgets = {
    { type = "table", area = "score", path = "public.score", columns = { { text = "{row.side}" }, { label = "Tricks", text = "{row.tricks}" }, { label = "Points", text = "{row.points}" } } },
    { type = "seats", area = "table", turn = "public.turn",
      front = { { type = "cards", size = "small", path = "public.open.$seat" } },
      center = { { type = "table", path = "public.calls", columns = calls }, { type = "cards", path = "public.trick" } } },
    { type = "cards", area = "hand", label = "Hand", spread = "fan", path = "private.hand", asks = { "play" } },
  },
}, play = function(room)
  local p, public = room.players[1], room.public
  public.turn, public.score = 1, { { side = "We", tricks = 0, points = 120 }, { side = "They", tricks = 0, points = 90 } }
  public.calls = { { "Pass", "1♣", "Double", "Pass" }, { "1♥", "Pass", "2♥", "Pass" } }
  p.private.hand = hand("As Ks 7s 2s Qh Jh 9h 4h Td 3d Kc 8c 5c")
  room:log("West opens"); room:log("North doubles")
  p:ask({ name = "bid", timeout = false, choices = { "Pass", "3♥", "4♥" } })
  public.calls, public.trick = nil, hand("3s 9s Js")
  public.open = { {}, hand("Qs Ts 8s Ah Kh 2h Ad Qd 9d 5d Ac 7c"), {}, {} }
  p:ask({ name = "play", timeout = false, choices = hand("As Ks 7s 2s") })
  return {}
end }
