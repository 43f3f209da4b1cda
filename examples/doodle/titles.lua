-- Prompts and lies are written alike, so that no capital or full stop gives one away.
local lists = require("moonhall.lists")
local moonhall = require("moonhall")

local titles = { LONGEST = 40 }

-- Decoys make up this number, so that three players still have a choice.
local FEWEST = 4

---@class Title
---@field words string
---@field real boolean?
---@field authors Player[]
---@field voters Player[]

---@param typed string
---@return string
function titles.tidy(typed)
  local spaced = moonhall.lower(typed):gsub("　", " "):gsub("。", "."):gsub("！", "!"):gsub("’", "'"):gsub("[%s%c]+", " ")
  return (spaced:gsub("^ ", ""):gsub("[ .!]+$", ""))
end

---@type fun(lie: string, truth: string): boolean, string?
function titles.allowed(lie, truth)
  if titles.tidy(lie) == "" then return false, "Write a few words." end
  return titles.tidy(lie) ~= truth, "That is the real title! Write a false one."
end

--- As a template's value, it is never translated and draws no icons.
---@param title { words: string }
function titles.shown(title) return moonhall.text("{words}", { words = title.words }) end

--- The truth, each different lie, and decoys if those are few.
---@type fun(truth: string, lies: table<Player, string>, prompts: Prompts): Title[]
function titles.gather(truth, lies, prompts)
  local all = { { words = truth, real = true, authors = {}, voters = {} } }
  local function entry(words)
    local known = lists.find(all, function(title) return title.words == words end)
    if not known then all[#all + 1] = { words = words, authors = {}, voters = {} } end
    return known or all[#all]
  end
  for p, lie in pairs(lies) do table.insert(entry(titles.tidy(lie)).authors, p) end
  while #all < FEWEST do entry(prompts:any()) end
  return all
end

---@class Prompts
---@field list string[]
---@field dealt integer
local Prompts = {}
Prompts.__index = Prompts

function Prompts:deal()
  self.dealt = self.dealt + 1
  return self.list[self.dealt]
end

--- One that nobody has drawn.
function Prompts:any() return self.list[math.random(self.dealt + 1, #self.list)] end

---@param room Room
---@return Prompts
function titles.prompts(room)
  local path, list = "data/prompts." .. room.options.prompts .. ".txt", {}
  local file, needed = moonhall.words(path), #room.players * room.options.rounds + FEWEST
  assert(file:size() >= needed, path .. " needs at least " .. needed .. " prompts")
  for n = 1, file:size() do list[n] = titles.tidy(assert(file:at(n))) end
  return setmetatable({ list = room:shuffle(list), dealt = 0 }, Prompts)
end

return titles
