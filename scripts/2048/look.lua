-- Drawing: tiles slide for the first half of a move; then merged ones swell and the new one grows.

local cell_math = require("cell_math")
local show = require("show")

-- Where the tile at `cell` ends up after `rounds` from `first` on.
---@param cell Cell
---@param rounds Slide[][]
---@param first integer
---@return Cell
local function follow(cell, rounds, first)
  for round = first, #rounds do
    for _, slide in ipairs(rounds[round]) do
      if cell_math.is_same(slide.from, cell) then
        cell = slide.to
        break
      end
    end
  end
  return cell
end

---@param move { before: Grid, rounds: Slide[][] }
---@param progress number
local function draw_sliding(move, progress)
  draw.grid(Grid.new(move.before.rows, move.before.cols))
  for row = 1, move.before.rows do
    for col = 1, move.before.cols do
      local value = move.before:get(row, col)
      if value and value > 0 then
        local at_row, at_col = show.between({ row, col }, follow({ row, col }, move.rounds, 1), show.ease(progress))
        draw.cell(at_row, at_col, value)
      end
    end
  end
end

---@param move { rounds: Slide[][], spawned: Cell }
---@param progress number
local function draw_landing(move, progress)
  local board, row, col = state.board:copy(), move.spawned[1], move.spawned[2]
  board:set(row, col, 0)
  draw.grid(board)
  draw.cell(row, col, state.board:get(row, col), { size = show.ease(progress) })
  for _, merge in ipairs(move.rounds[2]) do
    local cell = follow(merge.to, move.rounds, 3)
    draw.cell(cell[1], cell[2], merge.value, { size = 1 + 0.14 * math.sin(math.pi * progress) })
  end
end

function game.draw()
  local progress, move = show.latest("slide")
  if not progress then
    draw.grid()
  elseif progress < 0.5 then
    draw_sliding(move, 2 * progress)
  else
    draw_landing(move, 2 * progress - 1)
  end
  draw.status("Score", state.score, { emoji = "⭐" })
  draw.status("Best", draw.best() or "-", { emoji = "🏆" })
  local best_tile = game.best_tile()
  draw.status("Best tile", best_tile, { emoji = "👑" })
  draw.summary("Best tile", best_tile, { keep = "highest" })
end

-- The console shows whole values, since one character can't.
---@return string[]
function game.text()
  local rows = {}
  for row = 1, state.board.rows do
    local cells = {}
    for col = 1, state.board.cols do
      local value = state.board:get(row, col)
      cells[col] = string.format("%4s", value == 0 and "." or value)
    end
    rows[row] = table.concat(cells, " ")
  end
  return rows
end
