local lists = require("moonhall.lists")

--- Counting votes.
local votes = {}

---@class Tally
---@field choice any
---@field count number
---@field voters Player[] In seat order.

--- Counts ballots such as `room:ask_all` returns. A ballot of `false` abstains.
--- The most voted choice comes first; ties keep the seat order of their first voters.
---@param ballots table<Player, any>
---@param weight? fun(voter: any): number What a voter's ballot counts for; 1 if left out.
---@return Tally[]
function votes.tally(ballots, weight)
  local voters, tallies, by_choice = {}, {}, {}
  for voter, choice in pairs(ballots) do
    if choice then voters[#voters + 1] = voter end
  end
  table.sort(voters, function(a, b) return a.seat < b.seat end)
  for _, voter in ipairs(voters) do
    local choice, count = ballots[voter], weight and weight(voter) or 1
    if count > 0 then
      if not by_choice[choice] then
        by_choice[choice] = { choice = choice, count = 0, voters = {} }
        table.insert(tallies, by_choice[choice])
      end
      by_choice[choice].count = by_choice[choice].count + count
      table.insert(by_choice[choice].voters, voter)
    end
  end
  table.sort(tallies, function(a, b)
    if a.count ~= b.count then return a.count > b.count end
    return a.voters[1].seat < b.voters[1].seat
  end)
  return tallies
end

--- The choices with the most votes: several in a tie, none if nobody voted.
---@param ballots table<Player, any>
---@param weight? fun(voter: any): number
---@return any[]
function votes.leaders(ballots, weight)
  local best = lists.best(votes.tally(ballots, weight), function(tally) return tally.count end)
  return lists.map(best, function(tally) return tally.choice end)
end

--- The choice with more votes than any other, or nil.
---@param ballots table<Player, any>
---@param weight? fun(voter: any): number
---@return any
function votes.winner(ballots, weight)
  local leaders = votes.leaders(ballots, weight)
  return #leaders == 1 and leaders[1] or nil
end

return votes
