--- The tiles that have been laid, and the regions that their parts form. Each room has its own copy of this file.
local map = {}

---@class Tile
---@field x integer
---@field y integer
---@field face TileFace
---@field regions table<Part, Region>

--- A whole town, lane, meadow or mill.
---@class Region
---@field feature Feature
---@field pieces { tile: Tile, part: Part }[]
---@field open integer Its ports that have no tile beside them.
---@field markers { owner: any, id: string }[]
---@field joins Region[] Until its tile is laid, the regions that it would replace.

local STEPS = { { 0, -1 }, { 1, 0 }, { 0, 1 }, { -1, 0 } }
--- By port: the step to the next tile, and the port that it meets there.
local ACROSS, FACING = {}, { 9, 8, 7, 12, 11, 10, 3, 2, 1, 6, 5, 4 }
for port = 1, 12 do ACROSS[port] = STEPS[math.ceil(port / 3)] end

--- A number for a place, which is a quicker key than a string.
---@type fun(x: integer, y: integer): integer
local function key_of(x, y) return 1000 * (x + 500) + y end

---@type table<integer, Tile>
local laid = {}
--- The empty places beside a tile, with the feature that each needs at the middle port of a side.
---@type table<integer, { x: integer, y: integer, needs: table<integer, Feature> }>
local frontier = {}

---@type fun(x: integer, y: integer): Tile?
function map.at(x, y) return laid[key_of(x, y)] end

---@type fun(tile: Tile, port: integer): Tile?
local function beside(tile, port) return map.at(tile.x + ACROSS[port][1], tile.y + ACROSS[port][2]) end

---@type fun(face: TileFace, needs: table<integer, Feature>): boolean
local function fits(face, needs)
  for port, feature in pairs(needs) do
    if face.at[port].feature ~= feature then return false end
  end
  return true
end

--- Each empty place where any of these faces fits, with those that do.
---@param faces TileFace[]
---@return { x: integer, y: integer, faces: TileFace[] }[]
function map.openings(faces)
  local openings = {}
  for _, place in pairs(frontier) do
    local fitting = {}
    for _, face in ipairs(faces) do
      if fits(face, place.needs) then fitting[#fitting + 1] = face end
    end
    if #fitting > 0 then openings[#openings + 1] = { x = place.x, y = place.y, faces = fitting } end
  end
  return openings
end

---@type fun(region: Region, other: Region)
local function absorb(region, other)
  region.open = region.open + other.open
  local pieces, count = region.pieces, #region.pieces
  for i, piece in ipairs(other.pieces) do pieces[count + i] = piece end
  for _, marker in ipairs(other.markers) do table.insert(region.markers, marker) end
end

--- A tile, with the regions that it would form. The map is not changed.
---@type fun(x: integer, y: integer, face: TileFace): Tile
function map.try(x, y, face)
  local tile, joined = { x = x, y = y, face = face, regions = {} }, {}
  local neighbors = { beside(tile, 2), beside(tile, 5), beside(tile, 8), beside(tile, 11) }
  for _, part in ipairs(face.parts) do
    local region = { feature = part.feature, pieces = { { tile = tile, part = part } }, open = 0, markers = {}, joins = {} }
    tile.regions[part] = region
    for _, port in ipairs(part.ports) do
      local other = neighbors[math.ceil(port / 3)]
      local met = other and other.regions[other.face.at[FACING[port]]]
      region.open = region.open + (met and -1 or 1)
      if met and joined[met] ~= region then
        -- An earlier part of this tile may have met it first, and then the two are one.
        local whole = joined[met] or met
        absorb(region, whole)
        for _, old in ipairs(joined[met] and whole.joins or { met }) do joined[old], region.joins[#region.joins + 1] = region, old end
        for earlier, its in pairs(tile.regions) do
          if its == whole then tile.regions[earlier] = region end
        end
      end
    end
  end
  return tile
end

--- Lays a tile that `try` made.
---@param tile Tile
function map.lay(tile)
  local key = key_of(tile.x, tile.y)
  laid[key], frontier[key] = tile, nil
  for _, region in pairs(tile.regions) do
    for _, piece in ipairs(region.pieces) do piece.tile.regions[piece.part] = region end
    region.joins = {}
  end
  for port = 2, 11, 3 do
    local x, y = tile.x + ACROSS[port][1], tile.y + ACROSS[port][2]
    local near = key_of(x, y)
    if not laid[near] then
      frontier[near] = frontier[near] or { x = x, y = y, needs = {} }
      frontier[near].needs[FACING[port]] = tile.face.at[port].feature
    end
  end
end

--- The tiles in the three by three round one, with itself.
---@param tile Tile
---@return Tile[]
function map.around(tile)
  local tiles = { tile }
  for x = tile.x - 1, tile.x + 1 do
    for y = tile.y - 1, tile.y + 1 do
      if x ~= tile.x or y ~= tile.y then tiles[#tiles + 1] = map.at(x, y) end
    end
  end
  return tiles
end

--- The regions of these tiles, or of all, each once.
---@param tiles? Tile[]
---@return Region[]
function map.regions(tiles)
  local regions, seen = {}, {}
  for _, tile in pairs(tiles or laid) do
    for _, region in pairs(tile.regions) do
      if not seen[region] then regions[#regions + 1], seen[region] = region, true end
    end
  end
  return regions
end

return map
