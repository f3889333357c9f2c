-- The picker's live picture: a small board that plays itself.

local autoplay = require("autoplay")

level.rows, level.cols, level.kinds, level.time_limit = 4, 6, 8, 0

autoplay.every(0.6)

function game.play_itself()
  state.wanted = state.selected and state.wanted or random.pick(state.board:links())
  local cell = state.wanted[state.selected and 2 or 1]
  game.pick(cell[1], cell[2])
end
