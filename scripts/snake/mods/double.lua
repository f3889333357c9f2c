-- Food scores double.

local points = game.points
---@return integer
function game.points()
  return 2 * points()
end

return {
  title = { en = "Double", zh = "双倍得分" },
  about = { en = "Food scores double", zh = "食物的得分加倍" },
}
