-- Kicks: the places, as { rows, cols } from where it is, at which a turning piece is tried in order.

local pieces = require("pieces")

local CLASSIC = { { 0, 0 }, { 0, -1 }, { 0, 1 }, { -1, 0 }, { 0, -2 }, { 0, 2 } }
-- A flat I that has landed needs two rows to stand up in.
local CLASSIC_LANDED_I = { table.unpack(CLASSIC) }
table.insert(CLASSIC_LANDED_I, { -2, 0 })

-- The guideline's Super Rotation System, for each clockwise turn. Rows count downwards here,
-- though its tables are usually printed as (x, y) with y upwards.
local SRS = {
  { { 0, 0 }, { 0, -1 }, { -1, -1 }, { 2, 0 }, { 2, -1 } }, -- up to right
  { { 0, 0 }, { 0, 1 }, { 1, 1 }, { -2, 0 }, { -2, 1 } }, -- right to down
  { { 0, 0 }, { 0, 1 }, { -1, 1 }, { 2, 0 }, { 2, 1 } }, -- down to left
  { { 0, 0 }, { 0, -1 }, { 1, -1 }, { -2, 0 }, { -2, -1 } }, -- left to up
}
local SRS_I = {
  { { 0, 0 }, { 0, -2 }, { 0, 1 }, { 1, -2 }, { -2, 1 } }, -- up to right
  { { 0, 0 }, { 0, -1 }, { 0, 2 }, { -2, -1 }, { 1, 2 } }, -- right to down
  { { 0, 0 }, { 0, 2 }, { 0, -1 }, { -1, 2 }, { 2, -1 } }, -- down to left
  { { 0, 0 }, { 0, 1 }, { 0, -2 }, { 2, 1 }, { -1, -2 } }, -- left to up
}

local kicks = {}

---@param piece Piece
---@param turns integer 1 for clockwise, -1 for anticlockwise
---@return Cell[]
function kicks.list(piece, turns)
  local is_i = piece.kind == pieces.I
  if not level.guideline then
    return is_i and piece.turns == 0 and not game.moved(1, 0, 0) and CLASSIC_LANDED_I or CLASSIC
  end
  local clockwise = is_i and SRS_I or SRS
  if turns > 0 then
    return clockwise[piece.turns + 1]
  end
  -- A turn back has the opposite kicks of the turn that it undoes.
  local opposites = {}
  for place, kick in ipairs(clockwise[(piece.turns - 1) % 4 + 1]) do
    opposites[place] = { -kick[1], -kick[2] }
  end
  return opposites
end

return kicks
