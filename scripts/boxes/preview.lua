-- The picker's live picture: a small game, in which both players draw one of the computer's moves at random.

local autoplay = require("autoplay")

level.size, level.seat1, level.seat2 = 3, "person", "person"

autoplay.every(0.5)

function game.play_itself()
  local move = random.pick(game.search.moves()) --[[@as any[] ]]
  game.line(move[2], move[3], move[4])
end
