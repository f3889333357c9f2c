-- The picker's live picture: a small level, solved.

local SOLUTION = { "right", "right", "right", "left", "up", "left" }

level.map = "#######\n#     #\n#.$ # #\n#@ $ .#\n#######"
game.clock = "start"

local start = game.start
function game.start()
  start()
  timer.every(0.7, "play_itself")
end

function game.play_itself()
  game.step(SOLUTION[state.score + 1])
end
