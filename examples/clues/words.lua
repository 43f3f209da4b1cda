local moonhall = require("moonhall")

local words = {}

--- The lines of a data file, in lower case, without blank ones, comments and repeats.
---@param path string
---@return string[]
function words.lines(path)
  local lines, seen = {}, {}
  for line in moonhall.read(path):lower():gmatch("[^\n]+") do
    line = line:match("^%s*(.-)%s*$")
    if line:find("^[^#]") and not seen[line] then lines[#lines + 1], seen[line] = line, true end
  end
  return lines
end

--- Whether a clue is one word that gives away none of those still in play.
---@param clue string
---@param open WordCard[]
---@return boolean allowed
---@return (string | Text)? reason
function words.allowed(clue, open)
  clue = clue:lower():match("^%s*(.-)%s*$")
  if clue == "" or clue:find("[%s,;/]") then return false, moonhall.text("A clue is a single word.") end
  for _, card in ipairs(open) do
    local word = card.word:lower()
    if clue == word or clue == word .. "s" or clue .. "s" == word then return false, moonhall.text("{word} is on the table.", { word = card.word }) end
  end
  return true
end

return words
