local test = require("moonhall.test")

local function named(names)
  local cards = {}
  for i, name in ipairs(names) do cards[i] = { name = name } end
  return cards
end

local function end_turn(game) game:answer(game:public().turn, { key = "end" }) end

--- Puts cards on top of each deck, and skips to seat 1's eighth turn, when they have 8 mana and seat 2 has 7.
local function start(first, second)
  local game = test.start({ shuffles = { named(first), named(second) } })
  game:answer(1, {})
  game:answer(2, {})
  for _ = 1, 14 do end_turn(game) end
  return game
end

local function key_of(choices, name)
  for _, choice in ipairs(choices) do
    if choice.label == name then return choice.key end
  end
  error(name .. " is not offered", 3)
end

--- Begins a cast for the player whose turn it is.
local function offer(game, name, viewer)
  local seat = game:public().turn
  game:answer(seat, { key = "cast", value = { key_of(game:ask(viewer or seat).one_of[1].choices, name) } })
end

--- Lets every open response window close.
local function settle(game)
  while game:public().ends_at do game:advance(game:public().ends_at - game:now()) end
end

local function cast(game, ...)
  for _, name in ipairs({ ... }) do
    offer(game, name)
    settle(game)
  end
end

local function respond(game, seat, name) game:answer(seat, key_of(game:ask(seat).choices, name), "respond") end

local function lives(game) return { game:public().seats[1].life, game:public().seats[2].life } end

test.case("both players mulligan at once, and see only their own hand", function()
  local game = test.start({
    shuffles = { named({ "Mind Control", "Spark", "Mend", "Imp", "Echo" }), named({ "Ward", "Ward", "Imp", "Imp" }) },
  })
  test.equal(game:asked(), { 1, 2 })
  game:answer(2, {})
  game:answer(1, { 1 })
  test.has(game:private(1).hand, named({ "Spark", "Mend", "Imp", "Echo" }))
  test.has(game:public().seats[1], { hand = 4, deck = 26, mana = 1 })
  test.lacks(game:frames(2), "Mind Control")
end)

test.case("spells cost mana, and Echo repeats only this turn's damage", function()
  local game = start({ "Spark", "Spark", "Fireball", "Echo" }, {})
  cast(game, "Spark")
  end_turn(game)
  end_turn(game)
  cast(game, "Spark", "Fireball", "Echo")
  test.equal(lives(game), { 20, 2 })
  test.equal(game:public().seats[1].mana, 1)
end)

test.case("Mend heals up to the starting life, and Drain by what gets through", function()
  local game = start({ "Drain", "Mend", "Spark" }, { "Fireball", "Ward" })
  end_turn(game)
  cast(game, "Fireball", "Ward")
  end_turn(game)
  cast(game, "Spark", "Drain")
  test.equal(lives(game), { 16, 18 })
  cast(game, "Mend")
  test.equal(lives(game), { 20, 18 })
  test.equal(game:public().seats[2].relics, {})
end)

test.case("Insight draws, and Pilfer takes a card unseen", function()
  local game = start({ "Insight", "Pilfer" }, { "Time Stop" })
  cast(game, "Insight", "Pilfer")
  test.equal(game:ask(1).choices[1], { key = 1 })
  game:answer(1, 1)
  test.equal(game:private(1).hand[12].name, "Time Stop")
  test.has(game:public().seats, { { hand = 12 }, { hand = 10 } })
  test.lacks(game:frames(), "Time Stop")
end)

test.case("a counter stops a card, which is discarded", function()
  local game = start({ "Imp" }, { "Counterspell" })
  offer(game, "Imp")
  respond(game, 2, "Counterspell")
  settle(game)
  test.equal({ game:public().seats[1].relics, game:public().stack }, { {}, {} })
  test.has(game:public().seats[1].discards, named({ "Imp" }))
end)

test.case("a wizard who holds no response is told so, and nobody else is", function()
  local game = test.start({ options = { packs = { "spells", "responses" } }, shuffles = { named({ "Spark" }), named({ "Spark", "Spark", "Mend", "Mend", "Echo", "Echo" }) } })
  game:answer(1, {})
  game:answer(2, {})
  for _ = 1, 4 do end_turn(game) end
  cast(game, "Spark")
  local told = {}
  for _, frame in ipairs(game:frames(2)) do
    for _, change in ipairs(frame.patch or {}) do told[change.path] = change.value or told[change.path] end
  end
  test.equal(told["/private/2/chance"], "You cannot answer Spark")
  test.lacks(game:frames(1), "cannot answer")
  test.lacks(game:frames(), "cannot answer")
  test.equal(game:private(2).chance, nil)
end)

test.case("a counter can be countered, and so can that", function()
  for counters, life in pairs({ [2] = 14, [3] = 20 }) do
    local game = start({ "Fireball", "Counterspell" }, { "Counterspell", "Counterspell" })
    offer(game, "Fireball")
    for i = 1, counters do respond(game, i % 2 + 1, "Counterspell") end
    settle(game)
    test.equal(lives(game), { 20, life })
  end
end)

test.case("Time Stop ends the turn, with the spell and the Imp's sting", function()
  local game = start({ "Imp", "Fireball" }, { "Time Stop" })
  cast(game, "Imp")
  offer(game, "Fireball")
  respond(game, 2, "Time Stop")
  settle(game)
  test.equal({ game:public().turn, game:public().stack, lives(game) }, { 2, {}, { 20, 20 } })
  test.has(game:public().seats[1].discards, named({ "Fireball" }))
  end_turn(game)
  end_turn(game)
  test.equal(lives(game), { 20, 19 })
end)

test.case("Lens adds before Ward prevents, and Thorns needs damage to get through", function()
  local game = start({ "Lens", "Spark", "Spark" }, { "Ward", "Thorns" })
  end_turn(game)
  cast(game, "Ward", "Thorns")
  end_turn(game)
  cast(game, "Lens", "Spark")
  test.equal(lives(game), { 20, 20 })
  cast(game, "Spark")
  test.equal(lives(game), { 19, 17 })
end)

test.case("the defender orders their Ward and Mirror", function()
  for first, expected in pairs({ Ward = { 17, 0 }, Mirror = { 14, 1 } }) do
    local game = start({ "Fireball" }, { "Ward", "Mirror" })
    end_turn(game)
    cast(game, "Ward", "Mirror")
    end_turn(game)
    cast(game, "Fireball")
    test.has(game:ask(2).choices, { label = first })
    game:answer(2, first, "order")
    test.equal({ lives(game)[1], #game:public().seats[2].relics }, expected, first)
    test.equal(lives(game)[2], 20)
  end
end)

test.case("Shatter breaks the relic chosen", function()
  local game = start({ "Shatter" }, { "Ward", "Imp" })
  test.lacks(game:ask(1), "Shatter")
  end_turn(game)
  cast(game, "Ward", "Imp")
  end_turn(game)
  game:answer(1, { key = "cast", value = { key_of(game:ask(1).one_of[1].choices, "Shatter"), 2 } })
  settle(game)
  test.has(game:log(), "Player 1 casts Shatter at Imp.")
  end_turn(game)
  end_turn(game)
  test.equal(lives(game), { 19, 20 })
  test.equal(#game:public().seats[2].relics, 1)
end)

test.case("Mind Control hands over one turn, in which spells backfire", function()
  local game = start({ "Mind Control" }, { "Fireball", "Spark" })
  cast(game, "Mind Control")
  end_turn(game)
  test.equal({ game:ask(1).seat, game:asks(2) }, { 2, {} })
  test.has(game:view(1).private[2].hand, { name = "Fireball" })
  offer(game, "Fireball", 1)
  settle(game)
  test.equal(lives(game), { 20, 14 })
  end_turn(game)
  test.equal(game:view(1).private[2], nil)
  end_turn(game)
  cast(game, "Spark")
  test.equal(lives(game), { 18, 14 })
end)

test.case("Mind Control ends with a turn that is cut short", function()
  local game = start({ "Mind Control", "Time Stop" }, { "Spark" })
  cast(game, "Mind Control")
  end_turn(game)
  offer(game, "Spark", 1)
  respond(game, 1, "Time Stop")
  settle(game)
  test.equal({ game:public().turn, game:public().seats[2].badges }, { 1, {} })
  test.equal(game:view(1).private[2], nil)
end)

test.case("an empty deck hurts more each turn", function()
  local game = start({}, {})
  while not game:result() do end_turn(game) end
  test.has(game:log(), "Player 2 takes 1 damage from an empty deck.")
  test.has(game:log(), "Player 2 takes 6 damage from an empty deck.")
  test.equal(game:result().winners, { 1 })
end)

test.case("resigning loses, and so does running out of time", function()
  local game = start({}, {})
  game:act(2, "resign")
  test.has(game:result(), { winners = { 1 }, reason = "Player 2 resigns." })
  game = start({}, {})
  game:advance(game:public().clocks[1])
  test.has(game:result(), { winners = { 2 }, reason = "Player 1 loses on time." })
end)

test.case("the deck has only the packs that the host chose", function()
  local game = test.start({ options = { packs = { "relics" } } })
  test.equal(game:public().seats[1].deck, 3)
  game:play_out()
  test.lacks(game:frames(1), { kind = "spell" })
  test.equal(game:state(), "finished")
end)

test.case("a card that cannot be answered is still shown, and lies on the table through the next turn", function()
  local game = test.start({ shuffles = { named({ "Spark" }), {} } })
  game:answer(1, {})
  game:answer(2, {})
  offer(game, "Spark")
  test.equal(lives(game), { 20, 18 })
  test.has(game:events(2), { name = "unopposed", data = { by = 1, card = { name = "Spark" } } })
  end_turn(game)
  test.has(game:public().played, named({ "Spark" }))
  test.has(game:public().seats[1].discards, named({ "Spark" }))
  end_turn(game)
  test.equal(game:public().played, {})
end)
