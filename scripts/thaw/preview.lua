-- The picker's live picture: a small level, solved by sliding.

local autoplay = require("autoplay")

local SOLUTION = { "right", "down", "right", "down", "left" }

level.map = [[
  ########
  #@*~~~o#
  #.~~~~~#
  #.~~~~~#
  #o~~~*.#
  ########
]]
game.clock = "start"

autoplay.every(0.8)

function game.play_itself()
  game.step(SOLUTION[state.score + 1])
end
