-- The picker's live picture: a small board on which each side takes one of its likeliest moves.

local autoplay = require("autoplay")

local CHOICES = 4

level.size, level.seat1, level.seat2 = 9, "person", "person"
game.clock = "start"

autoplay.every(0.7)

local moves = assert(game.search.moves)
function game.play_itself()
  local listed = moves()
  local move = listed[random.int(1, math.min(CHOICES, #listed))]
  game.place(table.unpack(move --[[@as integer[] ]], 2))
end
