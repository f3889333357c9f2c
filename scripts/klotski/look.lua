-- Drawing: the pieces at rest, in the hand or on their way, where one can go, the escape, and the status bar.

local cell_math = require("cell_math")
local gliding = require("gliding")
local shapes = require("shapes")
local show = require("show")
local woodwork = require("woodwork")

local MARGIN, ROAD_LENGTH = woodwork.RIM + 0.05, 1.25
local MARK = { colour = "#ffd977", alpha = 0.2, dot = 0.16, outline = 0.045 }
-- Of the escape, the parts by which the doors are open, and from which Cao Cao rides and then fades.
local DOORS_OPEN, RIDES_FROM, FADES_FROM = 0.3, 0.15, 0.7
local RIDE_LENGTH, SPARK_REACH = 2.2, 0.6

-- How far a stage of an animation has got, if it runs from `first` to `last` of the whole.
---@param progress number
---@param first number
---@param last number
---@return number
local function stage(progress, first, last)
  return cell_math.clamp((progress - first) / (last - first), 0, 1)
end

-- From 0, before the win, to 1, when Cao Cao has gone.
---@return number
local function escaped()
  local progress, escape = show.latest("escape")
  if progress then
    return stage(progress, escape.waiting, 1)
  end
  return game.is_won() and 1 or 0
end

-- Lights the floor that a piece can cover, with a dot wherever the cell that was picked up can be put down.
---@param piece KlotskiPiece
---@param drag Drag
local function draw_places(piece, drag)
  local lit = Grid.new(state.board.rows, state.board.cols)
  local places = game.places(piece)
  for _, place in ipairs(places) do
    shapes.put(lit, piece.shape, place.row, place.col)
  end
  for row = 1, lit.rows do
    for col = 1, lit.cols do
      if lit:get(row, col) ~= shapes.EMPTY then
        woodwork.plate(shapes.SIZES[shapes.SOLDIER], { row, col }, MARK.colour, { alpha = MARK.alpha })
      end
    end
  end
  for index = 2, #places do
    local row, col = places[index].row + drag.from[1] - piece.row, places[index].col + drag.from[2] - piece.col
    draw.circle(row, col, MARK.colour, { size = MARK.dot })
  end
end

-- The piece in the hand, and an outline of where it would land.
---@param piece KlotskiPiece
---@param drag Drag
local function draw_held(piece, drag)
  local corner = { piece.row, piece.col }
  local landing = drag.to and game.landing(piece, drag.from, drag.to)
  draw_places(piece, drag)
  local outlined = landing and { landing.row, landing.col } or corner
  woodwork.plate(piece, outlined, MARK.colour, { inset = 0, outline = MARK.outline })
  woodwork.piece(piece, gliding.follow(piece, corner, drag), { is_lifted = true, is_lit = true })
end

---@param piece KlotskiPiece
---@param progress number
local function draw_escape(piece, progress)
  local row = piece.row + RIDE_LENGTH * stage(progress, RIDES_FROM, 1) ^ 2
  woodwork.piece(piece, { row, piece.col }, { alpha = 1 - stage(progress, FADES_FROM, 1) })
  for _, col in ipairs({ piece.col - 0.5, piece.col + piece.cols - 0.5 }) do
    show.sparks(state.board.rows + 0.5, col, MARK.colour, progress, SPARK_REACH)
  end
end

-- Whether a cell is one of a piece's.
---@param piece KlotskiPiece
---@param cell Cell?
---@return boolean
local function covers(piece, cell)
  local found = cell and cell[1] and shapes.piece_at(state.board, cell[1], cell[2])
  return found ~= nil and found.row == piece.row and found.col == piece.col
end

---@param escape number
local function draw_pieces(escape)
  local drag, held = draw.drag(), nil
  local progress, move = show.latest("glide")
  local pointer_row, pointer_col = draw.pointer()
  for _, piece in ipairs(shapes.pieces(state.board)) do
    if drag and covers(piece, drag.from) then
      held = piece
    elseif progress and covers(piece, move.stop) then
      woodwork.piece(piece, gliding.glide(piece, move, progress), {})
    elseif piece.shape == shapes.CAO_CAO and escape > 0 then
      draw_escape(piece, escape)
    else
      local can_be_taken = escape == 0 and covers(piece, { pointer_row, pointer_col }) and game.can_move(piece)
      woodwork.piece(piece, { piece.row, piece.col }, { is_lit = can_be_taken })
    end
  end
  if drag and held then
    draw_held(held, drag)
  end
end

local function draw_status()
  local par = level.par
  draw.status("Moves", state.score, { emoji = "👆" })
  if par then
    draw.status("Par", par, { emoji = "🎯" })
    draw.summary("Par", par)
  end
end

function game.draw()
  local escape = escaped()
  draw.view(1 - MARGIN, 1 - MARGIN, state.board.rows + ROAD_LENGTH, state.board.cols + MARGIN)
  woodwork.tray(ROAD_LENGTH)
  draw_pieces(escape)
  woodwork.gate(show.ease(stage(escape, 0, DOORS_OPEN)))
  draw_status()
end
