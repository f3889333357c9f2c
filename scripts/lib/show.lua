-- Small helpers for `game.draw`.

local show = {}

-- Turns an effect's progress into motion that starts fast and settles.
---@param progress number
---@return number
function show.ease(progress)
  return 1 - (1 - progress) ^ 3
end

-- The point `progress` of the way from one cell to another.
---@param from Point
---@param to Point
---@param progress number
---@return number row
---@return number col
function show.between(from, to, progress)
  return from[1] + (to[1] - from[1]) * progress, from[2] + (to[2] - from[2]) * progress
end

-- Whole seconds as minutes and seconds, such as "3:07".
---@param seconds number
---@return string
function show.clock(seconds)
  local whole = math.floor(seconds)
  return string.format("%d:%02d", whole // 60, whole % 60)
end

-- The newest running effect of that name, or nothing.
---@param name string
---@return number? progress
---@return any data
function show.latest(name)
  local newest_progress, newest_data
  for progress, data in draw.effects(name) do
    newest_progress, newest_data = progress, data
  end
  return newest_progress, newest_data
end

-- A ring of sparks that fly out from a cell and fade.
---@param row number
---@param col number
---@param colour Colour
---@param progress number
---@param reach number? how far they fly, in cells
function show.sparks(row, col, colour, progress, reach)
  local SPARKS = 8
  local distance = (reach or 0.8) * show.ease(progress)
  for spark = 1, SPARKS do
    local angle = 2 * math.pi * spark / SPARKS
    local look = { size = 0.2 * (1 - progress), alpha = 1 - progress ^ 2 }
    draw.circle(row + distance * math.sin(angle), col + distance * math.cos(angle), colour, look)
  end
end

return show
