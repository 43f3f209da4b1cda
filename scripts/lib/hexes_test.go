package lib_test

import "testing"

const hexes = `local hexes = require("moonhall.hexes") local origin, island = hexes.at(0, 0), hexes.within(2) `

func TestHexes(t *testing.T) {
	runScripts(t, []script{
		{name: "an island of 19 has 54 corners and 72 edges", notes: "19 54 72 12 1 12", lua: hexes + `
			note(#island, #hexes.corners(island), #hexes.edges(island), #hexes.ring(2), #hexes.ring(0), #hexes.rectangle(4, 3))`},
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
