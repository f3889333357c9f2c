-- The picker's live picture: a board that slides itself.

level.map = "..1.\n1.2.\n3241\n7654"

local start = game.start
function game.start()
  start()
  timer.every(0.7, "play_itself")
end

function game.play_itself()
  game.slide(random.pick({ "left", "left", "down", "down", "right" }))
end
