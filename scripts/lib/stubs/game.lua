---@meta _

--- What game.lua returns.
---@class Game
---@field title? string The folder's name if left out.
---@field description? string
---@field author? string
---@field version? string Such as "1.2".
---@field license? string Such as "CC BY 4.0".
---@field players integer | PlayerRange
---@field options? ShapePart[] What the host chooses before the game.
---@field seat_options? ShapePart[] What each player chooses before the game, for all to see. One choice from `choices` needs no default.
---@field check_seats? fun(players: Player[], options: table<string, any>): any, (string | Text)? Returns true, or false and why the game cannot start. The players have only seat, name, bot and options.
---@field layout? Layout How the page draws the views.
---@field daily? boolean The game may also be played at a turn every few hours or days.
---@field late_join? boolean A person may take a bot's seat in a running game. The action "join" tells the rules.
---@field comments? boolean A player may leave a comment after a game, which `moonhall stats` shows.
---@field saves? boolean Each user keeps a `p.saved` from one game to the next.
---@field stand_in? boolean Whether a bot answers for an absent player. If left out it does, except in a rated game for two.
---@field play fun(room: Room): Result?

---@class PlayerRange
---@field min integer
---@field max integer

--- How a game ended. Everyone sees all of it, other fields too.
---@class Result
---@field winners? Player[] None is a draw, unless there are losers.
---@field losers? Player[] With no winners, these lose: a solo or co-operative loss.
---@field score_sheet? ScoreRow[] Clients show it with totals.
---@field reason? string | Text A few words on why, which clients show with the result.
---@field ranking? Player[][] Places for ratings, best first; each is a list of those who share it.
---@field teams? Player[][] Those who are never rated against one another.
---@field labels? table<Player, string | string[]> Such as a role or a deck. `moonhall sim` reports the win rate of each.
---@field [string] any

---@class ScoreRow
---@field label string | Text
---@field points table<Player | integer, number> By player, or by seat.
