-- Setting out: cutting a map into pieces, and checking that it is a puzzle.

local cast = require("cast")
local shapes = require("shapes")

local LONGEST_SIDE = 20

local NOT_WHOLE = {
  [shapes.CAO_CAO] = "Cao Cao is not whole at row %d, column %d: he needs a square of four C",
  [shapes.WIDE] = "The wide general at row %d, column %d is not whole: he needs two H in a row",
  [shapes.TALL] = "The tall general at row %d, column %d is not whole: he needs two V in a column",
}

function game.start()
  local map = Grid.from_map(level.map)
  if math.max(map.rows, map.cols) > LONGEST_SIDE then
    run.refuse(string.format("A map has at most %d rows and %d columns", LONGEST_SIDE, LONGEST_SIDE))
  end
  state.board = game.cut(map)
  state.names = cast.name_pieces(state.board)
  state.score = 0
  game.check_board()
end

---@param map Grid
---@param piece KlotskiPiece
---@return boolean
local function is_whole(map, piece)
  for row = piece.row, piece.row + piece.rows - 1 do
    for col = piece.col, piece.col + piece.cols - 1 do
      if map:get(row, col) ~= piece.shape then
        return false
      end
    end
  end
  return true
end

-- In reading order, the first cell that is left must be a corner. So there is only one way to cut a map.
---@param map Grid
---@return Grid board
function game.cut(map)
  local board, left = map:copy(), map:copy()
  for row = 1, map.rows do
    for col = 1, map.cols do
      local piece = shapes.piece_at(left, row, col)
      if piece then
        if not is_whole(left, piece) then
          run.refuse(string.format(NOT_WHOLE[piece.shape], row, col))
        end
        shapes.lift(left, piece)
        shapes.put(board, piece.shape, row, col)
      end
    end
  end
  return board
end

function game.check_board()
  if state.board:count(shapes.CAO_CAO) ~= 1 then
    run.refuse("The map needs exactly one Cao Cao, a square of four C")
  elseif game.is_won() then
    run.refuse("Cao Cao is already at the gate")
  end
  local top, left = game.exit()
  local size = shapes.SIZES[shapes.CAO_CAO]
  for row = top, top + size.rows - 1 do
    for col = left, left + size.cols - 1 do
      if state.board:get(row, col) == shapes.WALL then
        run.refuse(string.format("The wall at row %d, column %d blocks the gate", row, col))
      end
    end
  end
end
