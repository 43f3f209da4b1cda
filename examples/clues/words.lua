local moonhall = require("moonhall")

local words = {}

--- Spaces and marks beyond ASCII: no-break, general and full-width ones.
local WIDE_MARKS = { "\194[\160-\191]", "\226[\128\129].", "\227\128[\128-\132\136-\191]", "\227\131\187", "\239\188[\128-\143\154-\160]" }

--- A clue in capitals with no marks round it, or nil unless it is one word. An apostrophe parts none.
---@param clue string
---@return string?
function words.single(clue)
  if clue:find("^%a+$") then return clue:upper() end
  clue = clue:gsub("\226\128\153", "'")
  for _, mark in ipairs(WIDE_MARKS) do clue = clue:gsub(mark, " ") end
  clue = clue:match("^[%s%p%c]*(.-)[%s%p%c]*$")
  if clue ~= "" and not clue:gsub("'", ""):find("[%s%p%c]") then return moonhall.upper(clue) end
end

--- Whether a clue is one word that gives away none of those still in play.
---@param given string
---@param open WordCard[]
---@return boolean allowed
---@return (string | Text)? reason
function words.allowed(given, open)
  local clue = words.single(given)
  if not clue then return false, moonhall.text("A clue is a single word.") end
  clue = clue:gsub("'", "")
  local plural, singular = clue .. "S", clue:match("^(.*)S$")
  for _, card in ipairs(open) do
    local word = card.word
    if word == clue or word == plural or word == singular then return false, moonhall.text("{word} is on the table.", { word = word }) end
  end
  return true
end

return words
