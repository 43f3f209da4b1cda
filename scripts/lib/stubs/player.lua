---@meta _

--- A seat. Fields that the rules add, such as `p.role`, are never sent: in a
--- view or an event, a player is their seat number.
---@class Player
---@field seat integer From 1.
---@field name string
---@field bot boolean Whether a bot has the seat.
---@field bot_level integer How well a bot should play this seat, from 1 to 3.
---@field options table<string, any> Their `seat_options`, if the game has any.
---@field away boolean Whether a stand-in is answering for this player.
---@field public private table Only this seat sees it. It is read at the end of each step.
---@field saved table<string, any> With `saves = true`, what this user keeps from game to game. Nobody sees it. The keys that the rules change are stored when the game finishes.
---@field [string] any
local Player = {}

--- Asks this seat, and waits for the answer.
---@param spec AskSpec | fun(p: any): (AskSpec | false)? A function is called again after each step, and the ask keeps its clock. Nil passes.
---@return any value
---@return How how
function Player:ask(spec) end

--- Sends this seat an event. The data is copied now.
---@param name string
---@param data? any
function Player:send(name, data) end

--- Tells this seat a line of narration.
---@param text string | number | Text
---@param args? table<string, any> Makes it a template, as for `moonhall.text`.
function Player:log(text, args) end

--- Gives whoever plays this seat the other's asks, events and private view, but
--- not their chat or old log. `other:control(other)` gives them back.
---@param other Player
function Player:control(other) end

--- Says that this player has nothing more to decide. They may leave, and still
--- get the result that the rules give them.
function Player:release() end
