-- The picker's live picture: a small board that plays its own hints.

local autoplay = require("autoplay")

level.rows, level.cols, level.kinds, level.moves = 5, 7, 5, 0

game.clock = "start"

autoplay.every(2)

function game.play_itself()
  game.swap(table.unpack(game.best_move()))
end
