local contract = require("contract")
local lists = require("moonhall.lists")
local test = require("moonhall.test")

--- Seat 1 has the spades, seat 2 the hearts, seat 3 the clubs and seat 4 the diamonds.
--- With `mixed`, seats 2 and 3 have swapped their twos.
local function start(mixed)
  local deck = {}
  for suit in ("shcd"):gmatch(".") do
    for rank in ("23456789TJQKA"):gmatch(".") do deck[#deck + 1] = rank .. suit end
  end
  if mixed then deck[14], deck[27] = deck[27], deck[14] end
  return test.start({ shuffles = { deck }, options = { deals = 1 } })
end

local function keys(choices) return lists.map(choices, function(choice) return choice.key end) end

local function win_auction(game, tricks, trumps)
  game:answer(1, { tricks, trumps })
  for seat = 2, 4 do game:pass(seat) end
end

test.case("a bid must beat the last", function()
  local game = start()
  game:answer(1, { 8, "h" })
  local choices = game:ask(2).choices
  test.equal(keys(choices), { 8, 9, 10, 11, 12, 13 })
  test.equal(keys(choices[1].next.choices), { "s", "n" })
end)

test.case("the fourth to speak must bid", function()
  local game = start()
  for seat = 1, 3 do game:pass(seat) end
  test.refused(function() game:pass(4) end)
end)

test.case("the dummy is shown after the lead, and the declarer plays it and must follow suit", function()
  local game = start(true)
  win_auction(game, 7, "s")
  test.lacks(game:frames(2), "Ac")
  game:answer(2, "Ah")
  test.equal(#game:public().seats[3].open, 13)
  test.equal(keys(game:ask(1).choices), { "2h" })
  test.lacks(game:frames(3), "As")
end)

test.case("the table says what was bid, what must be played, and which card took a trick", function()
  local game = start(true)
  win_auction(game, 7, "s")
  test.has(game:log(), "Player 1 won the bidding, and needs 7 tricks with Player 3. Trumps: ♠. Player 2 leads.")
  test.equal(game:ask(2).prompt, "Lead any card")
  game:answer(2, "Ah")
  test.equal(game:ask(1).prompt, "Play for Player 3. Follow suit: ♥ was led")
  game:answer(1, "2h")
  test.equal(game:ask(4).prompt, "No ♥ to follow with: play any card")
  game:answer(4, "Ad")
  game:answer(1, "2s")
  test.has(game:log(), "Player 1 trumps A♥, 2♥, A♦ with 2♠.")
end)

test.case("the lowest trump takes an ace, and a slam scores its bonus", function()
  local game = start()
  win_auction(game, 13, "s")
  game:play_out()
  test.equal(game:public().sheet[1], { label = "13 ♠, took 13", points = { 340, 0 } })
  test.has(game:result(), { winners = { 1, 3 }, reason = "340 points to 0" })
end)

test.case("with no trumps, only the suit that was led takes a trick", function()
  local game = start()
  win_auction(game, 7, "n")
  game:play_out()
  test.has(game:result(), { winners = { 2, 4 }, reason = "210 points to 0" })
end)

test.case("scores", function()
  test.equal({ contract.score({ tricks = 8, trumps = "c" }, 10) }, { 50, 0 })
  test.equal({ contract.score({ tricks = 10, trumps = "n" }, 10) }, { 200, 0 })
  test.equal({ contract.score({ tricks = 10, trumps = "h" }, 8) }, { 0, 60 })
end)
