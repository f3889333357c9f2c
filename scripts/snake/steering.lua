-- The computer's steering, for rivals and the demo: the shortest way to food that leaves room to live.

local arena = require("arena")
local directions = require("directions")

local FAR = 1000000
-- Each food considered costs a path search.
local FOODS_CONSIDERED = 2

-- The values that the computer steers around.
---@return integer[]
function game.dangers()
  local dangers = table.move(arena.SOLID, 1, #arena.SOLID, 1, {})
  return table.move(arena.PORTALS, 1, #arena.PORTALS, #dangers + 1, dangers)
end

---@param row integer
---@param col integer
---@return Cell[]
local function nearest_foods(row, col)
  local foods = state.board:find(arena.FOOD)
  table.sort(foods, function(one, other)
    return math.abs(one[1] - row) + math.abs(one[2] - col) < math.abs(other[1] - row) + math.abs(other[2] - col)
  end)
  return table.move(foods, 1, FOODS_CONSIDERED, 1, {})
end

-- How bad it is to step into a cell: least for one near food, most for a pocket too small to live in.
---@param snake Snake
---@param place integer
---@param foods Cell[]
---@param walk WalkOptions
---@return integer
function game.cost_of_step(snake, place, foods, walk)
  local row, col = arena.cell(place)
  local _, room = state.board:region(row, col, walk)
  local cost = FAR
  for _, food in ipairs(foods) do
    local path = state.board:path(row, col, food[1], food[2], walk)
    cost = math.min(cost, path and #path or FAR)
  end
  for r, c in state.board:neighbours(row, col, 4, level.wrap) do
    local value = state.board:get(r, c)
    if (value == arena.HEAD or value == arena.OTHER_HEAD) and arena.place(r, c) ~= snake.body[1] then
      cost = cost + FAR
    end
  end
  return room > #snake.body and cost or 10 * FAR - room
end

-- The heading for a snake's next step.
---@param snake Snake
---@return string
function game.steer(snake)
  local walk = { avoid = game.dangers(), wrap = level.wrap }
  local is_danger = {}
  for _, value in ipairs(walk.avoid) do
    is_danger[value] = true
  end
  local foods = nearest_foods(arena.cell(snake.body[1]))
  local best, least = snake.heading, math.huge
  for _, heading in ipairs(directions.NAMES) do
    local place = game.ahead(snake.body[1], heading)
    if place and not is_danger[arena.get(place)] and heading ~= directions.STEPS[snake.heading].opposite then
      local cost = game.cost_of_step(snake, place, foods, walk)
      if cost < least or (cost == least and heading == snake.heading) then
        best, least = heading, cost
      end
    end
  end
  return best
end
