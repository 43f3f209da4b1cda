package lib_test

import "testing"

const hexes = `local hexes = require("moonhall.hexes") local origin, island = hexes.at(0, 0), hexes.within(2) `

func TestHexes(t *testing.T) {
	runScripts(t, []script{
		{name: "an island of 19 has 54 corners and 72 edges", notes: "19 54 72 12 1 12", lua: hexes + `
			note(#island, #hexes.corners(island), #hexes.edges(island), #hexes.ring(2), #hexes.ring(0), #hexes.rectangle(4, 3))`},
		{name: "with no cost, reach and route go by distance", notes: "19 0 4 3", lua: hexes + `
			local count, wrong = 0, 0
			for hex, cost in pairs(hexes.reach(origin, 2)) do
			  count, wrong = count + 1, wrong + math.abs(cost - hexes.distance(origin, hex))
			end
			local route, total = hexes.route(origin, hexes.at(3, -1))
			note(count, wrong, #route, total)`},
		{name: "reach and route agree with relaxing every step", notes: "0 true", lua: hexes + `
			local wrong, cut_off = 0, false
			for _ = 1, 12 do
			  local price, best, map = {}, { [origin] = 0 }, hexes.within(3)
			  for _, hex in ipairs(map) do price[hex] = math.random() < 0.7 and math.random(0, 4) / 2 end
			  local function cost(to) return price[to] end
			  for _ = 1, 14 do for _, from in ipairs(map) do for _, to in ipairs(best[from] and hexes.neighbors(from) or {}) do
			    if price[to] then best[to] = math.min(best[to] or 99, best[from] + price[to]) end
			  end end end
			  local reach, goal = hexes.reach(origin, 3, cost), lists.random(map)
			  for _, hex in ipairs(map) do
			    if reach[hex] ~= (best[hex] and best[hex] <= 3 and best[hex] or nil) then wrong = wrong + 1 end
			  end
			  local route, total = hexes.route(origin, goal, cost)
			  local sum = route and 0
			  for i = 2, route and #route or 0 do sum = sum + price[route[i]] + 99 * (hexes.distance(route[i - 1], route[i]) - 1) end
			  if total ~= best[goal] or sum ~= total then wrong = wrong + 1 end
			  cut_off = cut_off or not route
			end
			note(wrong, cut_off)`},
		{name: "a cost below 0", failure: "a cost must be a number from 0", lua: hexes + `hexes.reach(origin, 2, function() return -1 end)`},
		{name: "a route to nowhere on a map with no edge", failure: "this search has no end", lua: hexes + `
			hexes.route(origin, hexes.at(2, 0), function(to) return to ~= hexes.at(2, 0) and 1 end)`},
		{name: "places touch just where their positions say", notes: "0", lua: hexes + `
			local wrong, wide = 0, hexes.within(3)
			local function check(from, found, candidates, distance)
			  local x, y = hexes.position(from)
			  for _, other in ipairs(candidates) do
			    local ox, oy = hexes.position(other)
			    local near = math.abs(math.sqrt((ox - x) ^ 2 + (oy - y) ^ 2) - distance) < 0.01
			    if near ~= (lists.index(found, other) ~= nil) then wrong = wrong + 1 end
			  end
			end
			local corners, edges, side = hexes.corners(wide), hexes.edges(wide), 1 / math.sqrt(3)
			for _, hex in ipairs(island) do
			  check(hex, hexes.neighbors(hex), wide, 1) check(hex, hexes.corners(hex), corners, side) check(hex, hexes.edges(hex), edges, 0.5)
			end
			for _, corner in ipairs(hexes.corners(island)) do
			  check(corner, hexes.neighbors(corner), corners, side) check(corner, hexes.around(corner), wide, side)
			  check(corner, hexes.edges(corner), edges, side / 2)
			end
			for _, edge in ipairs(hexes.edges(island)) do
			  check(edge, hexes.neighbors(edge), edges, 0.5) check(edge, hexes.around(edge), wide, 0.5)
			  check(edge, hexes.corners(edge), corners, side / 2)
			end
			note(wrong)`},
		{name: "a ring keeps its distance, and goes round in steps", notes: "true 3 -1", lua: hexes + `
			local center, good = hexes.at(3, -1), true
			local ring = hexes.ring(3, center)
			for i, hex in ipairs(ring) do
			  good = good and hexes.distance(center, hex) == 3 and hexes.distance(hex, ring[i % #ring + 1]) == 1
			end
			note(good, hexes.coordinates(center))`},
		{name: "a rectangle stands upright", notes: "0 1 0.5 1.5 0 1", lua: hexes + `
			for _, hex in ipairs(hexes.rectangle(2, 3)) do note((hexes.position(hex))) end`},
		{name: "items", notes: "hex 1.5 0.866 green circle 0 -0.577 line 0.5 -0.289 0.5 0.289", lua: hexes + `
			local hex, corner = hexes.item(hexes.at(1, 1), { color = "green" }), hexes.item(hexes.corners(origin)[1])
			local edge = hexes.item(hexes.edges(origin)[1])
			note(hex.shape, hex.x, hex.y, hex.color, corner.shape, corner.x, corner.y, edge.shape, edge.x, edge.y, edge.x2, edge.y2)`},
		{name: "what is no place", failure: "c1,0 is no hex, corner or edge", lua: hexes + `hexes.neighbors("c1,0")`},
		{name: "a corner has no distance", failure: "not a hex", lua: hexes + `hexes.distance(origin, hexes.corners(origin)[1])`},
	})
}
