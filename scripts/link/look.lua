-- Drawing: the tiles, their outlines, the paths and the status bar.

local cell_math = require("cell_math")
local show = require("show")
local sliding = require("sliding")
local tiles = require("tiles")

local SELECTED, HINTED, PATH = "#f0343c", "#2f7bff", "orange"
local HURRY_SECONDS = 20
-- A path outside the board is drawn this far out, which leaves more of the window for tiles.
local MARGIN = 0.35

---@param cell Point
---@param colour Colour
---@param look RectOptions?
local function outline(cell, colour, look)
  draw.rect(cell[1], cell[2], colour, look or { size = 0.98, radius = 0.16, outline = 0.08 })
end

---@param path Cell[]
---@return Point[]
local function hug_board(path)
  local points, out = {}, 0.5 + MARGIN / 2
  for place, cell in ipairs(path) do
    local row = cell_math.clamp(cell[1], 1 - out, state.board.rows + out)
    local col = cell_math.clamp(cell[2], 1 - out, state.board.cols + out)
    points[place] = { row, col }
  end
  return points
end

local function draw_tiles()
  local dealing = show.latest("shuffle")
  if dealing then
    draw.grid(state.board, { alpha = dealing })
    return
  end
  local progress, slides = show.latest("slide")
  if progress then
    sliding.draw(state.board, slides, progress ^ 2)
  else
    draw.grid()
  end
end

local function draw_marks()
  local row, col = draw.pointer()
  if row and col and state.board:get(row, col) > tiles.EMPTY then
    outline({ row, col }, "#2f7bff", { size = 0.92, radius = 0.14, alpha = 0.14 })
  end
  for _, cell in ipairs(state.hinted or {}) do
    outline(cell, HINTED)
    draw.focus(cell[1], cell[2])
    draw.emoji(cell[1] - 0.34, cell[2] + 0.34, "💡", { size = 0.36 })
  end
  local selected = state.selected
  if not selected then
    return
  end
  local kind = state.board:get(selected[1], selected[2])
  if level.highlight then
    for _, twin in ipairs(state.board:find(kind)) do
      outline(twin, "gold")
      draw.emoji(twin[1] - 0.34, twin[2] - 0.34, "⭐", { size = 0.32 })
    end
  end
  draw.cell(selected[1], selected[2], kind, { size = 1.12 })
  outline(selected, SELECTED, { size = 1.1, radius = 0.18, outline = 0.08 })
end

local function draw_effects()
  for progress, match in draw.effects("match") do
    local fade, last = 1 - progress ^ 3, match.path[#match.path]
    draw.line(hug_board(match.path), PATH, { width = 0.14, alpha = fade })
    for _, cell in ipairs({ match.path[1], last }) do
      draw.cell(cell[1], cell[2], match.kind, { size = 1 - show.ease(progress), alpha = fade })
      show.sparks(cell[1], cell[2], "gold", progress)
    end
    draw.text(last[1] - 0.5 * progress, last[2], "+" .. match.points, "ink", { size = 0.42, alpha = fade })
  end
  local progress, miss = show.latest("miss")
  if progress then
    local fade = 1 - progress ^ 4
    draw.line(hug_board(miss.path or {}), "red", { width = 0.07, alpha = fade })
    for _, cell in ipairs(miss.ends) do
      draw.emoji(cell[1] - 0.32, cell[2] + 0.32, "🚫", { size = 0.4, alpha = fade })
    end
  end
end

local function draw_status()
  draw.status("Score", state.score, { emoji = "⭐" })
  draw.status("Tiles", state.left, { emoji = "🀄" })
  local left = timer.left("time_up")
  if left or level.time_limit > 0 then
    left = left or 0
    local colour = left <= HURRY_SECONDS and "red" or nil
    local bar = left / math.max(level.time_limit, left)
    draw.status("Time", show.clock(math.ceil(left)), { emoji = "⏳", bar = bar, colour = colour })
  else
    draw.status("Time", show.clock(run.time()), { emoji = "⏱" })
  end
  draw.status("Combo", "×" .. math.max(state.combo, 1), { emoji = "🔥" })
  if state.hints then
    draw.status("Hints", state.hints, { emoji = "💡" })
  end
  if state.shuffles then
    draw.status("Shuffles", state.shuffles, { emoji = "🔀" })
  end
  draw.note((select(2, show.latest("note"))))
  draw.summary("Time", show.clock(run.time()))
  draw.summary(state.bonus and "Time bonus" or "Tiles", state.bonus or state.left)
end

function game.draw()
  draw.view(1 - MARGIN, 1 - MARGIN, state.board.rows + MARGIN, state.board.cols + MARGIN)
  draw_tiles()
  draw_marks()
  draw_effects()
  draw_status()
end
