local lists = require("moonhall.lists")
local text = require("moonhall").text
local village = require("village")
local votes = require("moonhall.votes")

--- A vote of the village, which is secret until all have voted.
local ballot = {}

---@class Motion
---@field name string Of the ask.
---@field prompt string
---@field voters Villager[]
---@field candidates Villager[]
---@field bot fun(p: Villager, candidates: Villager[]): Villager?

---@param p Villager
local function weight(p) return p.vote_weight end

--- Takes one round of votes, and returns who leads it.
---@type fun(motion: Motion, voters: Villager[], candidates: Villager[]): Villager[]
local function round(motion, voters, candidates)
  local room = village.room
  for _, p in ipairs(village.living()) do p.shown.status = nil end
  local ballots = room:ask_all(voters, function(p)
    local choices = lists.without(candidates, p)
    return {
      name = motion.name, prompt = motion.prompt, choices = choices, optional = true, public = true, timeout = room.options.vote_time,
      bot = function() return motion.bot(p, choices) end,
    }
  end, { on_answer = function(p) p.shown.status = text("Voted") end })

  for _, p in ipairs(village.players) do p.shown.claim = nil end
  for _, p in ipairs(voters) do p.shown.status = ballots[p] and text("Voted for {whom}", { whom = ballots[p] }) or text("Abstained") end
  for _, tally in ipairs(votes.tally(ballots, weight)) do
    room:log("{n} {n|vote|votes} for {whom}: {voters}.", { n = tally.count, whom = tally.choice, voters = village.prose(tally.voters) })
  end
  return votes.leaders(ballots, weight)
end

--- After a tie the tied plead and the rest vote again. A second tie chooses nobody.
---@param motion Motion
---@return Villager?
function ballot.hold(motion)
  local leaders = round(motion, motion.voters, motion.candidates)
  if #leaders < 2 then return leaders[1] end
  local others = lists.filter(motion.voters, function(p) return not lists.index(leaders, p) end)
  if #others == 0 then return nil end

  village.announce("A tie between {tied}. They may plead, and the rest vote again.", { tied = village.prose(leaders) })
  village.room:delay(3)
  village.hear(leaders, "plea", "It is a tie. Make your case.", { "I am on your side.", "Look at who voted with whom." })
  leaders = round(motion, others, leaders)
  return #leaders == 1 and leaders[1] or nil
end

return ballot
