-- Opposite edges meet, so every cell has a full set of neighbours.

local neighbourhood = game.neighbourhood
---@return Neighbourhood
function game.neighbourhood()
  local near = neighbourhood()
  near.wrap = true
  return near
end

return {
  title = { en = "Torus", zh = "环面" },
  about = { en = "Opposite edges meet", zh = "棋盘上下相连，左右相连" },
}
