-- Drawing: snakes as smooth lines that glide from cell to cell, over the board.

local arena = require("arena")
local cell_math = require("cell_math")
local directions = require("directions")
local show = require("show")

local PLAYER_COLOURS = { { body = "#3dbb6b", stripe = "#8fe3a9" }, { body = "#3f8cf5", stripe = "#a9ccff" } }
local RIVAL_COLOURS = { body = "#f08a2c", stripe = "#7a3d0c" }
local BODY_WIDTH = 0.78

---@param one Point
---@param other Point
---@return boolean
local function are_adjacent(one, other)
  return cell_math.distance(one, other) <= 1
end

-- The snake's line from head to tail, `progress` of the way through its last step.
---@param snake Snake
---@param progress number
---@return Point[]
local function spine(snake, progress)
  local points = {}
  for part, place in ipairs(snake.body) do
    points[part] = { arena.cell(place) }
  end
  if not snake.has_moved then
    return points
  end
  local head, tail, trail = points[1], points[#points], snake.trail and { arena.cell(snake.trail) }
  local neck = points[2] or trail
  if neck and are_adjacent(head, neck) then
    points[1] = { show.between(neck, head, progress) }
  end
  if trail and #points > 1 and are_adjacent(tail, trail) then
    points[#points + 1] = { show.between(trail, tail, progress) }
  end
  return points
end

---@param snake Snake
---@param head Point
local function draw_face(snake, head)
  local step = directions.STEPS[snake.heading]
  for side = -1, 1, 2 do
    local row = head[1] + 0.1 * step.rows + 0.22 * side * step.cols
    local col = head[2] + 0.1 * step.cols + 0.22 * side * step.rows
    draw.circle(row, col, "white", { size = 0.36 })
    if snake.has_crashed then
      draw.text(row, col, "×", "black", { size = 0.45 })
    else
      draw.circle(row + 0.06 * step.rows, col + 0.06 * step.cols, "black", { size = 0.18 })
    end
  end
end

-- Player 1 is plain, player 2 is striped and rivals are spotted, so colour is not the only clue.
---@param snake Snake
---@param progress number
local function draw_snake(snake, progress)
  local colours = PLAYER_COLOURS[snake.player] or RIVAL_COLOURS
  local points, stretch = spine(snake, progress), {}
  for part, point in ipairs(points) do
    stretch[#stretch + 1] = point
    -- The line breaks where the snake passes through a portal or an edge.
    if not points[part + 1] or not are_adjacent(point, points[part + 1]) then
      draw.line(stretch, colours.body, { width = BODY_WIDTH })
      if snake.player == 2 then
        draw.line(stretch, colours.stripe, { width = 0.2 })
      end
      stretch = {}
    end
  end
  if not snake.player then
    for part = 3, #snake.body do
      draw.circle(points[part][1], points[part][2], colours.stripe, { size = 0.26 })
    end
  end
  draw.circle(points[1][1], points[1][2], colours.body, { size = 0.96 })
  draw_face(snake, points[1])
end

local function draw_status()
  local first = state.snakes[1]
  if level.players == 2 then
    draw.status("Player 1 (WASD)", first.eaten, { emoji = "🟢" })
    draw.status("Player 2 (arrows)", state.snakes[2].eaten, { emoji = "🟦" })
  else
    draw.status("Score", state.score, { emoji = "⭐" })
    draw.status("Best", draw.best() or "-", { emoji = "🏆" })
    draw.status("Length", #first.body, { emoji = "🐍" })
  end
  draw.status("Speed", string.format("%.1f/s", 1 / state.step), { emoji = "⚡" })
  if level.goal > 0 then
    draw.status("Goal", first.eaten .. "/" .. level.goal, { emoji = "🍎", bar = first.eaten / level.goal })
  end
  draw.summary("Length", #first.body)
  draw.summary("Time", show.clock(run.time()))
end

function game.draw()
  local ground = state.board:copy()
  for value = arena.HEAD, arena.OTHER_BODY do
    ground:replace(value, arena.FREE)
  end
  draw.grid(ground)
  if state.bonus and arena.get(state.bonus) == arena.BONUS then
    local row, col = arena.cell(state.bonus)
    draw.circle(row, col, "gold", { size = 3 - 2 * (timer.progress("spoil_bonus") or 1), outline = 0.08 })
  end
  for progress, meal in draw.effects("eat") do
    show.sparks(meal.cell[1], meal.cell[2], meal.value == arena.FOOD and "red" or "gold", progress, 1.3)
  end
  local is_over = run.status() == "won" or run.status() == "lost"
  for _, snake in ipairs(state.snakes) do
    if #snake.body > 0 then
      draw_snake(snake, is_over and 1 or timer.progress("step") or 1)
    end
  end
  for progress, cell in draw.effects("crash") do
    draw.emoji(cell[1], cell[2], "💥", { size = 2, alpha = 1 - progress ^ 2 })
  end
  draw_status()
end
