local moonhall = require("moonhall")

--- The kinds of tile, from data/tiles.txt. A tile's rim has twelve ports, three to a side, clockwise from the north-west.
local kinds = {}

---@alias Feature "town"|"lane"|"meadow"|"mill"

--- One town, lane, meadow or mill of a tile.
---@class Part
---@field feature Feature
---@field ports integer[]
---@field market? boolean
---@field towns Part[] Those of the same tile that a meadow touches.
---@field x number Where a marker stands, from the tile's middle.
---@field y number
---@field side? Text Where that is, in words.

--- A kind of tile, turned one way.
---@class TileFace
---@field name string
---@field turn integer Degrees clockwise.
---@field parts Part[]
---@field at Part[] By port.

local text = moonhall.text
kinds.FEATURES = { town = text("town"), lane = text("lane"), meadow = text("meadow"), mill = text("mill") }
kinds.SIDES = { text("north"), text("east"), text("south"), text("west") }
local CORNERS = { text("north-west"), text("north-east"), text("south-east"), text("south-west") }

---@type fun(port: integer): integer
local function following(port) return port % 12 + 1 end

---@type fun(port: integer): number, number
local function position(port)
  local x, y = ((port - 1) % 3 - 1) * 0.3, -0.32
  for _ = 1, math.floor((port - 1) / 3) do x, y = -y, x end
  return x, y
end

--- Puts a part's marker in the middle of its longest stretch of rim.
---@type fun(face: TileFace, part: Part)
local function find_spot(face, part)
  local longest = {}
  for _, port in ipairs(part.ports) do
    local run = { port }
    while #run < 12 and face.at[following(run[#run])] == part do run[#run + 1] = following(run[#run]) end
    if #run > #longest then longest = run end
  end
  local middle = longest[math.ceil(#longest / 2)]
  local x, y = position(middle)
  local other_x, other_y = position(longest[math.floor(#longest / 2) + 1])
  part.x, part.y, part.side = (x + other_x) / 2, (y + other_y) / 2, kinds.SIDES[math.ceil(middle / 3)]
  if part.feature == "meadow" and middle % 3 ~= 2 then part.side = CORNERS[math.floor(middle / 3) % 4 + 1] end
end

---@type fun(name: string, rim: string, building: string, quarters: integer): TileFace
local function make_face(name, rim, building, quarters)
  local face, by_letter = { name = name, turn = 90 * quarters, parts = {}, at = {} }, {}
  for port = 1, 12 do
    local index = (port - 1 - 3 * quarters) % 12 + 1
    local letter = rim:sub(index, index)
    if not by_letter[letter] then
      local feature = letter:match("[TU]") and "town" or letter:match("%u") and "lane" or "meadow"
      by_letter[letter] = { feature = feature, ports = {}, towns = {}, market = feature == "town" and building == "market" }
      table.insert(face.parts, by_letter[letter])
    end
    face.at[port] = by_letter[letter]
    table.insert(face.at[port].ports, port)
  end
  for port, part in ipairs(face.at) do
    local beside = face.at[following(port)]
    if part.feature == "meadow" and beside.feature == "town" then table.insert(part.towns, beside) end
    if part.feature == "town" and beside.feature == "meadow" then table.insert(beside.towns, part) end
  end
  for _, part in ipairs(face.parts) do find_spot(face, part) end
  if building == "mill" then table.insert(face.parts, { feature = "mill", ports = {}, towns = {}, x = 0, y = 0, side = text("middle") }) end
  return face
end

--- A name for each tile in the box.
---@type string[]
kinds.box = {}
local written, made = {}, {}
for line in moonhall.read("data/tiles.txt"):gmatch("[^\n]+") do
  if line:match("^%s*[^#%s]") then
    local name, count, rim, building = line:match("^%s*(%S+)%s+(%d+)%s+(%a%a%a %a%a%a %a%a%a %a%a%a)%s*(%a*)%s*$")
    if not name then error("data/tiles.txt: this line is no tile: " .. line) end
    written[name] = { rim = rim:gsub(" ", ""), building = building }
    for _ = 1, tonumber(count) do table.insert(kinds.box, name) end
  end
end

--- The ways in which a kind of tile can lie; fewer than four if it is symmetrical.
---@param name string
---@return TileFace[]
function kinds.faces(name)
  if made[name] then return made[name] end
  local faces, seen = {}, {}
  for quarters = 0, 3 do
    local face, pattern = make_face(name, written[name].rim, written[name].building, quarters), ""
    for _, part in ipairs(face.at) do pattern = pattern .. part.feature .. part.ports[1] end
    if not seen[pattern] then faces[#faces + 1], seen[pattern] = face, true end
  end
  made[name] = faces
  return faces
end

return kinds
