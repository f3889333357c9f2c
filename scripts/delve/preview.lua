-- The picker's live picture: a hero who clears a small floor.

local autoplay = require("autoplay")

level.map = [[
  ###############
  #....#..,..$..#
  #.@..+...r....#
  #..,.#......s.#
  ##.###.$......#
  #....######+###
  #.!..#....,...#
  #.j..+..a...&.#
  #.$..#........#
  ###############
]]
level.health = 30

game.clock = "start"

autoplay.every(0.5)

function game.play_itself()
  local monster = game.threat()
  if monster then
    game.walk(monster.row, monster.col)
  else
    game.explore()
  end
end
