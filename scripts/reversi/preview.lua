-- The picker's live picture: a small board on which both sides place at random.

level.size, level.seat1, level.seat2 = 6, "person", "person"
game.clock = "start"

local start = game.start
function game.start()
  start()
  timer.every(0.9, "play_itself")
end

function game.play_itself()
  local cell = random.pick(game.placements(state.turn))
  if cell then
    game.place(cell[1], cell[2])
  else
    game.pass()
  end
end
