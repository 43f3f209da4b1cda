local test = require("moonhall.test")

--- One hand for three, with blinds of 10 and 20. Seat 1 holds aces, 2 kings and 3 queens.
local function start()
  return test.start({
    players = 3, options = { hands = 1 },
    shuffles = { { "As", "Ah", "Ks", "Kh", "Qs", "Qh", "2c", "7d", "9c", "3d", "4s" } },
  })
end

test.case("the blinds are posted, and the next seat acts", function()
  local game = start()
  test.has(game:public(), { button = 3, turn = 3 })
  test.has(game:public().seats, { { chips = 990, bet = 10 }, { chips = 980, bet = 20 }, { bet = 0 } })
  test.equal(game:private(2).cards, { "Ks", "Kh" })
  test.has(game:ask(3).one_of, { { key = "fold" }, { label = "Call 20" }, { number = { min = 40, max = 1000 } }, { key = "all_in" } })
  test.has(game:ask(3).one_of[3], { number = { confirm_from = 1000 }, confirm = "Go all in with 1000 chips?" })
  test.refused(function() game:answer(3, { key = "raise", value = 39 }) end)
end)

test.case("a hand that is won without a showdown is never shown", function()
  local game = start()
  game:answer(3, { key = "raise", value = 60 })
  game:answer(1, { key = "fold" })
  game:timeout(2)
  test.has(game:result(), { winners = { 3 }, stacks = { 990, 980, 1030 } })
  test.equal({ game:public().phase, game:public().seats[3].badges }, { "Game over", { "Wins 50" } })
  test.lacks(game:frames(1), "Qs")
end)

test.case("a showdown shows those who stayed in, and the best hand wins", function()
  local game = start()
  game:answer(3, { key = "raise", value = 1000 })
  game:answer(1, { key = "fold" })
  game:answer(2, { key = "call" })
  test.has(game:log(), "Player 2 shows K♠ K♥. Pair of kings, kickers 9 7 4: K♠ K♥ 9♣ 7♦ 4♠.")
  test.has(game:log(), "Player 2 wins the pot of 2010.")
  test.equal(game:result().stacks, { 990, 2010, 0 })
  test.lacks(game:frames(2), "As")
end)

test.case("bots play a full table to the end", function()
  local game = test.start({ players = 9 })
  game:play_out()
  local chips = 0
  for _, stack in ipairs(game:result().stacks) do chips = chips + stack end
  test.equal(chips, 9000)
end)

test.case("whoever is out of chips is free to go", function()
  local game = test.start({
    players = 3, options = { hands = 2 },
    shuffles = { { "As", "Ah", "Ks", "Kh", "Qs", "Qh", "2c", "7d", "9c", "3d", "4s" } },
  })
  game:answer(3, { key = "raise", value = 1000 })
  game:answer(1, { key = "fold" })
  game:answer(2, { key = "call" })
  test.has(game:frames(3), { released = true })
  test.lacks(game:frames(1), "released")
end)

local function cards(words)
  local list = {}
  for card in words:gmatch("%S+") do list[#list + 1] = card end
  return list
end

test.case("a shown hand has its ranks, its kickers and its best five", function()
  for _, case in ipairs({
    { "As 9d", "Kh 7c 5s 3d 2c", "High card A, kickers K 9 7 5", "As Kh 9d 7c 5s" },
    { "Ks 7d", "Kh 7c 5s 5d Tc", "Two pair, kings and 7s, kicker 10", "Ks Kh 7d 7c Tc" },
    { "Ks 7d", "Kh 7c 5s 5d 2c", "Two pair, kings and 7s, kicker 5", "Ks Kh 7d 7c 5s" },
    { "As Ad", "Kh 7c 5s 3d 2c", "Pair of aces, kickers K 7 5", "As Ad Kh 7c 5s" },
    { "7s 7d", "Kh 7c 5s 3d 2c", "Three 7s, kickers K 5", "7s 7d 7c Kh 5s" },
    { "As 2d", "2h 3c 4s 5d Kc", "Straight to 5", "5d 4s 3c 2d As" },
    { "Ks 2h", "Kh 9h 7h 5h 3h", "Flush, K 9 7 5 3", "Kh 9h 7h 5h 3h" },
    { "Ks Kd", "Kh 7c 7s 7d 2c", "Full house, kings over 7s", "Ks Kd Kh 7c 7s" },
    { "7h 9d", "9h 7c 7s 7d 9c", "Four 7s, kicker 9", "7h 7c 7s 7d 9d" },
    { "9s Td", "9h 8h 7h 6h 5h", "Straight flush to 9", "9h 8h 7h 6h 5h" },
  }) do
    local game = test.start({ players = 2, options = { hands = 1 }, shuffles = { cards(case[1] .. " Qc Jd " .. case[2]) } })
    game:answer(1, { key = "all_in" })
    game:answer(2, { key = "call" })
    test.equal({ game:public().seats[1].status, game:public().seats[1].best }, { case[3], cards(case[4]) })
  end
end)

test.case("a split pot shows the hand of each winner, and the board only once", function()
  for board, want in pairs({
    ["Kh 7c 5s 3d 2c"] = { { who = { 2 }, five = "A♦ K♥ 9♣ 7♣ 5♠" }, { who = { 1 }, five = "A♠ K♥ 9♦ 7♣ 5♠" } },
    ["Kh Qh Jh Th Ah"] = { { who = { 2, 1 }, five = "A♥ K♥ Q♥ J♥ 10♥" } },
  }) do
    local game = test.start({ players = 2, manual = true, options = { hands = 1 }, shuffles = { cards("As 9d Ad 9c " .. board) } })
    game:answer(1, { key = "all_in" })
    game:answer(2, { key = "call" })
    while game:public().pot > 0 do game:timer() end
    test.equal(#game:public().shown, #want)
    for i, hand in ipairs(want) do test.equal({ who = game:public().shown[i].who, five = game:public().shown[i].five }, hand) end
  end
end)

test.case("the pot counts the bets that are still on the table", function()
  local game = start()
  test.equal(game:public().pot, 30)
  game:answer(3, { key = "all_in" })
  test.equal(game:public().pot, 1030)
  test.has(game:ask(1).one_of, { { label = "Fold" }, { label = "Call 990, all in" } })
  test.refused(function() game:answer(1, { key = "all_in" }) end)
end)

test.case("the deed that closes a round is seen before the next card", function()
  local game = start()
  game:answer(3, { key = "call" })
  game:answer(1, { key = "call" })
  test.lacks(game:frames(), "Checks")
  local before = game:now()
  game:answer(2, { key = "call" })
  local frames = game:frames()
  test.has(frames[#frames - 1].patch, { value = "Checks" })
  test.equal({ game:public().phase, game:now() - before }, { "Flop", 1.5 })
end)

test.case("the log has the blinds, a timeout and a returned bet, and ends with the last hand", function()
  local game = start()
  game:answer(3, { key = "raise", value = 60 })
  game:answer(1, { key = "fold" })
  game:timeout(2)
  test.equal(game:log(), {
    "Hand 1 of 1.", "Player 1 posts the small blind of 10.", "Player 2 posts the big blind of 20.",
    "Player 3 raises to 60.", "Player 1 folds.", "Player 2 ran out of time.", "Player 2 folds.",
    "Player 3 takes back 40 that nobody called.", "Player 3 wins the pot of 50.",
  })
  test.equal(game:public().placings[1], { place = 1, who = 3, chips = 1030 })
end)

--- Five players, of whom seat 5 knocks one out in the first hand.
local function knock_out(seat)
  local game = test.start({ players = 5, shuffles = { cards("Ks Kh Qs Qh Js Jh Ts Th As Ah 2c 7d 9c 3d 4s") } })
  for _, due in ipairs({ 3, 4, 5, 1, 2 }) do game:answer(due, { key = due == 5 and "all_in" or due == seat and "call" or "fold" }) end
  return game
end

local function bets(game)
  local found = {}
  for seat, shown in ipairs(game:public().seats) do found[seat] = shown.bet end
  return found
end

test.case("when the big blind goes out, the small blind is dead, and then the button", function()
  local game = knock_out(2)
  test.equal({ game:public().button, bets(game) }, { 1, { 0, 0, 20, 0, 0 } })
  for _, seat in ipairs({ 4, 5, 1 }) do game:answer(seat, { key = "fold" }) end
  test.equal({ game:public().button, bets(game) }, { 2, { 0, 0, 10, 20, 0 } })
end)

test.case("when the small blind goes out, the button is dead, and the same player acts last again", function()
  local game = knock_out(1)
  test.equal({ game:public().button, bets(game) }, { 1, { 0, 10, 20, 0, 0 } })
  for _, seat in ipairs({ 4, 5, 2, 3, 2, 3, 4, 5 }) do game:answer(seat, { key = "call" }) end
  test.equal(game:public().phase, "Turn")
end)
