--- What rules keep doing with lists. Only `remove` changes the list it is given.
local lists = {}

--- The items that pass a test, in order.
---@generic T
---@param list T[]
---@param test fun(item: T): any
---@return T[]
function lists.filter(list, test)
  local kept = {}
  for _, item in ipairs(list) do
    if test(item) then kept[#kept + 1] = item end
  end
  return kept
end

--- What `change` makes of each item.
---@generic T, U
---@param list T[]
---@param change fun(item: T): U
---@return U[]
function lists.map(list, change)
  local changed = {}
  for i, item in ipairs(list) do changed[i] = change(item) end
  return changed
end

--- The first item that passes a test.
---@generic T
---@param list T[]
---@param test fun(item: T): any
---@return T?
function lists.find(list, test)
  for _, item in ipairs(list) do
    if test(item) then return item end
  end
  return nil
end

--- Where an item first stands.
---@generic T
---@param list T[]
---@param item T
---@return integer?
function lists.index(list, item)
  for i, other in ipairs(list) do
    if other == item then return i end
  end
  return nil
end

--- All the items but one.
---@generic T
---@param list T[]
---@param item T?
---@return T[]
function lists.without(list, item)
  return lists.filter(list, function(other) return other ~= item end)
end

--- Takes one copy of an item out of the list, and says whether there was one.
---@generic T
---@param list T[]
---@param item T
---@return boolean
function lists.remove(list, item)
  local index = lists.index(list, item)
  if index then table.remove(list, index) end
  return index ~= nil
end

--- The items that score highest: several in a tie, none of an empty list.
---@generic T
---@param list T[]
---@param score fun(item: T): number
---@return T[]
function lists.best(list, score)
  local best, highest = {}, -math.huge
  for _, item in ipairs(list) do
    local value = score(item)
    if value > highest then best, highest = {}, value end
    if value == highest then best[#best + 1] = item end
  end
  return best
end

--- Lists of the items that tie, highest score first: a result's `ranking`.
---@generic T
---@param list T[]
---@param score fun(item: T): number
---@return T[][]
function lists.ranked(list, score)
  local places, by_score, scores = {}, {}, {}
  for _, item in ipairs(list) do
    local value = score(item)
    if not by_score[value] then by_score[value], scores[#scores + 1] = {}, value end
    table.insert(by_score[value], item)
  end
  table.sort(scores)
  for i = #scores, 1, -1 do places[#places + 1] = by_score[scores[i]] end
  return places
end

--- A random item, or nil from an empty list.
---@generic T
---@param list T[]
---@return T?
function lists.random(list)
  if #list == 0 then return nil end
  return list[math.random(#list)]
end

--- The items as prose: "Ann, Bo and Cy". A player reads as their name.
---@param list any[]
---@return string
function lists.prose(list)
  local words = lists.map(list, tostring)
  if #words < 2 then return words[1] or "" end
  return table.concat(words, ", ", 1, #words - 1) .. " and " .. words[#words]
end

return lists
