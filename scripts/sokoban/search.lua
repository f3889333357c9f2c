-- What the host's solver should know: which moves there are, and how many pushes are left at the least.

local directions = require("directions")
local warehouse = require("warehouse")

local GOAL, BOX, PLAYER, WALL = warehouse.GOAL, warehouse.BOX, warehouse.PLAYER, warehouse.WALL
-- In place of a number of pushes.
local NEVER, SOLID = -1, -2
local CORNERS = { { -1, -1 }, { -1, 1 }, { 1, -1 }, { 1, 1 } }

---@param board Grid
---@param row integer
---@param col integer
---@return boolean
local function is_open(board, row, col)
  return (board:get(row, col) or WALL) < WALL
end

-- For each cell, the fewest pushes that would take a box from there to a goal if no other box were in the way.
---@param board Grid
---@return Grid
local function pushes_to_goal(board)
  local pushes, reached = Grid.new(board.rows, board.cols, NEVER), {}
  pushes:stamp(board, WALL, SOLID)
  for _, thing in ipairs({ 0, BOX, PLAYER }) do
    for _, goal in ipairs(board:find(GOAL + thing)) do
      pushes:set(goal[1], goal[2], 0)
      reached[#reached + 1] = goal
    end
  end
  for _, cell in ipairs(reached) do
    for _, heading in ipairs(directions.NAMES) do
      local row, col = directions.step(cell[1], cell[2], heading)
      local has_room_to_push = is_open(board, row, col) and is_open(board, directions.step(row, col, heading))
      if has_room_to_push and pushes:get(row, col) == NEVER then
        pushes:set(row, col, pushes:get(cell[1], cell[2]) + 1)
        reached[#reached + 1] = { row, col }
      end
    end
  end
  return pushes
end

local start = game.start
function game.start()
  start()
  state.pushes_to_goal = pushes_to_goal(state.board)
end

-- A walk or a drag is only several steps.
---@return Move[]
local function moves()
  return directions.NAMES
end

-- Four boxes or walls in a square hold each other fast.
---@param box Cell
---@param is_box table<integer, boolean> by `row * cols + col`
---@return boolean
local function is_stuck(box, is_box)
  local pushes = state.pushes_to_goal
  ---@param row integer
  ---@param col integer
  ---@return boolean
  local function is_solid(row, col)
    return (pushes:get(row, col) or SOLID) == SOLID or is_box[row * pushes.cols + col]
  end
  for _, corner in ipairs(CORNERS) do
    local row, col = box[1] + corner[1], box[2] + corner[2]
    if is_solid(row, box[2]) and is_solid(box[1], col) and is_solid(row, col) then
      return true
    end
  end
  return false
end

---@return number
local function estimate()
  local board, total, is_box = state.board, 0, {}
  local loose = board:find(BOX)
  for _, boxes in ipairs({ loose, board:find(BOX + GOAL) }) do
    for _, box in ipairs(boxes) do
      is_box[box[1] * board.cols + box[2]] = true
    end
  end
  for _, box in ipairs(loose) do
    local pushes = state.pushes_to_goal:get(box[1], box[2])
    if pushes == NEVER or is_stuck(box, is_box) then
      return math.huge
    end
    total = total + pushes
  end
  return total
end

game.search = { moves = moves, ignore = { "score", "pushes", "earlier_moves", "recent_moves" }, estimate = estimate }
