-- The four ways to step on a grid.

---@class Direction
---@field rows integer
---@field cols integer
---@field opposite string

local directions = {}

directions.NAMES = { "up", "down", "left", "right" }

---@type table<string, Direction>
directions.STEPS = {
  up = { rows = -1, cols = 0, opposite = "down" },
  down = { rows = 1, cols = 0, opposite = "up" },
  left = { rows = 0, cols = -1, opposite = "right" },
  right = { rows = 0, cols = 1, opposite = "left" },
}

-- The cell one step from (row, col).
---@param row integer
---@param col integer
---@param name string
---@return integer row
---@return integer col
function directions.step(row, col, name)
  local step = directions.STEPS[name]
  return row + step.rows, col + step.cols
end

return directions
