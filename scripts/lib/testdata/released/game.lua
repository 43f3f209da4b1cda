-- Each kind of work shows what it found, with the next random number, in three steps.
local hexes, lists, search = require("moonhall.hexes"), require("moonhall.lists"), require("moonhall.search")

local function numbers()
  local list = {}
  for i = 1, math.random(0, 40) do list[i] = math.random(9) end
  return list
end

local function grow(depth)
  local node = { turn = math.random(3), value = math.random(-9, 9), id = math.random(1000) }
  if math.random(12) == 1 then node.value = node.value < 0 and -math.huge or math.huge end
  for i = 1, depth > 0 and math.random(0, 4) or 0 do node[i] = grow(depth - 1) end
  return node
end

local nim = {
  moves = function(pile) return { unpack({ 1, 2, 3 }, 1, math.min(3, pile.stones)) } end,
  play = function(pile, n) return { stones = pile.stones - n, turn = 3 - pile.turn } end,
  score = function(pile, who) return pile.stones > 0 and 0 or pile.turn == who and -math.huge or math.huge end,
}

local works = {}

function works.lists(note)
  local alike = { __eq = function(a, b) return a.n == b.n end }
  for _ = 1, 20 do
    local list = numbers()
    local function odd(n) return n % 2 == 1 end
    note(lists.filter(list, odd), lists.find(list, odd), lists.index(list, 7), lists.without(list, 3), lists.random(list))
    note(lists.best(list, function() return math.random(3) end), lists.ranked(list, function(n) return n % 3 end), lists.prose(list))
    for key, n in pairs(lists.map(list, function(n) return n > 2 and n or nil end)) do note(key, n) end
    note(lists.index(lists.map(list, function(n) return setmetatable({ n = n }, alike) end), setmetatable({ n = 4 }, alike)))
    note(lists.filter(list, function(n) return n ~= 5 or table.remove(list) end), lists.remove(list, 2), list)
  end
  note(lists.filter({}), lists.map({ false, 1 }, type), (pcall(lists.map, nil, type)), (pcall(lists.best, { 1 }, tostring)))
end

function works.waiting(note, p)
  note(lists.map({ 1, 2 }, function(n) return p:ask({ name = "n", choices = { n, n + 5 } }) end))
  local found = coroutine.wrap(function() return lists.best({ 1, 2, 3 }, coroutine.yield) end)
  note(found(), found(4), found(9), found(9))
end

function works.own_ipairs(note)
  local stock = ipairs
  ipairs = function(list) return stock(list.items or list) end
  note(lists.map({ items = numbers() }, math.sqrt), hexes.corners({ items = hexes.ring(1) }))
  ipairs = stock
end

function works.hexes(note)
  local island = hexes.within(1, hexes.at(math.random(-9, 9), math.random(-9, 9)))
  for _, places in ipairs({ island, hexes.corners(island), hexes.edges(island) }) do
    note(hexes.neighbors(places), hexes.around(places))
    for _, place in ipairs(places) do
      note(hexes.neighbors(place), hexes.corners(place), hexes.edges(place), hexes.around(place), hexes.item(place), hexes.position(place))
    end
  end
  for _, wrong in ipairs({ "", "h", "h1", "h01,0", "h+1,0", "h-0,0", "c0,0", "c1,0", "e2,2", "x1,1", "h1,1 ", 5, { 5 } }) do
    note(pcall(hexes.corners, wrong))
  end
  note(pcall(hexes.coordinates, "e1,0"))
end

function works.search(note)
  for round = 1, 30 do
    local seen = {}
    local model = {
      moves = function(node) return node end, urgent = round % 2 == 0 and function(node) return { node[1] } end or nil,
      play = function(_, child)
        seen[#seen + 1] = child.id
        return child
      end,
      score = function(node, _, over) return node.value + (over and 0 or math.random()) end,
    }
    local move, found = search.alphabeta(model, { turn = 1, grow(4), grow(3), grow(4) }, { depth = math.random(5) })
    note(move.id, found.depth, tostring(found.score), seen)
  end
end

function works.tables(note)
  for _ = 1, 50 do
    local record = { a = 1, b = math.random(2) == 1 or nil, c = 3, [math.random(4)] = 0, unpack(numbers()) }
    record.d, record.b = 4, 2
    for key, value in pairs(record) do
      note(key, value)
      if math.random(3) == 1 then record[key] = nil end
    end
    local i = 0
    while record[i + 1] do i = i + 1 end
    note(i, #record)
  end
end

function works.budgets(note, p)
  for _, method in ipairs({ search.alphabeta, search.monte_carlo }) do
    note(p:ask({
      name = "found", text = { max = 100 },
      bot = function()
        local move, found = method(nim, { stones = 99, turn = 1 }, { budget = 0.005 })
        return ("%d %d %f"):format(move, found.depth or found.games, require("moonhall").budget())
      end,
    }))
  end
end

return {
  players = 1,
  options = { { key = "work", choices = { "lists", "waiting", "own_ipairs", "hexes", "search", "tables", "budgets" }, default = "lists" } },
  play = function(room)
    local function note(...)
      for i = 1, select("#", ...) do table.insert(room.public.notes, { (select(i, ...)) }) end
    end
    for _ = 1, 3 do
      room:delay(1)
      room.public.notes = {}
      works[room.options.work](note, room.players[1])
      note(math.random(1e6))
    end
  end,
}
