-- The picker's live picture: a short game, which Red wins on a slant.

local autoplay = require("autoplay")

local COLUMNS = { 4, 5, 5, 3, 6, 6, 4, 4, 6, 7, 3, 7, 2, 7, 7 }

level.rows, level.seat1, level.seat2 = 5, "person", "person"
game.clock = "start"

autoplay.every(0.7)

function game.play_itself()
  game.drop(COLUMNS[state.drops + 1])
end
