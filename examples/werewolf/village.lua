local events = require("moonhall.events")
local lists = require("moonhall.lists")
local text = require("moonhall").text

--- The state that all the rules share. Each room has its own copy of this file.
---@class Village
---@field room Room
---@field players Villager[]
---@field dying Death[] Deaths that are yet to be mourned.
local village = { DUSK = 1, MIDNIGHT = 2, SMALL_HOURS = 3, dying = {} }

---@class Villager: Player
---@field role Role
---@field team string Who they win with.
---@field vote_weight number
---@field trust table<Villager, number> What they know of others, for their bot: 1 a friend, -1 a foe.
---@field shown { alive: boolean, badges: Text[], status: Text?, claim: Text?, role: Text? } What everyone sees.

---@class Night: Event
---@field number integer
---@field ballots table<Villager, Villager> The wolves' votes.
---@field victim Villager? Whom the wolves attack.
---@field safe table<Villager, boolean> Who would survive that.
---@field doomed table<Villager, string> Who else dies at dawn, and of what.

---@class Death: Event
---@field player Villager
---@field cause string Such as "wolves" or "vote".

--- Cancel it to save the player.
events.define("death", {
  ---@param death Death
  main = function(death)
    death.player.shown.alive, death.player.shown.status = false, text("Dead")
    table.insert(village.dying, death)
  end,
})
--- A death has been announced, and may bring others. Has `player` and `cause`.
events.define("farewell")
--- The game goes on without a `player`, who has had their last words.
events.define("burial")

---@param room Room
function village.found(room)
  village.room, village.players = room, room.players
  room.public.seats = {}
  for _, p in ipairs(village.players) do
    p.vote_weight, p.trust, p.shown, p.private.notes = 1, {}, { alive = true, badges = {} }, {}
    room.public.seats[p.seat] = p.shown
  end
end

---@param group? string Keeps to the roles of one group.
---@return Villager[]
function village.living(group)
  local living = {}
  for _, p in ipairs(village.players) do
    if p.shown.alive and (not group or p.role.group == group) then living[#living + 1] = p end
  end
  return living
end

---@param p Villager
---@return Villager[]
function village.others(p)
  local others = {}
  for _, other in ipairs(village.players) do
    if other ~= p and other.shown.alive then others[#others + 1] = other end
  end
  return others
end

---@param p Villager
---@param cause string
---@return boolean died
function village.kill(p, cause)
  return p.shown.alive and not events.run("death", { player = p, cause = cause }).cancelled
end

--- Such as "Ann, Ben and Cy".
---@param items (Villager|Text)[]
---@return Villager|Text
function village.prose(items)
  if #items == 1 then return items[1] end
  return text("{others} and {last}", { others = { unpack(items, 1, #items - 1) }, last = items[#items] })
end

--- Logs a line that nobody should miss, and shows it over the table.
---@param template string
---@param args? table
function village.announce(template, args)
  local words = text(template, args)
  village.room:log(words)
  village.room:send("news", { words = words })
end

--- Tells a player a secret, which stays in their view.
---@param p Villager
---@param template string
---@param args? table
function village.tell(p, template, args)
  local words = text(template, args)
  table.insert(p.private.notes, words)
  p:log(words)
end

--- Asks for a night action, which may always be left undone. Its time runs out just before
--- the hour does, as an ask that the hour's end took away would not be told as a timeout.
---@param p Villager
---@param spec AskSpec
---@return any
function village.ask_at_night(p, spec)
  spec.optional, spec.timeout = true, village.room.options.night_time - 0.01
  return (p:ask(spec))
end

--- Lets each of some players say one thing to everyone.
---@param players Villager[]
---@param name string
---@param prompt string
---@param bot_lines string[]
function village.hear(players, name, prompt, bot_lines)
  local room = village.room
  local read_at = 0 -- when the page will have shown each speech in turn, at 20 bytes a second
  room:ask_all(players, {
    name = name, prompt = prompt, text = { max = 300 }, optional = true, public = true, timeout = room.options.speech_time,
    bot = function() return lists.random(bot_lines) end,
  }, {
    on_answer = function(p, typed)
      local line = (p.bot or p.away) and bot_lines[lists.index(bot_lines, typed)] -- only the game's own are translated
      local speech = { who = p, words = line and text(line) or typed:gsub("%c", " ") }
      room:log("{who}: “{words}”", speech)
      room:send("speech", speech)
      read_at = math.max(read_at, room:now() + 2) + math.max(3, 1 + #typed / 20)
    end,
  })
  if read_at > room:now() then room:delay(math.min(read_at - room:now(), 60)) end
end

return village
