--- What rules keep doing with lists. Only `remove` changes the list it is given.
local lists = {}

local _, native = ... -- the functions of lists.go

--- The items that pass a test, in order.
---@type fun<T>(list: T[], test: fun(item: T): any): T[]
lists.filter = native.filter

--- What `change` makes of each item.
---@type fun<T, U>(list: T[], change: fun(item: T): U): U[]
lists.map = native.map

--- The first item that passes a test.
---@type fun<T>(list: T[], test: fun(item: T): any): T?
lists.find = native.find

--- Where an item first stands.
---@type fun<T>(list: T[], item: T): integer?
lists.index = native.index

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
---@type fun<T>(list: T[], score: fun(item: T): number): T[]
lists.best = native.best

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
