-- The picker's live picture: a small puzzle that solves itself. It is in no pack, so it spoils none.

local autoplay = require("autoplay")
local lines = require("lines")

level.name = { en = "Crab", zh = "螃蟹" }
level.map = [[
  RR.....RR
  RR.K.K.RR
  R.RRRRR.R
  RRRRRRRRR
  .RRRRRRR.
  RR.R.R.RR
]]

autoplay.every(0.22)

-- It stays with a line until that has no more to give.
function game.play_itself()
  local advice = state.working_on and game.find_news(state.working_on)
  if not advice or #advice.cells == 0 then
    advice = assert(game.best_advice(game.find_news))
  end
  state.working_on = advice.line
  local row, col = lines.cell(advice.line, advice.cells[1].place)
  game.sweep(advice.cells[1].mark, row, col, true)
end

-- The picker starts again soon after a win, so the picture is shown for a while first.
function game.finish()
  game.reveal()
  timer.cancel("play_itself")
  timer.after(2, "bow_out")
end

function game.bow_out()
  run.win()
end
