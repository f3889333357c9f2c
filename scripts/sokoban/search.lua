-- What the host's solver should know: which moves there are, and how many pushes are left at the least.

local directions = require("directions")
local warehouse = require("warehouse")

local GOAL, BOX, PLAYER, WALL = warehouse.GOAL, warehouse.BOX, warehouse.PLAYER, warehouse.WALL
-- In place of a number of pushes.
local NEVER, SOLID = -1, -2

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

-- Whether a box can't be pushed either way along a line. A neighbour holds it if that is held along the other line.
---@param pushes Grid
---@param is_box table<integer, boolean> by `row * cols + col`; false for one that is being asked about
---@param row integer
---@param col integer
---@param down integer 1 for the upright line, and else 0
---@return boolean
local function is_held(pushes, is_box, row, col, down)
  local across, cols = 1 - down, pushes.cols
  local before, after = pushes:get(row - down, col - across) or SOLID, pushes:get(row + down, col + across) or SOLID
  if before == SOLID or after == SOLID or (before == NEVER and after == NEVER) then
    return true
  end
  local here, is_fast = row * cols + col, false
  is_box[here] = false
  for side = -1, 1, 2 do
    local neighbour = is_box[here + side * (down * cols + across)]
    is_fast = is_fast
      or neighbour == false
      or (neighbour and is_held(pushes, is_box, row + side * down, col + side * across, across))
  end
  is_box[here] = true
  return is_fast == true
end

-- Boxes may all be nearest to the same goal. Some box must go to this one, and that takes at least so many more pushes.
---@param goal Cell
---@param boxes integer[][] each a row, a column and the pushes to its nearest goal
---@return integer
local function detour_to(goal, boxes)
  local row, col, least = goal[1], goal[2], math.maxinteger
  for at = 1, #boxes do
    local box = boxes[at]
    local down, across = box[1] - row, box[2] - col
    local detour = (down < 0 and -down or down) + (across < 0 and -across or across) - box[3]
    if detour <= 0 then
      return 0
    end
    least = detour < least and detour or least
  end
  return least
end

---@return number
local function estimate()
  local board, pushes, total, is_box = state.board, state.pushes_to_goal, 0, {}
  local boxes, cols = board:find(BOX), board.cols
  local loose = #boxes
  for at, placed in ipairs(board:find(BOX + GOAL)) do
    boxes[loose + at] = placed
  end
  for at = 1, #boxes do
    local row, col = boxes[at][1], boxes[at][2]
    local needed = at <= loose and pushes:get(row, col) or 0
    if needed == NEVER then
      return math.huge
    end
    boxes[at], is_box[row * cols + col], total = { row, col, needed }, true, total + needed
  end
  for at = 1, loose do
    local row, col = boxes[at][1], boxes[at][2]
    local here = row * cols + col
    -- A box on its own that can't move is on a cell that needs NEVER.
    local has_company = is_box[here - 1] or is_box[here + 1] or is_box[here - cols] or is_box[here + cols]
    if has_company and is_held(pushes, is_box, row, col, 0) and is_held(pushes, is_box, row, col, 1) then
      return math.huge
    end
  end
  for _, goal in ipairs(pushes:find(0)) do
    total = total + (is_box[goal[1] * cols + goal[2]] and 0 or detour_to(goal, boxes))
  end
  return total
end

game.search = { moves = moves, ignore = { "score", "pushes", "earlier_moves", "recent_moves" }, estimate = estimate }
