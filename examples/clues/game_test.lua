local lists = require("moonhall.lists")
local test = require("moonhall.test")

local RED_GUIDE, RED, BLUE_GUIDE, BLUE = 1, 2, 3, 4

local WORDS = {}
for word in ([[apple cherry lemon anchor arrow ball bank bell boat book boot bridge broom camel
  camera chair chess clock cloud coin comb crab desk dice doll]]):gmatch("%a+") do WORDS[#WORDS + 1] = word end

--- Red begins, and has the three fruits.
local function start(setup)
  setup = setup or {}
  setup.shuffles = { { { id = "red" } }, WORDS, { "red", "red", "red" } }
  setup.seat_options = {
    { team = "red", role = "guide" }, { team = "red" }, { team = "blue", role = "guide" }, { team = "blue" },
  }
  return test.start(setup)
end

local function pick(game, seat, kind)
  local word = lists.find(game:private(RED_GUIDE).key, function(card) return card.kind == kind end).word
  game:answer(seat, lists.find(game:ask(seat).choices, function(choice) return choice.label == word end).key)
end

local function left(game) return lists.map(game:public().teams, function(team) return team.left end) end

test.case("only the guides have the key, and they cannot chat", function()
  local game = start()
  test.equal(#game:private(BLUE_GUIDE).key, 25)
  test.equal(game:private(RED), { title = "You: Red Guesser" })
  for _, card in ipairs(game:public().cards) do test.equal(card, { word = card.word }) end
  test.equal(game:channels(RED_GUIDE), { { name = "all", write = false } })
  test.equal(left(game), { 9, 8 })
end)

test.case("a clue is one word that is not on the table", function()
  local game = start()
  for word, reason in pairs({
    [" "] = "single word", ["two words"] = "single word", ["moth-drum-banana"] = "single word", ["水果　蔬菜"] = "single word",
    Apples = "APPLE is on the table", ["apple."] = "APPLE is on the table", ["“Apple’s”"] = "APPLE is on the table",
  }) do
    test.refused(function() game:answer(RED_GUIDE, { word = word, count = 1 }) end, reason)
  end
  game:answer(RED_GUIDE, { word = " 水果 ", count = 2 })
  test.equal(game:public().teams[1].clue, "水果 2")
end)

test.case("case is ignored in any script", function()
  local words = require("words")
  test.equal(words.single("flöte!"), "FLÖTE")
  test.equal(words.allowed("tür", { { word = "TÜR" } }), false)
end)

test.case("a team has one guess more than the clue's number", function()
  local game = start()
  game:answer(RED_GUIDE, { word = "fruit", count = 1 })
  pick(game, RED, "red")
  pick(game, RED, "red")
  test.equal(game:asked(), { BLUE_GUIDE })
  test.equal(left(game), { 7, 8 })
end)

test.case("a wrong word ends the turn, and counts for its owner", function()
  local game = start()
  game:answer(RED_GUIDE, { word = "fruit", count = 3 })
  pick(game, RED, "blue")
  game:answer(BLUE_GUIDE, { word = "luck", count = 3 })
  pick(game, BLUE, "blank")
  test.equal(game:asked(), { RED_GUIDE })
  test.equal(left(game), { 9, 7 })
end)

test.case("a turn without a guess gives the rivals a word", function()
  local game = start()
  game:timeout(RED_GUIDE)
  game:answer(BLUE_GUIDE, { word = "luck", count = 1 })
  game:pass(BLUE)
  test.equal(left(game), { 8, 7 })
end)

test.case("a pass that can cost a word is confirmed, and takes the guesser off those to play", function()
  local game = test.start({ players = 6, shuffles = { { { id = "red" } }, WORDS }, seat_options = {
    { team = "red", role = "guide" }, { team = "red" }, { team = "blue", role = "guide" }, { team = "blue" }, { team = "red" }, { team = "blue" },
  } })
  game:answer(RED_GUIDE, { word = "fruit", count = 2 })
  test.has(game:ask(RED).pass.confirm, "the rivals get a word")
  game:pass(RED)
  test.equal(game:public().turn, { 5 })
  test.has(game:log(), "Player 2 passes.")
  pick(game, 5, "red")
  test.equal(game:public().turn, { RED, 5 })
  test.equal(game:ask(RED).pass, { label = "Stop guessing" })
end)

test.case("the trap loses at once, and the key is shown", function()
  local game = start()
  game:answer(RED_GUIDE, { word = "fruit", count = 1 })
  pick(game, RED, "trap")
  test.has(game:result(), { winners = { BLUE_GUIDE, BLUE }, teams = { { RED_GUIDE, RED }, { BLUE_GUIDE, BLUE } } })
  test.equal(lists.filter(game:public().cards, function(card) return not card.kind end), {})
end)

test.case("the last word wins", function()
  local game = start()
  game:answer(RED_GUIDE, { word = "fruit", count = 9 })
  for _ = 1, 9 do pick(game, RED, "red") end
  test.has(game:result(), { winners = { RED_GUIDE, RED }, reason = "Red has found all its words" })
end)

test.case("a bot follows a theme, or a word that it knows", function()
  for _, clue in ipairs({ "Fruits", "grape" }) do
    local game = start({ bots = { RED } })
    game:answer(RED_GUIDE, { word = clue, count = 1 })
    test.equal(left(game), { 8, 8 })
  end
end)

test.case("a bot tries another clue when its last led nowhere", function()
  local game = start()
  local function clue()
    game:bot(RED_GUIDE)
    return game:public().teams[1].clue
  end
  local first = clue()
  pick(game, RED, "blank")
  game:answer(BLUE_GUIDE, { word = "anything", count = 1 })
  pick(game, BLUE, "blank")
  test.lacks(clue(), first)
end)

test.case("bots leave the guessing to the people of their team", function()
  local game = start({ players = 6, bots = { 5, 6 } })
  game:bot(RED_GUIDE)
  test.equal(game:asked(), { RED })
  game:play_out()
  test.equal(#game:result().winners, 3)
end)

test.case("each team needs one guide and a guesser", function()
  local guide, guesser = { team = "red", role = "guide" }, { team = "red", role = "guesser" }
  test.has(select(2, pcall(test.start, { players = 4, seat_options = { guide, guide } })), "exactly one guide")
  test.has(select(2, pcall(test.start, { seat_options = { guide, guesser, guesser, { team = "blue", role = "guide" } } })), "Blue needs a guesser")
end)
