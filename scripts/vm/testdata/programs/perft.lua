-- Chess move generation, with the example's own modules.
local moves, positions = require("moves"), require("positions")
local function count(position, depth)
  local legal, total = moves.legal(position), 0
  if depth == 1 then return #legal end
  for i = 1, #legal do total = total + count(positions.play(position, legal[i]), depth - 1) end
  return total
end
print(count(positions.read("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"), 3))
