-- Shortest paths on a map of records, with a heap.
local size, towns = 50, {}
for i = 1, size * size do towns[i] = { roads = {} } end
for i, town in ipairs(towns) do
  for _, step in ipairs({ 1, -1, size, -size }) do
    if towns[i + step] then table.insert(town.roads, { to = towns[i + step], cost = (i * 7 + step) % 9 + 1 }) end
  end
end
local function push(heap, item)
  local i = #heap + 1
  while i > 1 and heap[math.floor(i / 2)].cost > item.cost do
    heap[i], i = heap[math.floor(i / 2)], math.floor(i / 2)
  end
  heap[i] = item
end
local function pop(heap)
  local top, last, i = heap[1], table.remove(heap), 1
  while 2 * i <= #heap do
    local child = 2 * i
    if child < #heap and heap[child + 1].cost < heap[child].cost then child = child + 1 end
    if heap[child].cost >= last.cost then break end
    heap[i], i = heap[child], child
  end
  if #heap > 0 then heap[i] = last end
  return top
end
local total = 0
for from = 1, 12 do
  local best, heap = {}, { { town = towns[from * 97], cost = 0 } }
  while #heap > 0 do
    local at = pop(heap)
    if not best[at.town] then
      best[at.town], total = at.cost, total + at.cost
      for _, road in ipairs(at.town.roads) do push(heap, { town = road.to, cost = at.cost + road.cost }) end
    end
  end
end
print(total)
