-- The picker's live picture: a small board on which both sides place at random.

local autoplay = require("autoplay")

level.size, level.seat1, level.seat2 = 6, "person", "person"
game.clock = "start"

autoplay.every(0.9)

function game.play_itself()
  local cell = random.pick(game.placements(state.turn))
  if cell then
    game.place(cell[1], cell[2])
  else
    game.pass()
  end
end
