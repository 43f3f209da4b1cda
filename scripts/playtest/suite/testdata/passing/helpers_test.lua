return function(game)
  for _, seat in ipairs(game:asked()) do game:answer(seat, seat) end
end
