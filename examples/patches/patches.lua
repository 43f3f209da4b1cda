local text = require("moonhall").text

---@class Fabric
---@field id string Also the name of its picture.
---@field name Text
---@field color string

---@class Patch
---@field id string
---@field fabric Fabric
---@field color string Which its piece has while it is laid.
---@field shape Text
---@field piece string[]
---@field squares table[] For its card, each at an x and a y from the middle of the patch.

local patches = {}

---@type Fabric[]
local FABRICS = {
  { id = "rose", name = text("Rose"), color = "#d9566b" },
  { id = "sea", name = text("Sea"), color = "#3577b8" },
  { id = "sun", name = text("Sun"), color = "#efb53c" },
  { id = "fern", name = text("Fern"), color = "#4a9463" },
}

local SHAPES = {
  { name = text("Tab"), piece = { "##" } },
  { name = text("Strip"), piece = { "###" } },
  { name = text("Corner"), piece = { "##", "#." } },
  { name = text("Block"), piece = { "##", "##" } },
  { name = text("Hat"), piece = { ".#.", "###" } },
  { name = text("Sock"), piece = { "#..", "###" } },
  { name = text("Zigzag"), piece = { ".##", "##." } },
  { name = text("Mitten"), piece = { "##.", "###" } },
  { name = text("Collar"), piece = { "#.#", "###" } },
  { name = text("Shirt"), piece = { "###", ".#.", ".#." } },
  { name = text("Stairs"), piece = { "#..", "##.", ".##" } },
  { name = text("Elbow"), piece = { "#..", "#..", "###" } },
}

--- What the layout draws as one square of a patch. A seam runs along each side at which the patch ends.
---@type fun(fabric: Fabric, goes_on: fun(right: integer, down: integer): boolean): table
function patches.square(fabric, goes_on)
  return {
    name = fabric.name, picture = fabric.id, color = fabric.color,
    top = not goes_on(0, -1) or nil, right = not goes_on(1, 0) or nil, bottom = not goes_on(0, 1) or nil, left = not goes_on(-1, 0) or nil,
  }
end

---@type fun(piece: string[], fabric: Fabric): table[]
local function squares_of(piece, fabric)
  local squares = {}
  local function is_cloth(x, y) return piece[y] ~= nil and piece[y]:sub(x, x) == "#" end
  for y, row in ipairs(piece) do
    for x in row:gmatch("()#") do
      local square = patches.square(fabric, function(right, down) return is_cloth(x + right, y + down) end)
      square.x, square.y = x - (#row + 1) / 2, y - (#piece + 1) / 2
      squares[#squares + 1] = square
    end
  end
  return squares
end

--- Each shape in each fabric.
---@return Patch[]
function patches.all()
  local all = {}
  for _, shape in ipairs(SHAPES) do
    for _, fabric in ipairs(FABRICS) do
      local id, squares = fabric.id .. "-" .. tostring(shape.name):lower(), squares_of(shape.piece, fabric)
      all[#all + 1] = { id = id, fabric = fabric, color = fabric.color, shape = shape.name, piece = shape.piece, squares = squares }
    end
  end
  return all
end

---@param patch Patch
function patches.label(patch)
  return text("{fabric} {shape} ({n})", { fabric = patch.fabric.name, shape = patch.shape, n = #patch.squares })
end

return patches
