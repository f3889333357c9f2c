-- Drawing: the well, the falling piece and where it will land, and the next piece beside them.

local pieces = require("pieces")

local PANEL_COLS = 6

---@param piece Piece
---@param rows_down integer
---@param look CellOptions?
local function draw_piece(piece, rows_down, look)
  for _, cell in ipairs(pieces.cover(piece)) do
    if cell[1] + rows_down >= 1 then
      draw.cell(cell[1] + rows_down, cell[2], piece.kind, look)
    end
  end
end

local function draw_next()
  local middle, side = level.cols + (PANEL_COLS + 1) / 2, pieces.side(state.next)
  draw.rect(3, middle, "floor", { width = 5, height = 4.9, radius = 0.3 })
  draw.text(1.4, middle, "Next", "muted", { size = 0.7 })
  for _, cell in ipairs(pieces.cover({ kind = state.next, turns = 0, row = 0, col = 0 })) do
    draw.cell(cell[1] + (side == 4 and 2.5 or 3), cell[2] + middle - (side - 1) / 2, state.next)
  end
end

function game.draw()
  draw.view(1, 1, level.rows, level.cols + PANEL_COLS)
  draw.grid()
  if run.status() ~= "won" then
    draw_piece(state.piece, game.room_below(), { alpha = 0.25 })
    draw_piece(state.piece, 0)
  end
  for progress, row in draw.effects("clear") do
    local look = { width = level.cols, height = 1 - progress, radius = 0.2, alpha = 1 - progress }
    draw.rect(row, (level.cols + 1) / 2, "ink", look)
  end
  draw_next()
  draw.status("Score", state.score, { emoji = "⭐" })
  draw.status("Lines", state.lines, { emoji = "🧱", bar = level.goal > 0 and state.lines / level.goal or nil })
  draw.status("Speed", state.speed, { emoji = "🚀" })
  draw.summary("Lines", state.lines)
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
