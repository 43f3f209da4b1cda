-- A game in which every kind of input can happen at any time, and shows.
local SPECS = {
  { name = "number", number = { min = 1, max = 9 }, timeout = 5, validate = function(n) return n ~= 4, "not four" end },
  { name = "pick", choices = { 1, 2, 3 }, pick = { min = 1 }, optional = true, timeout = 7 },
  { name = "form", fields = { { key = "say", text = {} }, { key = "at", cell = { width = 9, height = 9 } } }, timeout = 9 },
  { name = "menu", one_of = { { key = "no" }, { key = "card", choices = { { id = 1 }, { id = 2 } } } }, timeout = 9 },
}

return {
  players = 3,
  options = { { key = "rounds", number = { min = 1, max = 99 }, default = 4 } },
  play = function(room)
    local a, b, c = unpack(room.players)
    local function note(...) room.public.last = { what = { ... }, at = room:now(), luck = math.random(1000) } end
    for _, name in ipairs({ "shout", "leave", "offline", "online" }) do
      room:on(name, function(p, value)
        note(name, p.name, value)
        return value ~= 4, "not four"
      end)
    end
    local function asking(p)
      return function()
        local value, how = p:ask(SPECS[math.random(#SPECS)])
        p.private.last = { value = value, how = how }
      end
    end
    local function calling()
      local result, err = room:call("host", room:shuffle({ 1, 2, 3 }))
      note("called", result or err)
    end
    for round = 1, room.options.rounds do
      room:log("Round " .. round)
      room:together(asking(a), asking(a), asking(b), calling, calling, function()
        local data, how = room:wait("bell", 3)
        note(how, data)
      end)
      a:control(round % 2 == 1 and c or a)
      room:send("raced", (room:race({ b, c }, SPECS[1], { hold = 1 })))
      room:delay(2)
    end
    return { winners = { room.players[math.random(3)] } }
  end,
}
