-- Each number counts the mines a knight's move away.

local KNIGHT = { { -2, -1 }, { -2, 1 }, { -1, -2 }, { -1, 2 }, { 1, -2 }, { 1, 2 }, { 2, -1 }, { 2, 1 } }

local neighbourhood = game.neighbourhood
---@return Neighbourhood
function game.neighbourhood()
  local near = neighbourhood()
  near.shape = KNIGHT
  return near
end

return {
  title = { en = "Knight", zh = "马步" },
  about = { en = "Numbers count mines a knight's move away", zh = "数字表示相隔一个马步的雷数" },
}
