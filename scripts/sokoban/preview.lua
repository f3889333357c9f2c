-- The picker's live picture: a small level, solved.

local autoplay = require("autoplay")

local SOLUTION = { "right", "right", "right", "left", "up", "left" }

level.map = "#######\n#     #\n#.$ # #\n#@ $ .#\n#######"
game.clock = "start"

autoplay.every(0.7)

function game.play_itself()
  game.step(SOLUTION[state.score + 1])
end
