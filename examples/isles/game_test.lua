local hexes = require("moonhall.hexes")
local lists = require("moonhall.lists")
local test = require("moonhall.test")

local function hand(game, seat)
  local goods = {}
  for _, card in ipairs(game:private(seat).hand) do goods[card.id] = card.count end
  return goods
end

local function bundle(goods)
  local whole = { timber = 0, clay = 0, wool = 0, grain = 0, stone = 0 }
  for good, count in pairs(goods) do whole[good] = count end
  return whole
end

local function part(ask, key) return lists.find(ask.one_of or {}, function(it) return it.key == key end) end

--- Lets bots play until an ask passes a test. Returns the game, the seat that is asked, and the ask.
local function reach(wanted, turn_seconds)
  local game = test.start({ seed = 3, options = { points = 12 }, turn_seconds = turn_seconds })
  while true do
    local seat = game:asked()[1] or error("the game ended first", 2)
    local ask = game:ask(seat)
    if wanted(ask, game, seat) then return game, seat, ask end
    if (game:ask(seat) or {}).id == ask.id then game:bot(seat) end
  end
end

test.case("towns are founded there and back, and never side by side", function()
  local game, order = test.start(), {}
  for i = 1, 6 do
    order[i] = game:asked()[1]
    if i < 3 then test.equal(#game:ask(order[i]).choices, i == 1 and 54 or 51) end
    game:answer(order[i], { 1, 1 })
  end
  test.equal(order, { 1, 2, 3, 3, 2, 1 })
  test.equal(game:public().seats[2].points, 2)
  test.has(table.concat(game:log()), "Player 2 starts with ")
  test.has(game:private(2).rates, "Bank ")
end)

test.case("a roll pays each town and city beside its number, but not under the raider", function()
  local turns, raided = 0, false
  reach(function(ask, game, seat)
    if ask.name ~= "turn" or part(ask, "city") or part(ask, "town") or part(ask, "bank") then return false end
    local expected = hand(game, 1)
    game:answer(seat, { key = "end" })
    local public = game:public()
    for _, land in ipairs(public.island) do
      for _, corner in ipairs(land.text == public.dice[1] + public.dice[2] and hexes.corners(land.id) or {}) do
        local town, good = public.towns[corner], land.label:match("%a+")
        if town and town.color == 1 and math.abs(public.raider.x - land.x) + math.abs(public.raider.y - land.y) < 0.4 then
          raided = true
        elseif town and town.color == 1 then
          expected[good] = expected[good] + (town.shape == "city" and 2 or 1)
        end
      end
    end
    test.equal(hand(game, 1), expected)
    turns = turns + 1
    return turns > 40 and raided
  end)
end)

test.case("a road costs timber and clay, and can be taken back", function()
  local game, seat, ask = reach(function(ask) return part(ask, "road") end)
  local before, view, road = hand(game, seat), game:public(), part(ask, "road").choices[1]
  game:answer(seat, { key = "road", value = road.key })
  test.has(hand(game, seat), { timber = before.timber - 1, clay = before.clay - 1 })
  test.equal(game:public().roads[road.value.id:match("%S+$")], road.value)
  game:undo(seat)
  test.equal({ hand(game, seat), game:public() }, { before, view })
end)

test.case("the end of a turn cannot be taken back", function()
  local game, seat = reach(function(ask) return ask.name == "turn" end)
  game:answer(seat, { key = "end" })
  test.refused(function() game:undo(seat) end)
end)

test.case("the bank takes four for one, and fewer at a harbor", function()
  for _, rate in ipairs({ "4", "[23]" }) do
    local function offered(ask) return lists.find((part(ask, "bank") or { choices = {} }).choices, function(it) return it.label:match(rate) end) end
    local game, seat, ask = reach(offered)
    local given, expected = offered(ask), hand(game, seat)
    test.has(game:private(seat).rates, given.label:match("%d") .. ":1")
    local taken = given.next.choices[1].key
    game:answer(seat, { key = "bank", value = { given.key, taken } })
    expected[given.key], expected[taken] = expected[given.key] - given.label:match("%d"), expected[taken] + 1
    test.equal(hand(game, seat), expected)
  end
end)

test.case("an offer goes to the first who accepts and can pay", function()
  local game = reach(function(ask, game, seat)
    return ask.name == "turn" and seat == 1 and hand(game, 1).wool > 0 and hand(game, 2).grain == 0 and hand(game, 3).grain > 0
  end)
  local mine, theirs = hand(game, 1), hand(game, 3)
  local function offer(give, get) game:answer(1, { key = "offer", value = { give = bundle(give), get = bundle(get) } }) end
  test.refused(function() offer({}, { grain = 1 }) end, "both sides")
  test.refused(function() offer({ wool = 1 }, { wool = 2 }) end, "Leave wool out")
  offer({ wool = 1 }, { grain = 1 })
  test.equal(game:ask(2).prompt, "Player 1 offers 1 wool for 1 grain. You do not have 1 grain.")
  test.equal(game:ask(3).prompt, "Player 1 offers 1 wool for 1 grain.")
  test.refused(function() game:answer(2, "accept") end, "You do not have 1 grain")
  game:answer(3, "accept")
  test.has(hand(game, 1), { wool = mine.wool - 1, grain = mine.grain + 1 })
  test.has(hand(game, 3), { wool = theirs.wool + 1, grain = theirs.grain - 1 })
  test.refused(function() game:undo(1) end)
end)

test.case("a person has time to read an offer before a bot takes it", function()
  local game = reach(function(ask, game, seat) return ask.name == "turn" and seat == 1 and hand(game, 1).wool > 0 end)
  game:leave(3)
  game:answer(1, { key = "offer", value = { give = bundle({ wool = 1 }), get = bundle({ grain = 1 }) } })
  game:advance(5)
  test.equal(game:asked(), { 2 })
  test.lacks(game:frames(3), "accept")
end)

test.case("a daily offer can be withdrawn, and does not hold the turn", function()
  local game = reach(function(ask, game, seat)
    test.equal(ask.name ~= "offer", true, "a bot makes no offer")
    return ask.name == "turn" and seat == 1 and hand(game, 1).wool > 0 and hand(game, 2).grain == 0 and hand(game, 3).grain > 0
      and game:public().seats[2].goods > 0
  end, 86400)
  local mine, rolls = hand(game, 1), game:public().rolls
  local function offer() game:answer(1, { key = "offer", value = { give = bundle({ wool = 1 }), get = bundle({ grain = 1 }) } }) end
  offer()
  test.equal(game:asked(), { 1, 2, 3 }, "nobody learns that 2 has no grain")
  test.refused(function() game:undo(1) end)
  game:answer(1, { key = "withdraw" })
  test.equal({ game:asked(), hand(game, 1) }, { { 1 }, mine })
  offer()
  game:advance(86400)
  test.equal({ game:asked(), game:public().rolls }, { { 1 }, rolls }, "an offer that lapses leaves the turn")
  offer()
  game:answer(1, { key = "end" })
  test.equal(game:public().rolls, rolls + 1)
  test.has(table.concat(game:log()), "Player 1 withdraws the offer.Player 2 rolls")
end)

test.case("an offer for more goods than anyone holds ends at once", function()
  local game = reach(function(ask, game, seat) return ask.name == "turn" and seat == 1 and hand(game, 1).wool > 0 end, 86400)
  game:answer(1, { key = "offer", value = { give = bundle({ wool = 1 }), get = bundle({ grain = 5, clay = 5, stone = 5 }) } })
  test.equal(game:asked(), { 1 })
  test.has(table.concat(game:log()), "Nobody takes the offer.")
end)

test.case("a player who has the points wins without a roll", function()
  local p, room = { shown = { points = 8 } }, { public = { rolls = 5 }, options = { points = 8 } }
  test.equal({ require("playing").turn(room --[[@as Isles]], p --[[@as Islander]]), room.public.rolls }, { true, 5 })
end)

test.case("the log says that a turn has timed out, and what the raider has kept from a player", function()
  local game = reach(function(ask, game) return ask.name == "turn" and table.concat(game:log()):find("nothing from the raider's land") end)
  game:advance(90)
  test.has(game:log(), "The turn ends.")
end)

test.case("a 7 takes half of a large hand", function()
  local game, seat = reach(function(ask) return ask.name == "discard" end)
  local held = game:public().seats[seat].goods
  test.refused(function() game:answer(seat, bundle({})) end, "That is 0")
  while game:ask(game:asked()[1]).name == "discard" do game:bot(game:asked()[1]) end
  test.equal(game:public().seats[seat].goods, math.ceil(held / 2))
end)

test.case("only the robber and the robbed learn what was taken", function()
  local function robbing(ask) return ask.name == "raid" and lists.find(ask.choices, function(land) return land.next end) end
  local game, seat, ask = reach(robbing)
  local land = assert(robbing(ask)) --[[@as table]]
  local victim = land.next.choices[1].key
  local held = game:public().seats[victim].goods
  game:answer(seat, { land.key, victim })
  test.equal(game:public().seats[victim].goods, held - 1)
  test.has(table.concat(game:log(victim)), "You lose 1")
  test.lacks(game:frames(6 - seat - victim), "You take")
  test.lacks(game:frames(6 - seat - victim), "You lose")
end)

test.case("the longest road needs five, stays in a tie, and is cut by a town", function()
  local building, island = require("building"), require("island")
  local function islander(name) return { name = name, roads = 0, buildings = 0, reach = {}, sources = {}, harbors = {}, shown = { road = 0 }, private = {} } end
  local ann, bo = islander("Ann"), islander("Bo")
  local room = { players = { ann, bo }, public = { roads = {}, towns = {} }, log = function() end }
  function room.shuffle(_, list)
    for i = #list, 2, -1 do table.insert(list, table.remove(list, math.random(i))) end
    return list
  end
  island.make(room --[[@as Isles]])
  local function build(p, kind, place) building.build(room --[[@as Isles]], p, kind, building.item(p, kind, place)) end
  local function roads(p, hex, from, to)
    for side = from, to do build(p, "road", island.edges[hexes.edges(hex)[side]]) end
    return { ann.shown.points, bo.shown.points }
  end
  local west, east = hexes.at(-1, 0), hexes.at(1, 0)
  test.equal(roads(ann, west, 1, 4), { 0, 0 })
  test.equal(roads(ann, west, 5, 5), { 2, 0 })
  test.equal(roads(bo, east, 1, 5), { 2, 0 })
  test.equal(roads(bo, east, 6, 6), { 0, 2 })
  build(ann, "town", island.lands[east].corners[1])
  test.equal(bo.shown.road, 6, "a ring is as long with one cut")
  build(ann, "town", island.lands[east].corners[4])
  test.equal({ ann.shown.points, bo.shown.points }, { 4, 0 })
end)

test.case("the first to the points wins, and a game that nobody wins ends too", function()
  local game = test.start({ players = 4, options = { points = 4 } })
  game:play_out()
  test.equal(game:public().seats[game:result().winners[1]].points >= 4, true)
  game = test.start()
  game:advance(86400)
  test.equal(game:result().winners, { 1, 2, 3 })
end)
