-- The picker's live picture: a small board that plays itself.

local autoplay = require("autoplay")
local field = require("field")

level.rows, level.cols, level.mines, level.no_guess = 6, 9, 9, true
game.clock = "start"

local start = game.start
function game.start()
  start()
  game.dig(3, 4)
end

autoplay.every(0.6)

function game.play_itself()
  local found = state.board:deduce(state.total)
  for _, cell in ipairs(found.mines) do
    if state.board:get(cell[1], cell[2]) ~= field.FLAG then
      game.flag(cell[1], cell[2])
      return
    end
  end
  game.dig(found.safe[1][1], found.safe[1][2])
end
