local lists = require("moonhall.lists")
local test = require("moonhall.test")

--- The first tile, at 0,0, has a town to the north and a lane across. These are drawn next.
local function start(drawn)
  return test.start({ shuffles = { drawn }, options = { tiles = math.max(5, #drawn) } })
end

local function choice(shape, label)
  return lists.find(shape.choices, function(it) return it.value.label:find(label, 1, true) end) or error(label .. " is not offered", 3)
end

--- Lays the drawn tile at a place, turned so that its label has some words, with a marker whose label has others.
--- With false for that, the marker is still to be chosen.
local function lay(game, at, sides, marker)
  local seat = game:public().turn
  local place = lists.find(game:ask(seat).choices, function(it) return it.value.label == at end) or error(at .. " is not offered", 2)
  local turned = choice(place.next, sides)
  game:answer(seat, { place.key, turned.key })
  local claim = game:ask(seat)
  if marker == false then return end
  if marker then
    game:answer(seat, choice(claim, marker).key)
  elseif claim and claim.name == "claim" then
    game:pass(seat)
  end
end

local function points(game) return lists.map(game:public().seats, function(seat) return seat.points end) end

test.case("a tile may lie only where every side matches", function()
  local places = start({ "square" }):ask(1).choices
  test.equal(#places, 1)
  test.has(places[1].value, { x = 0, y = -1 })
  test.equal(#places[1].next.choices, 1, "it is the same every way round")
end)

test.case("a finished town pays 2 a tile and 2 a market, and its marker comes back", function()
  local game = start({ "street", "wall" })
  lay(game, "0,-1", "town north, town south", "town")
  test.equal(game:public().seats[1].markers, 5)
  lay(game, "0,-2", "town south")
  test.equal(game:public().seats, { { points = 8, markers = 6 }, { points = 0, markers = 6 } })
  test.has(game:log(), "Player 1: 8 for a finished town (3 tiles × 2 + 1 market × 2).")
  test.equal(#game:events()[1].data.marks, 4, "its tiles and its marker")
end)

test.case("a tile stays where it was confirmed when time runs out at the marker, and can be taken back until then", function()
  local game = start({ "lane", "lane" })
  lay(game, "-1,0", "lane east", false)
  game:undo(1)
  lay(game, "1,0", "lane east", false)
  game:timeout(1)
  test.equal(#game:public().tiles, 2)
  test.has(game:public().tiles[2], { x = 1, y = 0 })
  test.equal(game:public().seats[1].markers, 6)
end)

test.case("a region that someone holds takes no marker", function()
  local game = start({ "lane", "lane" })
  lay(game, "1,0", "lane east", "lane")
  test.fails(function() lay(game, "-1,0", "lane east", "lane") end, "not offered")
end)

test.case("a lane that two have claimed apart pays both", function()
  local game = start({ "fork", "fork", "bend", "bend" })
  lay(game, "-1,0", "lane north, lane east, lane west", "lane at -1,0 east")
  lay(game, "0,1", "lane east, lane south, lane west", "lane at 0,1 east")
  lay(game, "1,0", "lane south, lane west")
  test.equal(points(game), { 0, 0 })
  lay(game, "1,1", "lane north, lane west")
  test.equal(points(game), { 5, 5 })
end)

test.case("a mill pays 9 once it is surrounded", function()
  local game = start({ "mill", "lane", "lane", "mill", "mill", "lane", "lane", "lane" })
  lay(game, "0,1", "mill", "mill")
  for _, at in ipairs({ "-1,0", "1,0", "-1,1", "1,1", "-1,2", "0,2", "1,2" }) do
    test.equal(points(game), { 0, 0 })
    lay(game, at, game:public().drawn == "mill" and "mill" or "lane east")
  end
  test.has(game:log(), "Player 1: 9 for a finished mill (9 tiles × 1).")
end)

test.case("at the end a meadow pays 3 for each finished town, and the unfinished pays 1 a tile", function()
  local game = start({ "wall", "lane", "lane", "lane", "lane" })
  lay(game, "0,-1", "town south", "meadow")
  lay(game, "1,0", "lane east", "lane")
  for x = 2, 4 do lay(game, x .. ",0", "lane east") end
  test.equal(points(game), { 3, 5 })
  test.has(game:log(), "Player 1: 3 for a meadow (1 finished town × 3).")
  test.has(game:public().markers, { ["0,-1"] = { color = 1 }, ["1,0"] = { color = 2 } })
  test.has(game:result(), { winners = { 2 }, ranking = { { 2 }, { 1 } } })
  test.equal(lists.map(game:result().score_sheet, function(row) return row.points end), { { 0, 0 }, { 0, 5 }, { 0, 0 }, { 3, 0 } })
end)

test.case("a tile that fits nowhere is put away, and the same player draws again", function()
  local game = start({ "wall", "square", "lane" })
  lay(game, "0,-1", "town south")
  test.has(game:public(), { turn = 2, drawn = "lane" })
end)

test.case("on random maps, the regions are those that a flood fill finds", function()
  local kinds, map = require("kinds"), require("map")
  local tiles = { map.try(0, 0, kinds.faces("crossing")[1]) }
  map.lay(tiles[1])
  for _ = 1, 120 do
    local near = lists.best(map.openings(kinds.faces(kinds.box[math.random(#kinds.box)])), function(at) return -at.x ^ 2 - at.y ^ 2 end)[1]
    if near then
      tiles[#tiles + 1] = map.try(near.x, near.y, near.faces[math.random(#near.faces)])
      map.lay(tiles[#tiles])
    end
  end

  local function flood(tile, part, found)
    local key = tostring(tile) .. tostring(part)
    if found[key] then return found end
    found[key], found.pieces = true, found.pieces + 1
    for _, port in ipairs(part.ports) do
      local side, along = math.floor((port - 1) / 3), (port - 1) % 3
      local other = map.at(tile.x + ({ 0, 1, 0, -1 })[side + 1], tile.y + ({ -1, 0, 1, 0 })[side + 1])
      if other then flood(other, other.face.at[(side + 2) % 4 * 3 + 3 - along], found) else found.open = found.open + 1 end
    end
    test.equal(tile.regions[part] == found.region, true)
    return found
  end
  for _, region in ipairs(map.regions()) do
    local found = flood(region.pieces[1].tile, region.pieces[1].part, { region = region, pieces = 0, open = 0 })
    test.equal({ #region.pieces, region.open }, { found.pieces, found.open })
  end
end)
