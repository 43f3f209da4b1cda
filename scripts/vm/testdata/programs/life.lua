-- Scans of a grid of rows.
local size, grid = 40, {}
for y = 1, size do
  grid[y] = {}
  for x = 1, size do grid[y][x] = (x * x + y * 3) % 5 < 2 and 1 or 0 end
end
for _ = 1, 150 do
  local after = {}
  for y = 1, size do
    after[y] = {}
    for x = 1, size do
      local around = -grid[y][x]
      for dy = -1, 1 do
        for dx = -1, 1 do around = around + grid[(y + dy - 1) % size + 1][(x + dx - 1) % size + 1] end
      end
      after[y][x] = (around == 3 or around == 2 and grid[y][x] == 1) and 1 or 0
    end
  end
  grid = after
end
print(table.concat(grid[20]))
