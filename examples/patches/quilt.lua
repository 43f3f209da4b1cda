local lists = require("moonhall.lists")
local moonhall = require("moonhall")
local patches = require("patches")
local text = moonhall.text

--- One player's sheet.
---@class Quilt
---@field owner Player
---@field rows (Patch | "button" | false)[][] What lies on each cell.
local Quilt = {}
Quilt.__index = Quilt

local SIZE, BUTTONS, LINE_POINTS, BUTTON_POINTS = 7, 3, 2, 4

Quilt.SIDES = { { x = 0, y = -1 }, { x = 1, y = 0 }, { x = 0, y = 1 }, { x = -1, y = 0 } }

Quilt.SCORES = {
  { key = "squares", label = "Squares" },
  { key = "lines", label = "Full lines" },
  { key = "buttons", label = "Buttons" },
  { key = "area", label = "Largest area" },
}

---@type Cell[]
local CELLS = {}
for n = 0, SIZE * SIZE - 1 do CELLS[n + 1] = { x = n % SIZE + 1, y = math.floor(n / SIZE) + 1 } end

--- Buttons lie off the rim, and never touch, so each can be sewn in.
---@return Cell[]
function Quilt.scatter_buttons()
  local buttons = {}
  local open = lists.filter(CELLS, function(c) return math.min(c.x, c.y) > 1 and math.max(c.x, c.y) < SIZE end)
  for n = 1, BUTTONS do
    local button = open[math.random(#open)]
    buttons[n] = button
    open = lists.filter(open, function(c) return math.abs(c.x - button.x) > 1 or math.abs(c.y - button.y) > 1 end)
  end
  return buttons
end

---@type fun(owner: Player, buttons: Cell[]): Quilt
function Quilt.new(owner, buttons)
  local rows = {}
  for _, c in ipairs(CELLS) do
    rows[c.y] = rows[c.y] or {}
    rows[c.y][c.x] = false
  end
  for _, c in ipairs(buttons) do rows[c.y][c.x] = "button" end
  return setmetatable({ owner = owner, rows = rows }, Quilt)
end

--- False for an empty cell, and nil off the quilt.
---@type fun(self: Quilt, x: integer, y: integer): Patch | "button" | false | nil
function Quilt:at(x, y) return self.rows[y] and self.rows[y][x] end

---@type fun(self: Quilt, x: integer, y: integer): Fabric?
function Quilt:fabric_at(x, y)
  local held = self:at(x, y)
  return type(held) == "table" and held.fabric or nil
end

---@type fun(self: Quilt, patch: Patch): PlaceSheet
function Quilt:place_for(patch)
  local free = lists.filter(CELLS, function(c) return not self:at(c.x, c.y) end)
  return { width = SIZE, height = SIZE, piece = patch.piece, free = free, turns = true, flips = true }
end

--- Whether any of some patches fits anywhere.
---@type fun(self: Quilt, some: Patch[]): boolean
function Quilt:has_room(some)
  for _, patch in ipairs(some) do
    for _ in moonhall.placements(self:place_for(patch)) do return true end
  end
  return false
end

---@type fun(self: Quilt, patch: Patch, cells: Cell[])
function Quilt:sew(patch, cells)
  for _, c in ipairs(cells) do self.rows[c.y][c.x] = patch end
end

---@type fun(quilt: Quilt, c: Cell): boolean
local function is_sewn_in(quilt, c)
  return quilt:at(c.x, c.y) == "button" and not lists.find(Quilt.SIDES, function(side) return not quilt:at(c.x + side.x, c.y + side.y) end)
end

---@type fun(quilt: Quilt): integer
local function full_lines(quilt)
  local in_row, in_column, count = {}, {}, 0
  for _, c in ipairs(CELLS) do
    if quilt:at(c.x, c.y) then in_row[c.y], in_column[c.x] = (in_row[c.y] or 0) + 1, (in_column[c.x] or 0) + 1 end
  end
  for n = 1, SIZE do count = count + (in_row[n] == SIZE and 1 or 0) + (in_column[n] == SIZE and 1 or 0) end
  return count
end

--- The most squares of one fabric that are joined by their sides.
---@type fun(self: Quilt): integer, Fabric?
function Quilt:largest_area()
  local seen, most, its_fabric = {}, 0, nil
  local function spread(x, y, fabric)
    if self:fabric_at(x, y) ~= fabric or seen[y * SIZE + x] then return 0 end
    seen[y * SIZE + x] = true
    return 1 + spread(x, y - 1, fabric) + spread(x + 1, y, fabric) + spread(x, y + 1, fabric) + spread(x - 1, y, fabric)
  end
  for _, c in ipairs(CELLS) do
    local fabric = self:fabric_at(c.x, c.y)
    local size = fabric and spread(c.x, c.y, fabric) or 0
    if size > most then most, its_fabric = size, fabric end
  end
  return most, its_fabric
end

--- What the layout draws on a cell.
---@type fun(quilt: Quilt, c: Cell): table | false
local function square(quilt, c)
  local held, fabric = quilt:at(c.x, c.y), quilt:fabric_at(c.x, c.y)
  if fabric then return patches.square(fabric, function(right, down) return quilt:at(c.x + right, c.y + down) == held end) end
  return held == "button" and { name = text("Button"), picture = is_sewn_in(quilt, c) and "button-sewn" or "button" }
end

--- A copy to publish, with the score so far.
---@return { owner: Player, rows: table[], points: table<string, integer>, total: integer }
function Quilt:view()
  local rows = lists.map(self.rows, function() return {} end)
  for _, c in ipairs(CELLS) do rows[c.y][c.x] = square(self, c) end
  local points = {
    squares = #lists.filter(CELLS, function(c) return self:fabric_at(c.x, c.y) ~= nil end),
    lines = LINE_POINTS * full_lines(self),
    buttons = BUTTON_POINTS * #lists.filter(CELLS, function(c) return is_sewn_in(self, c) end),
    area = (self:largest_area()),
  }
  return { owner = self.owner, rows = rows, points = points, total = points.squares + points.lines + points.buttons + points.area }
end

return Quilt
