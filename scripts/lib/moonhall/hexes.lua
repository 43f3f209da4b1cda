--- Maps of hexes that stand on a point, with their corners and edges. Each of these
--- places is a string, so it can be a key, a choice, and the id of an item on a board.
local hexes = {}

---@alias HexPlace string

local _, native = ... -- the functions of hexes.go

local SIDES = { { 1, 0 }, { 0, 1 }, { -1, 1 }, { -1, 0 }, { 0, -1 }, { 1, -1 } } -- clockwise from the east

--- A place's kind, and its axial coordinates in sixths of the way from a hex to the next.
---@type fun(place: HexPlace): string, integer, integer
local read = native.read

--- The places of a kind that touch any of those given, each once. With no kind, those of their own.
---@type fun(places: HexPlace|HexPlace[], wanted?: string): HexPlace[]
local touching = native.touching

--- The hex that is `q` to the east of the origin, and `r` to the south-east.
---@param q integer
---@param r integer
---@return HexPlace
function hexes.at(q, r)
  if type(q) ~= "number" or type(r) ~= "number" or q % 1 ~= 0 or r % 1 ~= 0 then error("a hex has two whole numbers", 2) end
  return ("h%d,%d"):format(q, r)
end

---@param hex HexPlace
---@return integer q
---@return integer r
function hexes.coordinates(hex)
  local kind, a, b = read(hex)
  if kind ~= "h" then error(hex .. " is a corner or an edge, not a hex", 0) end
  return a / 6, b / 6
end

--- The hexes at most `radius` steps from one, row by row.
---@param radius integer
---@param center? HexPlace The origin if left out.
---@return HexPlace[]
function hexes.within(radius, center)
  local list, q, r = {}, hexes.coordinates(center or "h0,0")
  for down = -radius, radius do
    for across = math.max(-radius, -radius - down), math.min(radius, radius - down) do
      list[#list + 1] = hexes.at(q + across, r + down)
    end
  end
  return list
end

--- The hexes just `radius` steps from one, clockwise from the north-west.
---@param radius integer
---@param center? HexPlace The origin if left out.
---@return HexPlace[]
function hexes.ring(radius, center)
  if radius == 0 then return hexes.within(0, center) end
  local list, q, r = {}, hexes.coordinates(center or "h0,0")
  r = r - radius
  for _, side in ipairs(SIDES) do
    for _ = 1, radius do
      list[#list + 1] = hexes.at(q, r)
      q, r = q + side[1], r + side[2]
    end
  end
  return list
end

--- Rows of hexes from the origin, with every other row half a hex to the right.
---@param columns integer
---@param rows integer
---@return HexPlace[]
function hexes.rectangle(columns, rows)
  local list = {}
  for r = 0, rows - 1 do
    for column = 0, columns - 1 do list[#list + 1] = hexes.at(column - math.floor(r / 2), r) end
  end
  return list
end

--- The six hexes next to a hex, the three corners next to a corner, or the four edges that meet an edge.
---@param places HexPlace|HexPlace[]
---@return HexPlace[]
function hexes.neighbors(places) return touching(places) end

--- The six corners of a hex, clockwise from the north, or the two ends of an edge.
---@param places HexPlace|HexPlace[]
---@return HexPlace[]
function hexes.corners(places) return touching(places, "c") end

--- The six edges of a hex, clockwise from the east, or the three that meet at a corner.
---@param places HexPlace|HexPlace[]
---@return HexPlace[]
function hexes.edges(places) return touching(places, "e") end

--- The three hexes round a corner, or the two beside an edge.
---@param places HexPlace|HexPlace[]
---@return HexPlace[]
function hexes.around(places) return touching(places, "h") end

--- Steps from one hex to another.
---@param from HexPlace
---@param to HexPlace
---@return integer
function hexes.distance(from, to)
  local q, r = hexes.coordinates(from)
  local to_q, to_r = hexes.coordinates(to)
  return math.max(math.abs(to_q - q), math.abs(to_r - r), math.abs(to_q - q + to_r - r))
end

---@alias HexCost fun(to: HexPlace, from: HexPlace): number|false|nil What a step costs; nothing where it cannot go.

--- The map has no end, so a search that finds no edge to it stops here.
local MOST_PLACES = 5000

--- Visits places from the cheapest, until it comes to `stop`. Of equal ones, the first found comes first.
---@type fun(from: HexPlace, limit: number, cost: HexCost?, stop: HexPlace?): table<HexPlace, number>, table<HexPlace, HexPlace>
local function spread(from, limit, cost, stop)
  local costs, before, queue, next_up = { [from] = 0 }, {}, { { place = from, cost = 0 } }, 1
  read(from)
  while queue[next_up] and queue[next_up].place ~= stop do
    local here, so_far = queue[next_up].place, queue[next_up].cost
    next_up = next_up + 1
    for _, to in ipairs(costs[here] == so_far and touching(here) or {}) do
      local step = not cost and 1 or cost and cost(to, here)
      if step and (type(step) ~= "number" or not (step >= 0)) then
        error("a cost must be a number from 0, or nil where there is no way, not " .. tostring(step), 0)
      end
      local total = step and so_far + step
      if total and total <= limit and total < (costs[to] or math.huge) then
        local at = #queue + 1
        while at > next_up and queue[at - 1].cost > total do at = at - 1 end
        table.insert(queue, at, { place = to, cost = total })
        costs[to], before[to] = total, here
      end
    end
    if #queue > MOST_PLACES then error("this search has no end; let the cost be nil for places that are off your map", 0) end
  end
  return costs, before
end

--- What it costs to get to each place within `steps`, by place. `from` costs 0.
---@param from HexPlace
---@param steps number
---@param cost? HexCost Every step costs 1 if it is left out.
---@return table<HexPlace, number>
function hexes.reach(from, steps, cost) return (spread(from, steps, cost)) end

--- The places of the cheapest way, from `from` to `to`, and what it costs; nil if there is none.
---@param from HexPlace
---@param to HexPlace
---@param cost? HexCost
---@return HexPlace[]?
---@return number?
function hexes.route(from, to, cost)
  read(to)
  local costs, before = spread(from, math.huge, cost, to)
  if not costs[to] then return nil end
  local route = { to }
  while route[1] ~= from do table.insert(route, 1, before[route[1]]) end
  return route, costs[to]
end

--- The middle of a place on a board, where a hex is 1 wide and y grows downwards.
---@param place HexPlace
---@return number x
---@return number y
function hexes.position(place)
  local _, a, b = read(place)
  return (a + b / 2) / 6, math.floor(b * math.sqrt(3) / 12 * 1000 + 0.5) / 1000
end

--- An item for a board: a hex, a circle on a corner, or a line along an edge. `fields` are added to it.
---@param place HexPlace
---@param fields? table
---@return table
function hexes.item(place, fields)
  local kind, item = read(place), { id = place }
  item.x, item.y = hexes.position(place)
  if kind == "h" then
    item.shape = "hex"
  elseif kind == "c" then
    item.shape, item.w, item.h = "circle", 0.3, 0.3
  else
    local from, to = unpack(hexes.corners(place))
    item.shape, item.x, item.y = "line", hexes.position(from)
    item.x2, item.y2 = hexes.position(to)
  end
  for key, value in pairs(fields or {}) do item[key] = value end
  return item
end

return hexes
