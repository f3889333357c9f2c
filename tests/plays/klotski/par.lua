-- Puts the par that would be shown where a test can see it.

local start = game.start
function game.start()
  start()
  state.shown_par = game.par()
end
