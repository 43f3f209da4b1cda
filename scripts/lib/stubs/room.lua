---@meta _

--- What `play` gets. Times are seconds, and may be fractions.
---@class Room
---@field players Player[] The seats in order.
---@field turn_seconds? number In a daily room, the length of a turn, which replaces the timeout of every timed ask.
---@field options table<string, any> What the host chose, checked, with the defaults filled in.
---@field public public table Everyone sees it, watchers too. It is read at the end of each step.
local Room = {}

--- Asks several players at once, and waits for all of them.
---@param players Player[]
---@param spec AskSpec | fun(p: any): (AskSpec | false)? One for all, or a function that makes each player's.
---@param options? AskAllOptions
---@return table<any, any> values Keyed by player, in seat order. Those who passed are left out.
---@return table<any, How> hows Keyed by player, in seat order.
function Room:ask_all(players, spec, options) end

--- Asks several players at once, waits for the first who do not pass, and closes
--- the other asks. Passing is always allowed, and silence is a pass.
---@generic P: Player
---@param players P[]
---@param spec AskSpec | fun(p: any): (AskSpec | false)? One for all, or a function that makes each player's.
---@param options? RaceOptions
---@return P[] responders In order of arrival. It may be empty.
---@return table<any, any> values Keyed by player.
function Room:race(players, spec, options) end

--- Runs branches that each may wait, and returns when all have.
---@param ... function
---@return any ... The first result of each.
function Room:together(...) end

--- Runs branches that each may wait. The first to finish cancels the rest, and closes their asks.
---@param ... function
---@return integer index Which one finished.
---@return any ... Its results.
function Room:first(...) end

--- Starts a branch that nobody waits for, once the running code waits or ends. A
--- handler may call it. An error in it fails the game.
---@param f function
---@param ... any Its arguments.
---@return fun() cancel Stops the branch where it waits, and closes its asks.
function Room:spawn(f, ...) end

--- Sleeps.
---@param seconds number
function Room:delay(seconds) end

--- Sleeps until `room:wake(name)`, from a handler, a branch or the Go host.
---@param name string
---@param timeout? number | false Without one it waits for ever.
---@return any data
---@return "woken" | "timeout" how
function Room:wait(name, timeout) end

--- Ends every `room:wait(name)`. They go on when the code now running waits or ends.
---@param name string
---@param data? any
---@return boolean woke False if nothing was waiting. The wake is not kept.
function Room:wake(name, data) end

--- Adds an action that players may send at any time, or with no handler removes it.
--- The names "leave", "offline" and "online" come only from the engine, and with late_join so does "join".
---@param name string
---@param spec ActionSpec | fun(p: any): (ActionSpec | false)? Clients draw it as a button or a form. It is read again after each step; nil hides it.
---@param handler Handler
---@overload fun(self: Room, name: string, handler: Handler?)
function Room:on(name, spec, handler) end

--- Ends the game from anywhere. It does not return.
---@param result? Result
function Room:finish(result) end

--- Sends everyone an event. The data is copied now.
---@param name string
---@param data? any
function Room:send(name, data) end

--- Tells everyone a line of narration.
---@param text string | number | Text
---@param args? table<string, any> Makes it a template, as for `moonhall.text`.
function Room:log(text, args) end

--- Shuffles a list in place, in a way that replays and that tests can stack.
---@generic T
---@param list T[]
---@return T[] list
function Room:shuffle(list) end

--- Seconds of game time. It is fixed within a step, and stops while the server is down.
---@return number
function Room:now() end

--- Sets who is in a chat channel. "all" exists from the start.
---@param name string
---@param members ChannelMembers
function Room:channel(name, members) end

--- Calls a function that the Go host registered, and waits for it.
---@param name string
---@param args? any
---@return any result
---@return string? err
function Room:call(name, args) end

---@class GroupOptions
---@field on_answer? fun(p: any, value: any, how: How) Sees each value as it comes. It cannot wait.
---@field on_pass? fun(p: any, how: How) Sees each pass as it comes, and each timeout that gives no value. It cannot wait.
---@field live? boolean The function that makes the spec is called again after each step, and the asks keep their clocks. Nil passes.

---@class AskAllOptions: GroupOptions
---@field revise? boolean Each ask stays open after its answer, which a later one replaces, until all have answered.

---@class RaceOptions: GroupOptions
---@field n? integer How many answers end the race; 1 if left out.
---@field hold? number It lasts at least so long unless it has `n`, so that speed does not show who could have answered.

--- A list that is left out is the same as the other, except that everyone reads "all".
---@class ChannelMembers
---@field read? Player[]
---@field write? Player[]

--- It cannot wait. Returning `false, reason` refuses the action.
---@alias Handler fun(p: any, value: any): boolean?, (string | Text)?

---@class ActionSpec: Shape
---@field label? string | Text On the button.
---@field confirm? string | Text A question that the client asks before it sends the action.
---@field offer? string A few words, such as "Draw offered". Who has the action reads them under "Your games", and is alerted.
---@field players? Player[] Who has the action; everyone if left out.
---@field validate? Validator
