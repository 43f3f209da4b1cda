---@meta moonhall

local moonhall = {}

--- Marks a table to be sent as a JSON object, even when it is empty or keyed by numbers.
---@generic T: table
---@param t? T A new table if left out.
---@return T
function moonhall.map(t) end

--- Runs `body`. If the branch is cancelled while `body` waits, `cleanup` runs.
---@param body function
---@param cleanup function It cannot wait.
---@return any ... What `body` returns.
function moonhall.on_cancel(body, cleanup) end

--- A table that belongs to the running branch. A field that it lacks is read from
--- the branch that started it.
---@return table
function moonhall.branch() end

--- Fails the game with an error that no `pcall` can catch.
---@param problem any
function moonhall.fail(problem) end

--- Makes every answer so far final. Call it where the rules show a player something new.
function moonhall.no_undo() end

--- In a `bot`, the share of its allowance that is left, from 1 to 0. Elsewhere in the rules it is 1.
---@return number
function moonhall.budget() end

--- For a loop over every way to lay a piece, each as the rules would get it.
---@param place PlaceSheet
---@return fun(): Placement
function moonhall.placements(place) end

--- The text of a file in a data/ folder, with no byte order mark and with "\n" line ends.
---@param path string From the game's folder, such as "data/words.txt".
---@return string
function moonhall.read(path) end

--- The rows of a sheet, keyed by its header in lower case with "_" for spaces. A plain number is one, and an empty cell is nil.
---@param path string Such as "data/cards.csv".
---@return table<string, any>[]
function moonhall.csv(path) end

--- The value of a JSON file.
---@param path string Such as "data/map.tmj".
---@return any
function moonhall.json(path) end

--- The lines of a file, in any letter case. All rooms share it.
---@class WordSet
---@field has fun(self: WordSet, word: string): boolean
---@field starts fun(self: WordSet, prefix: string): boolean Whether any word begins so.
---@field size fun(self: WordSet): integer
---@field at fun(self: WordSet, n: integer): string? The nth in order, as it is written.

---@param path string Such as "data/words.txt".
---@return WordSet
function moonhall.words(path) end

--- In capitals, in any script.
---@param s string
---@return string
function moonhall.upper(s) end

--- In small letters, in any script.
---@param s string
---@return string
function moonhall.lower(s) end

--- Its characters, as people count them.
---@param s string
---@return string[]
function moonhall.letters(s) end

--- The sorted names of the Lua files, data files and folders with any in a folder of the rules.
---@param folder string
---@return string[]
function moonhall.list(folder) end

--- Words that each player reads in their own language. `tostring` gives them as written.
---@class Text

--- A text for a prompt, a label, a reason or a view, which lang/ translates.
---@param template string With args, `{name}` is a value and `{n|card|cards}` a plural.
---@param args? table<string, any> Strings, numbers, players, texts, and lists of those.
---@return Text
function moonhall.text(template, args) end

return moonhall
