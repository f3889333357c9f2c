-- What the host's solver should know: which moves there are, and that names and the score change no position.

local shapes = require("shapes")

-- Only a piece beside an empty cell can move, and on a full board that is few of them.
---@return KlotskiPiece[]
local function loose_pieces()
  local board, pieces, is_listed = state.board, {}, {}
  for _, gap in ipairs(board:find(shapes.EMPTY)) do
    for row, col in board:neighbours(gap[1], gap[2]) do
      local piece = shapes.piece_at(board, row, col)
      if piece and not is_listed[piece.row * board.cols + piece.col] then
        is_listed[piece.row * board.cols + piece.col] = true
        pieces[#pieces + 1] = piece
      end
    end
  end
  return pieces
end

-- Each piece, by its corner, with each place that it can reach.
---@return Move[]
local function moves()
  local commands = {}
  for _, piece in ipairs(loose_pieces()) do
    local places = game.places(piece)
    for index = 2, #places do
      commands[#commands + 1] = { "slide", piece.row, piece.col, places[index].row, places[index].col }
    end
  end
  return commands
end

game.search = { moves = moves, ignore = { "score", "names" } }
