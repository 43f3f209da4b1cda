-- Backtracking over flat arrays.
local size, found = 10, 0
local column, rising, falling = {}, {}, {}
for i = 1, 2 * size do column[i], rising[i], falling[i] = false, false, false end
local function place(row)
  if row > size then found = found + 1 return end
  for x = 1, size do
    local up, down = row + x, row - x + size
    if not (column[x] or rising[up] or falling[down]) then
      column[x], rising[up], falling[down] = true, true, true
      place(row + 1)
      column[x], rising[up], falling[down] = false, false, false
    end
  end
end
for _ = 1, 3 do place(1) end
print(found)
