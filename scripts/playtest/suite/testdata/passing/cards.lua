local cards = {}

function cards.all() return { "ace", "king", "queen" } end

function cards.only_a_test_calls()
  return require("moonhall.turns").from(cards.all(), "queen")
end

function cards.nobody_calls()
  local a = 1
  return a
end

return cards
