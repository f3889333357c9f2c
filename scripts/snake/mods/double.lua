-- Food scores double.

local points = game.points
---@return integer
function game.points()
  return 2 * points()
end
