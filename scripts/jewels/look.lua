-- Drawing: the tray, the jewels at rest or on their way, the goals, and the console's text.

local Film = require("film")
local bursts = require("bursts")
local cell_math = require("cell_math")
local gems = require("gems")
local show = require("show")
local sliding = require("sliding")

local TRAY = { { light = "#3a4170", dark = "#262c4a" }, { light = "#454d80", dark = "#2f3659" } }
local GOAL_ROW, GOAL_WIDTH = -0.1, 1.9
local FEW_MOVES = 5

---@param scene JewelScene
local function draw_tray(scene)
  for row = 1, scene.board.rows do
    for col = 1, scene.board.cols do
      if scene.board:get(row, col) ~= gems.HOLE then
        draw.rect(row, col, TRAY[(row + col) % 2 + 1], { size = 1.01 })
      end
      if scene.ice:get(row, col) > 0 then
        draw.cell(row, col, gems.ICE + scene.ice:get(row, col))
      end
    end
  end
end

-- A swap by hand goes on from where the jewel was let go.
---@param scene JewelScene
---@param progress number
---@return number
local function travelled(scene, progress)
  if not scene.is_swap then
    return progress ^ 2
  end
  local _, dropped = draw.drag()
  local head_start = 0
  if dropped and cell_math.is_same(dropped.from, scene.slides[2].from) then
    head_start = math.min(1, cell_math.distance(dropped.from, dropped.at))
  end
  return head_start + (1 - head_start) * show.ease(progress)
end

-- The dragged jewel, and the neighbour that makes way for it, as slides.
---@param board Grid
---@param drag Drag
---@return Slide[] slides
---@return number travelled
local function dragged(board, drag)
  local from = drag.from
  local down, right = drag.at[1] - from[1], drag.at[2] - from[2]
  local to = { from[1], from[2] + (right > 0 and 1 or -1) }
  if math.abs(down) > math.abs(right) then
    to = { from[1] + (down > 0 and 1 or -1), from[2] }
  end
  local held, other = board:get(from[1], from[2]), board:get(to[1], to[2])
  if not gems.can_swap(held) or not gems.can_swap(other) then
    return {}, 0
  end
  local slides = { { from = to, to = from, value = other }, { from = from, to = to, value = held } }
  return slides, math.min(1, math.max(math.abs(down), math.abs(right)))
end

local function draw_hint()
  local move, pulse = state.hint, math.sin(3 * math.pi * (show.latest("hint") or 0)) ^ 2
  local look = { outline = 0.07 + 0.06 * pulse, radius = 0.25 }
  look.height, look.width = 1 + math.abs(move[1] - move[3]), 1 + math.abs(move[2] - move[4])
  local row, col = (move[1] + move[3]) / 2, (move[2] + move[4]) / 2
  -- A dark edge makes it show on pale ice.
  local edge = { outline = look.outline + 0.12, radius = 0.3, width = look.width + 0.12, height = look.height + 0.12 }
  draw.rect(row, col, "#10131a", edge)
  draw.rect(row, col, "gold", look)
  draw.focus(move[1], move[2])
end

-- What is still to be cleared, in a row above the board.
local function draw_goals()
  local values = {}
  for value in pairs(state.needed) do
    values[#values + 1] = value
  end
  local scale = math.min(1, state.board.cols / (GOAL_WIDTH * #values))
  for index, value in ipairs(values) do
    local col = (state.board.cols + 1) / 2 + (index - (#values + 1) / 2) * GOAL_WIDTH * scale
    draw.rect(GOAL_ROW, col, TRAY[2], { width = (GOAL_WIDTH - 0.15) * scale, height = 0.8 * scale, radius = 0.25 })
    draw.cell(GOAL_ROW, col - 0.42 * scale, value, { size = 0.64 * scale })
    if state.needed[value] > 0 then
      draw.text(GOAL_ROW, col + 0.36 * scale, state.needed[value], "white", { size = 0.44 * scale })
    else
      draw.emoji(GOAL_ROW, col + 0.36 * scale, "✅", { size = 0.5 * scale })
    end
  end
end

---@param score integer
local function draw_status(score)
  if level.goal > 0 then
    draw.status("Score", score .. "/" .. level.goal, { emoji = "⭐", bar = math.min(1, score / level.goal) })
  else
    draw.status("Score", score, { emoji = "⭐" })
  end
  if level.moves > 0 then
    local left = level.moves - state.moves
    draw.status("Moves left", left, { emoji = "👆", colour = left <= FEW_MOVES and "red" or nil })
  end
  if level.time_limit > 0 then
    local left = math.max(0, level.time_limit - run.time())
    draw.status("Time", show.clock(math.ceil(left)), { emoji = "⏱", bar = left / level.time_limit })
  end
  draw.summary("Moves", state.moves)
  if state.bonus then
    draw.summary("For spare moves", state.bonus)
  end
  draw.note(show.latest("shuffled") and "No move was left, so the jewels were dealt again" or nil)
end

function game.draw()
  local scene, progress = Film.now()
  local drag, has_goals = draw.drag(), next(state.needed) ~= nil
  draw.view(has_goals and GOAL_ROW or 1, 1, state.board.rows, state.board.cols)
  draw_tray(scene)
  if drag then
    draw.rect(drag.from[1], drag.from[2], "white", { outline = 0.07, radius = 0.18 })
  end
  if scene.slides then
    sliding.draw(scene.board, scene.slides, travelled(scene, progress))
  elseif drag and drag.held then
    sliding.draw(scene.board, dragged(scene.board, drag))
  else
    draw.grid(scene.board)
  end
  if scene.burst then
    bursts.draw(scene.burst, progress)
  end
  if state.hint then
    draw_hint()
  end
  draw_goals()
  draw_status(scene.score)
end

local POWER_MARKS = { [gems.ROW] = "-", [gems.COLUMN] = "|", [gems.BOMB] = "*" }

-- Each cell is its kind, as a capital if it is on ice, and then its power.
---@return string[]
function game.text()
  local rows = {}
  for row = 1, state.board.rows do
    local cells = {}
    for col = 1, state.board.cols do
      local value = state.board:get(row, col)
      local char = game.cells[gems.kind(value)].char --[[@as string]]
      cells[col] = (state.ice:get(row, col) > 0 and char:upper() or char) .. (POWER_MARKS[gems.power(value)] or " ")
    end
    rows[row] = table.concat(cells)
  end
  return rows
end
