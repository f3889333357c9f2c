-- Drawing: the well, the falling piece and where it will land, and the figures of the run.

local panels = require("panels")
local pieces = require("pieces")
local show = require("show")
local well = require("well")

local GUIDELINE_TOP_ROW = -1
local GHOST = { alpha = 0.25 }
local HUNDREDTHS = 100

-- The guideline's pieces start above the well, so those rows are shown too.
---@return integer
local function top_row()
  return level.guideline and GUIDELINE_TOP_ROW or 1
end

---@param piece Piece
---@param rows_down integer
---@param look CellOptions?
local function draw_piece(piece, rows_down, look)
  for _, cell in ipairs(pieces.cover(piece)) do
    if cell[1] + rows_down >= top_row() then
      draw.cell(cell[1] + rows_down, cell[2], piece.kind, look)
    end
  end
end

local function draw_overflow()
  for row = top_row(), 0 do
    for col = 1, level.cols do
      local value = well.get(row, col)
      if value and value ~= pieces.EMPTY then
        draw.cell(row, col, value)
      end
    end
  end
end

-- Such as "1:07.25".
---@param seconds number
---@return string
local function race_clock(seconds)
  local hundredths = math.floor(seconds * HUNDREDTHS + 0.5)
  return string.format("%s.%02d", show.clock(hundredths // HUNDREDTHS), hundredths % HUNDREDTHS)
end

local function draw_status()
  local is_race, best = game.score.format == "time", draw.best()
  if is_race then
    draw.status("Time", race_clock(run.time()), { emoji = "⏱️" })
  else
    draw.status("Score", state.score, { emoji = "⭐" })
  end
  if best then
    draw.status("Best", is_race and race_clock(best) or best, { emoji = "🏆" })
  end
  local lines = level.goal > 0 and state.lines .. "/" .. level.goal or state.lines
  draw.status("Lines", lines, { emoji = "🧱", bar = level.goal > 0 and state.lines / level.goal or nil })
  if level.speed_up > 0 then
    draw.status("Speed", state.speed, { emoji = "🚀" })
  end
  if level.time_limit > 0 then
    local left = math.max(0, level.time_limit - run.time())
    draw.status("Time left", show.clock(math.ceil(left)), { emoji = "⏱️", bar = left / level.time_limit })
  end
end

local function draw_summary()
  local placed, seconds = state.placed or 0, run.time()
  -- With a goal, every win has much the same rows, so they make no record.
  draw.summary("Lines", state.lines, { keep = level.goal > 0 or "highest" })
  draw.summary("Pieces", placed)
  draw.summary("Pieces a second", string.format("%.2f", seconds > 0 and placed / seconds or 0), { keep = true })
end

function game.draw()
  local status = run.status()
  draw.view(top_row(), 1 - panels.COLS, level.rows, level.cols + panels.COLS)
  draw.grid()
  draw_overflow()
  if status ~= "won" then
    draw_piece(state.piece, game.room_below(), GHOST)
    draw_piece(state.piece, 0)
  end
  for progress, row in draw.effects("clear") do
    local look = { width = level.cols, height = 1 - progress, radius = 0.2, alpha = 1 - progress }
    draw.rect(row, (level.cols + 1) / 2, "ink", look)
  end
  panels.draw()
  draw_status()
  if status == "won" or status == "lost" then
    draw_summary()
  end
end

---@return string[]
function game.text()
  local board = state.board:copy()
  for _, cell in ipairs(pieces.cover(state.piece)) do
    if board:get(cell[1], cell[2]) then
      board:set(cell[1], cell[2], state.piece.kind)
    end
  end
  return board:text()
end
