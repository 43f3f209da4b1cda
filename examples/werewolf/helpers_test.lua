local test = require("moonhall.test")

--- What the other tests share. Whoever a test leaves alone lets their time run out.
local play = {}

--- Starts a game of eight, with wolves in seats 1 and 2 and the special roles from seat 3.
function play.start(specials, setup)
  setup = setup or {}
  local second_wolf = setup.wolf_king and "wolf_king" or "werewolf"
  local roles = setup.wolf_king and { second_wolf, unpack(specials) } or specials
  return test.start({
    players = setup.players or 8,
    options = { roles = roles, goal = setup.goal, sheriff = setup.sheriff },
    shuffles = { { "werewolf", second_wolf, unpack(specials) } },
  })
end

--- Lets time pass until a seat is asked something, and returns the ask.
function play.wait_for(game, seat, name)
  for _ = 1, 200 do
    local ask = game:ask(seat)
    if ask and ask.name == name then return ask end
    game:advance(5)
  end
  error(("seat %d was never asked %q"):format(seat, name), 2)
end

function play.answer(game, seat, name, value)
  play.wait_for(game, seat, name)
  game:answer(seat, value)
end

--- Has the wolf in seat 1 choose the night's victim.
function play.hunt(game, victim) play.answer(game, 1, "kill", victim) end

--- Casts votes, keyed by seat, and has everyone else abstain.
function play.vote(game, name, ballots)
  play.wait_for(game, next(ballots), name)
  for _, seat in ipairs(game:asked()) do
    if ballots[seat] then game:answer(seat, ballots[seat]) else game:pass(seat) end
  end
end

--- Has seat 4 cast the day's only vote.
function play.exile(game, seat) play.vote(game, "vote", { [4] = seat }) end

function play.dead(game)
  local dead = {}
  for seat, shown in ipairs(game:public().seats) do
    if not shown.alive then dead[#dead + 1] = seat end
  end
  return dead
end

return play
