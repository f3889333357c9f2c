-- The picker's live picture: a small board that plays itself.

level.rows, level.cols, level.kinds, level.time_limit = 4, 6, 8, 0

local start = game.start
function game.start()
  start()
  timer.every(0.6, "play_itself")
end

function game.play_itself()
  state.wanted = state.selected and state.wanted or random.pick(state.board:links())
  local cell = state.wanted[state.selected and 2 or 1]
  game.pick(cell[1], cell[2])
end
