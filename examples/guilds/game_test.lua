local lists = require("moonhall.lists")
local test = require("moonhall.test")

--- The market gets the first four plans, and each seat the next two.
local function start(ids, rounds)
  return test.start({ shuffles = { lists.map(ids, function(id) return { id = id } end) }, options = { rounds = rounds } })
end

local function offered(game, seat, key)
  local part = lists.find(game:ask(seat).one_of, function(each) return each.key == key end)
  return part and part.choices or {}
end

local function ids(game, seat, key) return lists.map(offered(game, seat, key), function(choice) return choice.value.id end) end

local function work(game, seat, key, id)
  game:answer(seat, { key = key, value = assert(lists.index(ids(game, seat, key), id), id .. " is not offered") })
end

local function guild(game, seat) return game:public().guilds[seat] end

local OPENING = { "tower1", "inn1", "bank1", "kiln1", "sawmill1", "school1", "crane1", "hall1", "grove1" }

test.case("a place gives its goods, and is then full", function()
  local game = start(OPENING)
  work(game, 1, "gather", "forest")
  test.equal(guild(game, 1).goods, { wood = 4, stone = 0, cloth = 0, coin = 2 })
  test.equal(ids(game, 2, "gather"), { "quarry", "loom", "mint", "gate", "docks" })
end)

test.case("a plan costs its price, and the market is filled again", function()
  local game = start(OPENING)
  test.equal(ids(game, 1, "buy"), { "inn1", "bank1", "kiln1" })
  work(game, 1, "buy", "bank1")
  test.equal(guild(game, 1).goods.coin, 0)
  test.equal(lists.map(game:public().market, function(plan) return plan.id end), { "tower1", "inn1", "kiln1", "grove1" })
  test.lacks(game:frames(2), "school1")
end)

test.case("a building costs its goods, scores, and has its effect", function()
  local game = start(OPENING)
  test.equal(ids(game, 1, "build"), {})
  work(game, 1, "gather", "quarry")
  work(game, 2, "gather", "docks")
  work(game, 1, "build", "sawmill1")
  test.has(guild(game, 1), { points = 1, goods = { wood = 0, stone = 1 } })
  work(game, 2, "gather", "docks")
  work(game, 1, "gather", "forest")
  test.equal(guild(game, 1).goods.wood, 4)
end)

test.case("the gate gives the next round's first turn, and a school its extra worker", function()
  local game = start(OPENING)
  for _, move in ipairs({ { "quarry", "gate" }, { "loom", "docks" } }) do
    work(game, 1, "gather", move[1])
    work(game, 2, "gather", move[2])
  end
  work(game, 1, "build", "school1")
  work(game, 2, "gather", "docks")
  test.equal({ game:public().round, game:asked(), guild(game, 1).workers, guild(game, 2).workers }, { 2, { 2 }, 4, 3 })
end)

test.case("the log says all that changes between turns", function()
  local game = start({ "tower1", "bank1", "kiln1", "hall1", "grove1", "school1" })
  work(game, 1, "gather", "quarry")
  work(game, 2, "gather", "gate")
  work(game, 1, "build", "grove1")
  while game:public().round == 1 do work(game, game:asked()[1], "gather", "docks") end
  local log = table.concat(game:log(), " ")
  test.has(log, "Player 2 now has the :flag:. Player 1 builds: Grove, worth 2 :star:.")
  test.has(log, "Tower leaves the market. Round 2 begins with Player 2. Player 1 gains 1 :wood: from buildings.")
end)

test.case("a player who may buy no more is told why", function()
  local game = start(OPENING)
  for _, plan in ipairs({ "inn1", "grove1" }) do
    work(game, 1, "buy", plan)
    work(game, 2, "gather", "docks")
  end
  test.has(game:ask(1).prompt, "Your hand is full")
end)

test.case("effects count at the end, and coins break a tie", function()
  local Guild, plans = require("guild"), require("plans")
  ---@type any
  local nobody = {}
  local own = Guild.new(nobody, 7)
  own.town = lists.filter(plans.all(), function(plan) return plan.id == "bank1" or plan.id == "hall1" or plan.id == "inn1" end)
  own:begin_round()
  own:count_points()
  test.equal(own.points, 2 + (2 + 4) + (1 + 3))

  local game = start(OPENING, 3)
  while game:state() == "playing" do work(game, game:asked()[1], "gather", "docks") end
  test.has(game:result(), { winners = { 2 }, reason = "0 points" })
end)
