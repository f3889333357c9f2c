-- The picker's live picture: a small puzzle, solved. It is none of the levels, so it spoils none.

local autoplay = require("autoplay")

local SOLUTION = {
  { 3, 1, 4, 1 },
  { 3, 2, 3, 1 },
  { 3, 4, 3, 3 },
  { 4, 3, 4, 2 },
  { 4, 4, 3, 5 },
  { 3, 3, 4, 5 },
  { 1, 3, 3, 3 },
}

level.map = [[
  VVCCVV
  VVCCVV
  oHHHHo
  ..oo..
]]
game.clock = "start"

autoplay.every(0.8)

function game.play_itself()
  game.slide(table.unpack(SOLUTION[state.score + 1]))
end
