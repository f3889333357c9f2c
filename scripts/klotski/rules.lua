-- One move: where a piece can go, and taking it there.

local directions = require("directions")
local shapes = require("shapes")

---Somewhere that a piece's corner can be brought to.
---@class KlotskiPlace
---@field row integer
---@field col integer
---@field steps integer
---@field before? KlotskiPlace The place before it on a shortest way there.

---What the effects of a move are told.
---@class KlotskiMove
---@field from Cell The cells of the command.
---@field to Cell
---@field start Cell The piece's corner, before and after.
---@field stop Cell
---@field seconds number How long it glides.

local EMPTY = shapes.EMPTY
local STEPS = { directions.STEPS.down, directions.STEPS.left, directions.STEPS.right, directions.STEPS.up }
local SETTLE_SECONDS, STEP_SECONDS, MOST_SECONDS, ESCAPE_SECONDS = 0.1, 0.08, 0.8, 1.3
-- A larger piece lands with a lower knock.
local PITCHES = { [shapes.CAO_CAO] = 0.9, [shapes.WIDE] = 1.3, [shapes.TALL] = 1.3, [shapes.SOLDIER] = 1.8 }
local KNOCK_VOLUME = 0.5

-- Whether there is room for a piece with its corner on a cell. It is never in its own way.
---@param piece KlotskiPiece
---@param top integer
---@param left integer
---@return boolean
function game.fits(piece, top, left)
  local board, rows, cols = state.board, piece.rows, piece.cols
  for row = top, top + rows - 1 do
    for col = left, left + cols - 1 do
      local down, right = row - piece.row, col - piece.col
      local is_own = down >= 0 and down < rows and right >= 0 and right < cols
      if not is_own and board:get(row, col) ~= EMPTY then
        return false
      end
    end
  end
  return true
end

-- Every place that a piece can reach, the nearest first. The first is where it stands.
---@param piece KlotskiPiece
---@return KlotskiPlace[]
function game.places(piece)
  -- A place may be tried one column off each side of the board.
  local width = state.board.cols + 2
  local places = { { row = piece.row, col = piece.col, steps = 0 } }
  local is_found = { [piece.row * width + piece.col] = true }
  for _, place in ipairs(places) do
    for _, step in ipairs(STEPS) do
      local row, col = place.row + step.rows, place.col + step.cols
      if not is_found[row * width + col] and game.fits(piece, row, col) then
        is_found[row * width + col] = true
        places[#places + 1] = { row = row, col = col, steps = place.steps + 1, before = place }
      end
    end
  end
  return places
end

---@param piece KlotskiPiece
---@return boolean
function game.can_move(piece)
  return #game.places(piece) > 1
end

-- The place that is nearest to a point, and whether it is that very point.
---@param places KlotskiPlace[]
---@param row number
---@param col number
---@return KlotskiPlace
---@return boolean
function game.nearest(places, row, col)
  local best, least = places[1], math.huge
  for _, place in ipairs(places) do
    local distance = (place.row - row) ^ 2 + (place.col - col) ^ 2
    if distance < least then
      best, least = place, distance
    end
  end
  return best, least == 0
end

-- Where a piece lands when one of its cells is taken to another cell; nil if it stays. A hand often goes too far,
-- so the piece stops as near as it can. But a click on a second piece that can move means "this one instead".
---@param piece KlotskiPiece
---@param from Cell
---@param to Cell
---@return KlotskiPlace?
function game.landing(piece, from, to)
  local place, is_exact = game.nearest(game.places(piece), piece.row + to[1] - from[1], piece.col + to[2] - from[2])
  local other = not is_exact and shapes.piece_at(state.board, to[1], to[2])
  local is_other_chosen = other and (other.row ~= piece.row or other.col ~= piece.col) and game.can_move(other)
  return place.steps > 0 and not is_other_chosen and place or nil
end

---@param row integer any cell of a piece
---@param col integer
---@param to_row integer where that cell should end up
---@param to_col integer
function game.slide(row, col, to_row, to_col)
  local from, to = { row, col }, { to_row, to_col }
  local piece = shapes.piece_at(state.board, row, col) or run.refuse("There is no piece there")
  local place = game.landing(piece, from, to) or run.refuse("That piece can't get there")
  game.carry(piece, place.row, place.col)
  state.score = state.score + 1

  local seconds = math.min(MOST_SECONDS, SETTLE_SECONDS + STEP_SECONDS * place.steps)
  ---@type KlotskiMove
  local move =
    { from = from, to = to, start = { piece.row, piece.col }, stop = { place.row, place.col }, seconds = seconds }
  effect.stop("glide")
  effect.play("glide", seconds, move)
  sound.play("slide")
  sound.play("thud", { pitch = PITCHES[piece.shape], volume = KNOCK_VOLUME, delay = seconds / 2 })
  if game.is_won() then
    game.escape(seconds)
  end
end

-- The name goes along unread: the solver leaves `state.names` as it was at the start, whatever the board holds.
---@param piece KlotskiPiece
---@param row integer
---@param col integer
function game.carry(piece, row, col)
  local board, names = state.board, state.names
  shapes.lift(board, piece)
  shapes.put(board, piece.shape, row, col)
  local name = names:get(piece.row, piece.col)
  names:set(piece.row, piece.col, EMPTY)
  names:set(row, col, name)
end

-- Where Cao Cao's corner must be: at the bottom, in the middle or half a cell to the left of it.
---@return integer row
---@return integer col
function game.exit()
  return state.board.rows - 1, state.board.cols // 2
end

---@return boolean
function game.is_won()
  return state.board:get(game.exit()) == shapes.CAO_CAO
end

---@param delay number the seconds until Cao Cao has glided to the gate
function game.escape(delay)
  effect.play("escape", delay + ESCAPE_SECONDS, { waiting = delay / (delay + ESCAPE_SECONDS) })
  sound.play("sparkle", { delay = delay })
  run.win(state.score == level.par and "No way is shorter" or "Cao Cao has escaped")
end
