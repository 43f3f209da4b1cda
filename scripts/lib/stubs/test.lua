---@meta moonhall.test

--- For files named *_test.lua, which `moonhall test` runs.
local test = {}

--- Adds a test.
---@param name string
---@param body function
function test.case(name, body) end

--- Starts the game of this folder, and runs it until it needs a person.
---@param setup? TestSetup
---@return TestGame
function test.start(setup) end

--- Fails unless two values are the same, all the way down.
---@param actual any
---@param expected any
---@param note? string
function test.equal(actual, expected, note) end

--- Fails unless `actual` holds `part`: it is a table with those fields, a string
--- with that text, or a list with such an item.
---@param actual any
---@param part any
---@param note? string
function test.has(actual, part, note) end

--- Fails if `secret` is anywhere in `actual`, at any depth.
---@param actual any
---@param secret any
---@param note? string
function test.lacks(actual, secret, note) end

--- Fails unless the game refuses a move that `body` makes.
---@param body function
---@param reason? string Text that the reason must hold.
---@return string reason
function test.refused(body, reason) end

--- Fails unless `body`, or the rules that it runs, raise an error.
---@param body function
---@param message? string Text that the error must hold.
---@return string message
function test.fails(body, message) end

---@class TestSetup
---@field players? integer The least that the game allows if left out.
---@field seed? integer
---@field full_seed? string A recorded game's seed, in 64 hexadecimal digits.
---@field options? table
---@field seat_options? table[] What each seat in order has chosen; the rest is filled in as in the hall.
---@field saved? table[] The `p.saved` that each seat in order begins with.
---@field names? string[] "Player 1" and so on if left out.
---@field bots? integer[] The seats that bots play.
---@field levels? integer[] The level of a bot in each seat, from 1 to 3, or 0 for random play.
---@field no_bot_functions? integer[] The seats whose bots answer as if no ask had a `bot`.
---@field rated? boolean Plays it as a rated game.
---@field turn_seconds? integer Plays it as a daily game.
---@field bot_pause? number About how many seconds a bot thinks; none if left out.
---@field shuffles? any[][] For each `room:shuffle` in turn, the values that it puts first.
---@field rolls? integer[] What each `math.random` of whole numbers in turn returns, outside bots.
---@field host? table<string, fun(args: any): any, string?> Stand-ins for what `room:call` calls.
---@field manual? boolean Nothing happens by itself: no bot's turn, timeout, timer or host call.

--- A game under test. Values go in and come out as clients have them: a player is
--- a seat number, and a choice is its key. A move that is refused fails the test.
---@class TestGame
local TestGame = {}

--- One of a seat's open asks, by name or by place from 1; the oldest if left out.
---@alias WhichAsk string | integer

---@param seat integer
---@param value any
---@param ask? WhichAsk
function TestGame:answer(seat, value, ask) end

---@param seat integer
---@param ask? WhichAsk
function TestGame:pass(seat, ask) end

--- Times one ask out now, without moving the clock.
---@param seat integer
---@param ask? WhichAsk
function TestGame:timeout(seat, ask) end

--- Lets a bot answer this once.
---@param seat integer
---@param ask? WhichAsk
function TestGame:bot(seat, ask) end

--- Sends an action from `room:on`.
---@param seat integer
---@param name string
---@param value? any
function TestGame:act(seat, name, value) end

--- Takes the seat's latest answer back.
---@param seat integer
function TestGame:undo(seat) end

--- The player leaves for good, and a bot takes the seat.
---@param seat integer
function TestGame:leave(seat) end

--- A person takes a bot's seat, in a game with late_join.
---@param seat integer
---@param name string
function TestGame:join(seat, name) end

--- As `leave`, but an operator has kicked or banned the player.
---@param seat integer
function TestGame:remove(seat) end

---@param seat integer
function TestGame:offline(seat) end

---@param seat integer
function TestGame:online(seat) end

--- The player has been offline for a while, so a bot stands in where one may.
---@param seat integer
function TestGame:away(seat) end

---@param seat integer
function TestGame:back(seat) end

--- Passes time. Whatever falls due on the way happens.
---@param seconds number
function TestGame:advance(seconds) end

--- Ends the delay, wait or hold that is due first.
function TestGame:timer() end

--- Wakes a `room:wait`, as the Go host would.
---@param name string
---@param data? any
function TestGame:wake(name, data) end

--- Answers a `room:call` in a manual game.
---@param call string | integer Its name, or its place among those open.
---@param result any
---@param err? string
function TestGame:reply(call, result, err) end

--- Lets bots play every seat to the end.
function TestGame:play_out() end

---@return "playing" | "finished" | "failed"
function TestGame:state() end

--- The result, or nil while the game goes on.
---@return any
function TestGame:result() end

--- Seconds of game time.
---@return number
function TestGame:now() end

--- `room.public`, as everyone has it.
---@return any
function TestGame:public() end

--- A seat's `private`, as that seat has it.
---@param seat integer
---@return any
function TestGame:private(seat) end

--- A seat's `p.saved` as it is now, and as it would be stored.
---@param seat integer
---@return any
function TestGame:saved(seat) end

--- All that a viewer sees: `public`, and `private` by seat.
---@param viewer? integer A seat; a watcher if left out.
---@return any
function TestGame:view(viewer) end

--- The oldest ask that a viewer has to answer, or nil.
---@param viewer integer
---@return any
function TestGame:ask(viewer) end

--- A viewer's open asks, oldest first.
---@param viewer? integer A seat; a watcher if left out.
---@return any[]
function TestGame:asks(viewer) end

--- The seats that have an open ask, in seat order.
---@return integer[]
function TestGame:asked() end

--- The actions that a viewer is offered.
---@param viewer? integer A seat; a watcher if left out.
---@return any[]
function TestGame:actions(viewer) end

--- A viewer's chat channels, each `{ name =, write = }`.
---@param viewer? integer A seat; a watcher if left out.
---@return any[]
function TestGame:channels(viewer) end

--- The events that a viewer has been sent, each `{ name =, data = }`.
---@param viewer? integer A seat; a watcher if left out.
---@return any[]
function TestGame:events(viewer) end

--- The lines of narration that a viewer has been sent.
---@param viewer? integer A seat; a watcher if left out.
---@return string[]
function TestGame:log(viewer) end

--- Every message that a viewer has been sent.
---@param viewer? integer A seat; a watcher if left out.
---@return any[]
function TestGame:frames(viewer) end

return test
