local moonhall = require("moonhall")

--- Bots that look ahead. A search knows the game only through its model and its state.
local search = {}

--- A game without chance. A state is a table whose `turn` says who moves, and a move is any value.
---@class SearchModel
---@field moves fun(state: any): any[] The legal moves, likeliest first; none once the game is over.
---@field play fun(state: any, move: any): any Returns a new state. With `undo`, it changes this one instead.
---@field score fun(state: any, who: any, over: boolean): number Above 0 is good for `who`; math.huge is a win.
---@field undo? fun(state: any, move: any) Takes back the last move played.
---@field urgent? fun(state: any): any[] Moves, such as captures, that alpha-beta follows past its depth.

---@class SearchOptions
---@field depth? integer Moves to look ahead, or to play in each random game.
---@field budget? number The share of the bot's allowance to spend, up to 1.

local _, native = ... -- the functions of search.go

--- How long a random game may go on, unless the options say.
local PLAYOUT_MOVES = 1000
--- How many moves a Monte Carlo tree may hold, which keeps it well inside room-bytes.
local TREE_MOVES = 20000
--- The share of the allowance that is left for the code after a search.
local RESERVE = 0.02

---@type fun(model: SearchModel, state: any, options: SearchOptions, bounded?: any)
local function check(model, state, options, bounded)
  if not bounded and moonhall.budget() == 1 then error("outside a bot there is no budget to end this search", 3) end
  for _, name in ipairs({ "moves", "play", "score" }) do
    if type(model) ~= "table" or type(model[name]) ~= "function" then error("the model needs a function " .. name, 3) end
  end
  if type(state) ~= "table" or state.turn == nil then error("the state must be a table whose turn says who moves", 3) end
  for key, value in pairs(options) do
    if key ~= "depth" and key ~= "budget" then error("a search takes depth and budget, not " .. tostring(key), 3) end
    if type(value) ~= "number" or value <= 0 then error(key .. " must be a number above 0", 3) end
  end
end

--- Returns a test of whether a share of the allowance is spent. It keeps enough
--- back for two more stretches as long as the longest between two tests.
---@type fun(share?: number): fun(): boolean
local function meter(share)
  local budget, longest = moonhall.budget, 0
  local last = budget()
  local floor = last - (share or 1)
  return function()
    local left = budget()
    if last - left > longest then longest = last - left end
    last = left
    return left <= floor or left <= RESERVE + 2 * longest
  end
end

---@type fun(model: SearchModel, state: any, move: any): any
local advance = native.advance

---@type fun(model: SearchModel, state: any, who: any, over: boolean): number
local score = native.score

--- A copy in random order, so that a bot varies among moves that are equally good.
---@type fun(list: any[]): any[]
local function shuffled(list)
  local copy = {}
  for i = 1, #list do
    local place = math.random(i)
    copy[i] = copy[place]
    copy[place] = list[i]
  end
  return copy
end

--- The places of a list's highest numbers above 0, highest first, and of equal ones the earlier.
---@param weights number[]
---@param count integer How many at most.
---@return integer[]
function search.likeliest(weights, count)
  if type(weights) ~= "table" or type(count) ~= "number" then error("likeliest takes a list of numbers and a count", 2) end
  return native.likeliest(weights, count)
end

--- Alpha-beta search, one move deeper each time until the depth or the budget is
--- reached. All the other players are taken to be against the one who moves.
---@param model SearchModel
---@param root any
---@param options? SearchOptions
---@return any move Nil if there is none.
---@return { score?: number, depth: integer } found The deepest search that was finished.
function search.alphabeta(model, root, options)
  options = options or {}
  check(model, root, options, options.depth)
  local me, spent, undo, urgent = root.turn, meter(options.budget), model.undo, model.urgent
  local moves = shuffled(model.moves(root))
  if #moves < 2 then return moves[1], { depth = 0 } end
  local move, depth, best = native.deepen(model, root, moves, me, spent, undo, urgent, options.depth)
  return move, { depth = depth, score = best }
end

--- The lists are parallel to `moves`. Points are those of the player who moves here.
---@class SearchNode
---@field turn any
---@field moves any[]
---@field total integer
---@field visits integer[]
---@field points number[]
---@field children (SearchNode|false)[]

---@type fun(model: SearchModel, state: any): SearchNode
local function new_node(model, state)
  return { turn = state.turn, moves = shuffled(model.moves(state)), total = 0, visits = {}, points = {}, children = {} }
end

--- The place of the move to try next: each once, and then by the UCB1 formula.
---@type fun(node: SearchNode): integer
local promising = native.promising

--- Monte Carlo tree search: plays random games, more of them after the moves that do well.
--- Each player plays for themselves, and only the sign of a score counts.
---@param model SearchModel
---@param root any
---@param options? SearchOptions
---@return any move Nil if there is none.
---@return { score?: number, games: integer } found The score is the move's share of wins, from 0 to 1.
function search.monte_carlo(model, root, options)
  options = options or {}
  check(model, root, options)
  local spent, tree = meter(options.budget), new_node(model, root)
  local held = #tree.moves
  if held < 2 then return tree.moves[1], { games = 0 } end

  --- Plays one game, down the tree and then at random, and says whether the budget lasted.
  ---@return boolean
  local function play_out()
    local state, node, path, places, played = root, tree, {}, {}, {}
    while node and #node.moves > 0 do
      local place = promising(node)
      path[#path + 1], places[#places + 1], played[#played + 1] = node, place, node.moves[place]
      state = advance(model, state, node.moves[place])
      if node.children[place] == false and held < TREE_MOVES then -- its second visit
        node.children[place] = new_node(model, state)
        held = held + #node.children[place].moves + 1
      end
      node = node.children[place] --[[@as SearchNode]]
    end

    local last, moves, stopped = #played + (options.depth or PLAYOUT_MOVES), model.moves(state), spent()
    while #moves > 0 and #played < last and not stopped do
      played[#played + 1] = moves[math.random(#moves)]
      state = advance(model, state, played[#played])
      moves, stopped = model.moves(state), spent()
    end

    for i = 1, stopped and 0 or #path do
      local at, place = path[i], places[i]
      local value = score(model, state, at.turn, #moves == 0)
      at.total, at.visits[place], at.children[place] = at.total + 1, (at.visits[place] or 0) + 1, at.children[place] or false
      at.points[place] = (at.points[place] or 0) + (value > 0 and 1 or value == 0 and 0.5 or 0)
    end
    for i = model.undo and #played or 0, 1, -1 do model.undo(state, played[i]) end
    return not stopped
  end
  repeat until not play_out()

  local best, visits, points = 1, tree.visits, tree.points
  for i = 2, #visits do
    if visits[i] > visits[best] or visits[i] == visits[best] and points[i] > points[best] then best = i end
  end
  return tree.moves[best], { games = tree.total, score = visits[best] and points[best] / visits[best] }
end

return search
