--- Draws by agreement. An offer stands until it is answered, or its receiver moves.
local draws = {}

--- Gives the players their actions, and returns a function to call after each move.
---@param room Room
---@return fun(p: Player) moved
function draws.allow(room)
  local receiver ---@type Player?
  local may_offer = { true, true } -- by seat: once for each move made, so that nobody can pester
  local update ---@type function

  local function offer(p)
    receiver, may_offer[p.seat] = room.players[3 - p.seat], false
    room:log("{who} offers a draw.", { who = p })
    update()
  end

  local function decline(p)
    receiver = nil
    room:log("{who} declines the draw.", { who = p })
    update()
  end

  function update()
    local offering = {}
    for _, p in ipairs(room.players) do
      if may_offer[p.seat] and not receiver then offering[#offering + 1] = p end
    end
    room.public.draw_offer = receiver and room.players[3 - receiver.seat]
    room:on("offer_draw", { label = "Offer a draw", confirm = "Offer a draw?", players = offering }, offer)
    local accept = { label = "Accept the draw", confirm = "Agree to a draw?", offer = "Draw offered", players = { receiver } }
    room:on("accept_draw", accept, function()
      room:finish({ reason = "agreement" })
    end)
    room:on("decline_draw", { label = "Decline", players = { receiver } }, decline)
  end

  update()
  return function(p)
    local has_offered = not may_offer[p.seat]
    may_offer[p.seat] = true
    if p == receiver then decline(p) elseif has_offered then update() end
  end
end

return draws
