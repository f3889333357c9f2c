-- Where a moving piece is to be drawn: under the hand as far as it can go, or on its way round the others.

local cell_math = require("cell_math")
local show = require("show")

local gliding = {}

-- From a place, a piece can lean down, right, or both ways at once, if it fits wherever that would take it.
local LEANS = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 1, 1 } }

-- The nearest that a piece can get to the hand.
---@param piece KlotskiPiece
---@param corner Cell where the piece was when the drag began
---@param drag Drag
---@return Point
function gliding.follow(piece, corner, drag)
  local wanted_row, wanted_col = corner[1] + drag.at[1] - drag.from[1], corner[2] + drag.at[2] - drag.from[2]
  local best, least = corner, math.huge
  for _, place in ipairs(game.places(piece)) do
    for _, lean in ipairs(LEANS) do
      local top, left, bottom, right = place.row, place.col, place.row + lean[1], place.col + lean[2]
      local row, col = cell_math.clamp(wanted_row, top, bottom), cell_math.clamp(wanted_col, left, right)
      local distance = (row - wanted_row) ^ 2 + (col - wanted_col) ^ 2
      local is_nearer = distance < least and game.fits(piece, bottom, right)
      if is_nearer and game.fits(piece, top, right) and game.fits(piece, bottom, left) then
        best, least = { row, col }, distance
      end
    end
  end
  return best
end

-- The way from a point to where the piece now stands. Any slide can be made backwards, so its places hold that way.
---@param piece KlotskiPiece
---@param start Point
---@return Point[]
local function path_from(piece, start)
  local path = { start }
  local place = game.nearest(game.places(piece), start[1], start[2])
  -- A piece that is already part of the way to its second place does not go back to its first.
  local second = place.before
  if second and cell_math.distance(start, { second.row, second.col }) <= 1 then
    place = second
  end
  while place do
    path[#path + 1] = { place.row, place.col }
    place = place.before
  end
  return path
end

---@param path Point[]
---@param progress number
---@return Point
local function along(path, progress)
  local lengths, total = {}, 0
  for index = 1, #path - 1 do
    lengths[index] = cell_math.distance(path[index], path[index + 1])
    total = total + lengths[index]
  end
  local left = total * progress
  for index, length in ipairs(lengths) do
    if left < length then
      return { show.between(path[index], path[index + 1], left / length) }
    end
    left = left - length
  end
  return path[#path]
end

-- Where a piece that has been moved has got to. A move by hand goes on from where it was let go.
---@param piece KlotskiPiece
---@param move KlotskiMove
---@param progress number
---@return Point
function gliding.glide(piece, move, progress)
  local _, dropped = draw.drag()
  local dropped_on = dropped and cell_math.is_same(move.from, dropped.from) and dropped.to
  if dropped and dropped_on and cell_math.is_same(move.to, dropped_on) then
    return along(path_from(piece, gliding.follow(piece, move.start, dropped)), show.ease(progress))
  end
  -- From rest, it gathers speed as gently as it stops.
  return along(path_from(piece, move.start), (1 - math.cos(math.pi * progress)) / 2)
end

return gliding
