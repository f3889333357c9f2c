-- Dragging a box: where it can be pushed while the others stay put, and the best way there.

local directions = require("directions")
local footsteps = require("footsteps")
local warehouse = require("warehouse")

local FLOOR, GOAL, BOX = warehouse.FLOOR, warehouse.GOAL, warehouse.BOX
local OVER_FLOOR = { over = { FLOOR, GOAL } }
local STEPS_ROUND_CORNER = 2

-- A push, and through `before` all those that lead up to it.
---@class SokobanPush
---@field row integer where it leaves the box
---@field col integer
---@field heading string?
---@field pushes integer
---@field steps integer those that push nothing
---@field before SokobanPush?

-- The steps that take the player from behind the box, where `last` left them, to another side of it.
---@param floor Grid FLOOR wherever the player or the box may go
---@param last SokobanPush
---@param way Direction that of the next push
---@return integer? steps nil if there is no way round
local function steps_round(floor, last, way)
  local row, col, came = last.row, last.col, directions.STEPS[last.heading]
  local from_row, from_col = state.row, state.col
  if came == way then
    return 0
  elseif came then
    from_row, from_col = row - came.rows, col - came.cols
    -- Most often the way is close round the box, which saves a search.
    if way.opposite ~= last.heading then
      if floor:get(from_row - way.rows, from_col - way.cols) == FLOOR then
        return STEPS_ROUND_CORNER
      end
    else
      for side = -1, 1, 2 do
        local side_row, side_col = row + side * came.cols, col + side * came.rows
        if
          floor:get(side_row - came.rows, side_col - came.cols) == FLOOR
          and floor:get(side_row, side_col) == FLOOR
          and floor:get(side_row + came.rows, side_col + came.cols) == FLOOR
        then
          return 2 * STEPS_ROUND_CORNER
        end
      end
    end
  elseif from_row == row - way.rows and from_col == col - way.cols then
    return 0
  end
  floor:set(row, col, BOX)
  local path = floor:path(from_row, from_col, row - way.rows, col - way.cols)
  floor:set(row, col, FLOOR)
  return path and #path - 1
end

-- For each cell that the box at (row, col) can be pushed to, the way with the fewest pushes, and then the fewest steps.
---@param row integer
---@param col integer
---@return table<integer, SokobanPush> by `row * cols + col`
function game.routes(row, col)
  local floor = state.board:copy()
  floor:replace(GOAL, FLOOR)
  floor:set(state.row, state.col, FLOOR)
  floor:set(row, col, FLOOR)
  -- Which side the player is on matters as much as where the box is, so each heading has its own record.
  local known = { up = {}, down = {}, left = {}, right = {} }
  local queue, routes, cols = { { row = row, col = col, pushes = 0, steps = 0 } }, {}, floor.cols
  for _, last in ipairs(queue) do
    local best = routes[last.row * cols + last.col]
    if not best or (best.pushes == last.pushes and last.steps < best.steps) then
      routes[last.row * cols + last.col] = last
    end
    for _, heading in ipairs(directions.NAMES) do
      local way = directions.STEPS[heading]
      local to_row, to_col = last.row + way.rows, last.col + way.cols
      local push = known[heading][to_row * cols + to_col]
      local is_worth_trying = (not push or push.pushes > last.pushes)
        and floor:get(to_row, to_col) == FLOOR
        and floor:get(last.row - way.rows, last.col - way.cols) == FLOOR
      local steps = is_worth_trying and steps_round(floor, last, way)
      if steps and not push then
        push = { row = to_row, col = to_col, heading = heading, pushes = last.pushes + 1, steps = math.maxinteger }
        known[heading][to_row * cols + to_col], queue[#queue + 1] = push, push
      end
      if steps and last.steps + steps < push.steps then
        push.steps, push.before = last.steps + steps, last
      end
    end
  end
  routes[row * cols + col] = nil
  return routes
end

-- Walks behind the box and pushes it, for each push of a route.
---@param route SokobanPush
local function play(route)
  local pushes, last = {}, route
  while last and last.before do
    pushes[last.pushes] = last
    last = last.before
  end
  for _, push in ipairs(pushes) do
    local row, col = directions.step(push.before.row, push.before.col, directions.STEPS[push.heading].opposite)
    if row ~= state.row or col ~= state.col then
      game.follow(state.board:path(state.row, state.col, row, col, OVER_FLOOR) or run.refuse("There is no way there"))
    end
    game.step(push.heading)
    if run.status() ~= "playing" then
      return
    end
  end
end

---@param row integer
---@param col integer
---@param to_row integer
---@param to_col integer
function game.haul(row, col, to_row, to_col)
  if not warehouse.is_box(state.board:get(row, col)) then
    run.refuse("There is no box there")
  elseif state.board:get(to_row, to_col) >= warehouse.WALL then
    run.refuse("That box can't be pushed there")
  end
  local route = game.routes(row, col)[to_row * state.board.cols + to_col]
  footsteps.trip(function()
    play(route or run.refuse("That box can't be pushed there"))
  end)
end
