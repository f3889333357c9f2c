-- The picker's live picture: a small battle in which both sides fire at random.

local autoplay = require("autoplay")
local sea = require("sea")

level.size, level.ships, level.seat1, level.seat2 = 6, "4 3 2", "person", "easy"
game.clock = "start"

local start = game.start
function game.start()
  start()
  state.is_arranging = false
end

autoplay.every(0.5)

function game.play_itself()
  game.fire(table.unpack(random.pick(state.charts[3 - state.turn]:find(sea.UNKNOWN))))
end
