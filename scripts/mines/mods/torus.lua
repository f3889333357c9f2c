-- Opposite edges meet, so every cell has a full set of neighbours.

local neighbourhood = game.neighbourhood
---@return Neighbourhood
function game.neighbourhood()
  local near = neighbourhood()
  near.wrap = true
  return near
end
