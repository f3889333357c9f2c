-- What the board's values mean. They tell shapes apart but not pieces, so to the solver all soldiers are the same.
-- A piece's corner, its top left cell, holds its shape. Its other cells add how far they are from that corner.

---@class KlotskiPiece
---@field shape integer
---@field row integer Its corner.
---@field col integer
---@field rows integer Its size.
---@field cols integer

local shapes = { WALL = -1, EMPTY = 0, CAO_CAO = 1, WIDE = 2, TALL = 3, SOLDIER = 4 }

local RIGHT, DOWN = 10, 100

shapes.SIZES = {
  [shapes.CAO_CAO] = { rows = 2, cols = 2 },
  [shapes.WIDE] = { rows = 1, cols = 2 },
  [shapes.TALL] = { rows = 2, cols = 1 },
  [shapes.SOLDIER] = { rows = 1, cols = 1 },
}

-- A map has one character for a whole shape. The console shows which way each half of a general lies.
shapes.cells = {
  [shapes.WALL] = { char = "#", name = "Wall", fill = "slate" },
  [shapes.EMPTY] = { char = ".", name = "Empty", under = "floor" },
  [shapes.CAO_CAO] = { char = "C", map = "Cc", name = "Cao Cao", fill = "#b8402f", emoji = "👑" },
  [shapes.CAO_CAO + RIGHT] = { char = "C", map = false },
  [shapes.CAO_CAO + DOWN] = { char = "C", map = false },
  [shapes.CAO_CAO + DOWN + RIGHT] = { char = "C", map = false },
  [shapes.WIDE] = { char = "<", map = "Hh", name = "Wide general", fill = "#c58442", emoji = "↔" },
  [shapes.WIDE + RIGHT] = { char = ">", map = false },
  [shapes.TALL] = { char = "^", map = "Vv", name = "Tall general", fill = "#dcaa68", emoji = "↕" },
  [shapes.TALL + DOWN] = { char = "v", map = false },
  [shapes.SOLDIER] = { char = "o", map = "oO", name = "Soldier", fill = "#efd6a4", emoji = "🛡" },
}

-- The piece that covers a cell, if one does.
---@param board Grid
---@param row integer
---@param col integer
---@return KlotskiPiece?
function shapes.piece_at(board, row, col)
  local value = board:get(row, col) or shapes.WALL
  if value <= shapes.EMPTY then
    return nil
  end
  local shape, down, right = value % RIGHT, value // DOWN, value % DOWN // RIGHT
  local size = shapes.SIZES[shape]
  return { shape = shape, row = row - down, col = col - right, rows = size.rows, cols = size.cols }
end

-- Every piece, shape by shape, and in reading order within a shape.
---@param board Grid
---@return KlotskiPiece[]
function shapes.pieces(board)
  local pieces = {}
  for shape in ipairs(shapes.SIZES) do
    for _, corner in ipairs(board:find(shape)) do
      pieces[#pieces + 1] = shapes.piece_at(board, corner[1], corner[2])
    end
  end
  return pieces
end

-- Writes a shape with its corner on a cell.
---@param board Grid
---@param shape integer
---@param row integer
---@param col integer
function shapes.put(board, shape, row, col)
  local size = shapes.SIZES[shape]
  for down = 0, size.rows - 1 do
    for right = 0, size.cols - 1 do
      board:set(row + down, col + right, shape + down * DOWN + right * RIGHT)
    end
  end
end

-- Empties the cells of a piece.
---@param board Grid
---@param piece KlotskiPiece
function shapes.lift(board, piece)
  for row = piece.row, piece.row + piece.rows - 1 do
    for col = piece.col, piece.col + piece.cols - 1 do
      board:set(row, col, shapes.EMPTY)
    end
  end
end

return shapes
