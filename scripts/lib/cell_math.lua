-- Comparing and measuring cells and points, each `{ row, col }`. Rules and drawing may both use it.

local cell_math = {}

---@param one Point
---@param other Point
---@return boolean
function cell_math.is_same(one, other)
  return one[1] == other[1] and one[2] == other[2]
end

-- How far it is from one point to another, along rows and columns. Between cells it is an integer.
---@param from Point
---@param to Point
---@return number
function cell_math.distance(from, to)
  return math.abs(to[1] - from[1]) + math.abs(to[2] - from[2])
end

-- The number from `low` to `high` that is nearest to `value`.
---@param value number
---@param low number
---@param high number
---@return number
function cell_math.clamp(value, low, high)
  return math.max(low, math.min(high, value))
end

return cell_math
