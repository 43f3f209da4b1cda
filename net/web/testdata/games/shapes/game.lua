-- Asks once in every shape, with no layout, and logs what it gets.
local MARKUP = "<img src=x onerror=alert(1)>"

local function play(room)
  local p = room.players[1]
  room.public.round, room.public.open, room.public.motto = 3, true, MARKUP
  room.public.board = { { "X", "", "O" }, { "", "X", "" }, { "", "", "" } }
  room.public.market = { { name = "Salt", price = 4 }, { name = "Silk", price = 12000 } }
  room.public.scores = { [p] = 7, [room.players[2]] = 9 }
  p.private.hand = { "Qh", "Td", "Td" }
  room:send("omen", { kind = "comet" })
  room:on("tip", { label = "Leave a tip", number = { min = 1, max = 9 } }, function(_, coins) room:log("tip " .. coins) end)

  local function ask(name, spec, show)
    spec.name = name
    local value, how = p:ask(spec)
    room:log(name .. " " .. (how == "passed" and how or tostring(show and show(value) or value)))
  end
  local function spot(cell) return cell.x .. "," .. cell.y end
  local function joined(list) return table.concat(list, "+") end

  ask("board", { cell = { width = 3, height = 3, only = { { x = 2, y = 1 }, { x = 3, y = 3 } } } }, spot)
  ask("colour", { prompt = MARKUP, choices = { "r", "g" }, labels = { "Red", "Green" }, data = { price = 3 } })
  ask("cards", { choices = p.private.hand, pick = { min = 2, max = 2 } }, joined)
  ask("player", { choices = room.players }, function(other) return other.name end)
  ask("blind", { choices = { "a", "b" }, hidden = true })
  ask("bid", { number = { min = 0, max = 5, step = 0.5 }, validate = function(bid) return bid > 2, "bid more than 2" end })
  ask("word", { text = { max = 5 } })
  ask("far", { cell = { width = 8, height = 5 } }, spot)
  ask("trade", {
    fields = {
      { key = "goods", choices = { "salt", "silk" } },
      { key = "amount", number = { min = 1, max = 9 }, default = 2 },
      { key = "pay", one_of = { { key = "later" }, { key = "note", text = {} } } },
    },
  }, function(trade) return joined({ trade.goods, trade.amount, trade.pay.key, trade.pay.value }) end)
  ask("menu", {
    one_of = { { key = "rest" }, { key = "buy", number = { min = 1, max = 3 } }, { key = "sell", choices = { "salt" } } },
  }, function(move) return joined({ move.key, move.value }) end)
  ask("extra", { text = {}, optional = true, timeout = false })
  return { winners = { p }, points = 12 }
end

return { title = "Shapes", players = 2, play = play }
