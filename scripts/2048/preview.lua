-- The picker's live picture: a board that slides itself.

local autoplay = require("autoplay")

level.map = "..1.\n1.2.\n3241\n7654"

autoplay.every(0.7)

function game.play_itself()
  game.slide(random.pick({ "left", "left", "down", "down", "right" }))
end
