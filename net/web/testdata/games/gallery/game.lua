-- The parts of a layout that the examples leave out.
local function text(words, when) return { type = "text", text = words, when = when } end

return {
  players = 2,
  options = { { key = "rounds", number = { min = 1, max = 9 }, default = 4 } },
  layout = {
    widgets = {
      text("{public.order:name} play {options.rounds} rounds from {public.order.1}"),
      text("unfilled {public.absent}"), text("zero", "public.zero"), text("empty", "public.empty"), text("other", "public.mood is calm"),
      text("not zero", "not public.zero"), text("listed", "public.order is $me"), text("worded", "public.mood is very tense"),
      {
        type = "grid", style = "checks", path = "public.board", last = "public.last",
        pieces = { { value = "k", label = "Red king", color = "red", text = "K" }, { value = "m", color = "blue" } },
      },
      {
        type = "row",
        widgets = {
          { type = "cards", label = "Hand", path = "private.hand", asks = { "play" } },
          { type = "cards", label = "Pile", backs = "public.pile", asks = { "draw" } },
          { type = "counter", label = "Score", icon = "star", path = "public.zero" },
          { type = "list", label = "Order", path = "public.order", style = "badges" },
        },
      },
    },
  },
  play = function(room)
    local p = room.players[1]
    room.public.order, room.public.zero, room.public.empty, room.public.mood = { room.players[2], p }, 0, {}, "very tense"
    room.public.board, room.public.last, room.public.pile = { { "k", 0, 0, "m" }, { 0, 12, 0, 0 } }, { x = 1, y = 1 }, 3
    p.private.hand = { 7, "Skip", { name = "Wild" } }
    local card = p:ask({ name = "play", choices = { "Skip", "Elsewhere" } })
    return { reason = card .. " and " .. p:ask({ name = "draw", choices = { "a", "b", "c" }, hidden = true }) }
  end,
}
