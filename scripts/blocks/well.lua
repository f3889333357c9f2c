-- The well: where a piece fits, and the clearing of rows.
-- Blocks that lock above its top wait in the grid `state.overflow`, which is nil while there are none.

local pieces = require("pieces")

-- A piece that locks has a block in the well, so no more than this can stick out.
local OVERFLOW_ROWS = 3
local CLEAR_SECONDS = 0.3

local well = {}

-- What is at a cell, in the well or above it; nil in the walls and the floor.
---@param row integer
---@param col integer
---@return integer?
function well.get(row, col)
  if row >= 1 or col < 1 or col > level.cols then
    return state.board:get(row, col)
  end
  return state.overflow and state.overflow:get(row + OVERFLOW_ROWS, col) or pieces.EMPTY
end

---@param row integer
---@param col integer
---@param value integer
local function set(row, col, value)
  if row >= 1 then
    state.board:set(row, col, value)
  else
    state.overflow = state.overflow or Grid.new(OVERFLOW_ROWS, level.cols)
    state.overflow:set(row + OVERFLOW_ROWS, col, value)
  end
end

---@param grid Grid
---@param row integer
---@return boolean
local function is_full(grid, row)
  for col = 1, grid.cols do
    if grid:get(row, col) == pieces.EMPTY then
      return false
    end
  end
  return true
end

---@param piece Piece
function well.place(piece)
  for _, cell in ipairs(pieces.cover(piece)) do
    set(cell[1], cell[2], piece.kind)
  end
end

---@return boolean
function well.is_empty()
  return not state.overflow and state.board:count(pieces.EMPTY) == level.rows * level.cols
end

-- Brings down what is above the well, once `rows` rows have been cleared beneath it.
---@param rows integer
---@return integer cleared how many rows were full up there
function well.lower_overflow(rows)
  local before, cleared = state.overflow, 0
  if not before then
    return 0
  end
  state.overflow = nil
  for row = OVERFLOW_ROWS, 1, -1 do
    if is_full(before, row) then
      cleared = cleared + 1
    else
      for col = 1, level.cols do
        if before:get(row, col) ~= pieces.EMPTY then
          set(row - OVERFLOW_ROWS + rows + cleared, col, before:get(row, col))
        end
      end
    end
  end
  return cleared
end

-- A piece may stick out above the well, but not through its sides or floor.
---@param piece Piece
---@return boolean
function game.fits(piece)
  for _, cell in ipairs(pieces.cover(piece)) do
    if well.get(cell[1], cell[2]) ~= pieces.EMPTY then
      return false
    end
  end
  return true
end

-- The falling piece, moved and turned, if it fits there.
---@param rows integer
---@param cols integer
---@param turns integer
---@return Piece?
function game.moved(rows, cols, turns)
  local piece = state.piece --[[@as Piece]]
  local moved = { kind = piece.kind, turns = (piece.turns + turns) % 4, row = piece.row + rows, col = piece.col + cols }
  return game.fits(moved) and moved or nil
end

-- How many rows the piece could fall.
---@return integer
function game.room_below()
  local rows = 0
  while game.moved(rows + 1, 0, 0) do
    rows = rows + 1
  end
  return rows
end

-- Takes out the full rows, and lets those above come down whole.
---@return integer cleared
function game.clear_rows()
  local before, cleared = state.board, 0
  state.board = Grid.new(level.rows, level.cols)
  for row = level.rows, 1, -1 do
    if is_full(before, row) then
      cleared = cleared + 1
      effect.play("clear", CLEAR_SECONDS, row)
    else
      for col = 1, level.cols do
        state.board:set(row + cleared, col, before:get(row, col))
      end
    end
  end
  return cleared
end

return well
