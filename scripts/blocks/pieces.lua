-- The seven pieces. A piece's kind is also the value that it leaves on the board.

---@class Piece
---@field kind integer
---@field turns integer quarter turns clockwise
---@field row integer the top of its square
---@field col integer the left of its square
---@field spin? "full"|"mini" set by a turn, and lost at the next move

local pieces = { EMPTY = 0, I = 1, T = 3 }

-- Each is drawn in the square that it turns in.
local SHAPES = {
  { char = "I", fill = "cyan", rows = { "....", "####", "....", "...." } },
  { char = "O", fill = "gold", rows = { "##", "##" } },
  { char = "T", fill = "purple", rows = { ".#.", "###", "..." } },
  { char = "S", fill = "green", rows = { ".##", "##.", "..." } },
  { char = "Z", fill = "red", rows = { "##.", ".##", "..." } },
  { char = "J", fill = "blue", rows = { "#..", "###", "..." } },
  { char = "L", fill = "orange", rows = { "..#", "###", "..." } },
}

pieces.KINDS = #SHAPES
pieces.cells = {
  [pieces.EMPTY] = { char = ".", fill = "floor" },
  [#SHAPES + 1] = { char = "#", fill = "slate", shape = "tile" },
}
for kind, shape in ipairs(SHAPES) do
  pieces.cells[kind] = { char = shape.char, fill = shape.fill, shape = "tile" }
end

---@param kind integer
---@return integer
function pieces.side(kind)
  return #SHAPES[kind].rows
end

-- The cells that a piece covers.
---@param piece Piece
---@return Cell[]
function pieces.cover(piece)
  local cells, side = {}, pieces.side(piece.kind)
  for row, text in ipairs(SHAPES[piece.kind].rows) do
    for col = 1, side do
      if text:sub(col, col) == "#" then
        local down, across = row, col
        for _ = 1, piece.turns do
          down, across = across, side + 1 - down
        end
        cells[#cells + 1] = { piece.row + down - 1, piece.col + across - 1 }
      end
    end
  end
  return cells
end

-- The lowest row that a piece covers.
---@param piece Piece
---@return integer
function pieces.bottom(piece)
  local bottom = piece.row
  for _, cell in ipairs(pieces.cover(piece)) do
    bottom = math.max(bottom, cell[1])
  end
  return bottom
end

return pieces
