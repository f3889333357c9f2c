-- Scoring. The classic rules count rows and drops; the guideline adds spins, streaks and perfect clears.

local pieces = require("pieces")
local well = require("well")

-- What a piece did as it locked. The last one is `state.feat`.
---@class Feat
---@field lines integer
---@field spin? "full"|"mini"
---@field combo? integer how many pieces in a row cleared rows before this one did
---@field is_back_to_back? boolean
---@field is_perfect? boolean

-- By the rows cleared.
local LINE_POINTS = { [0] = 0, 100, 300, 500, 800 }
local SPIN_POINTS = { full = { [0] = 400, 800, 1200, 1600 }, mini = { [0] = 100, 200, 400 } }
local PERFECT_POINTS = { 800, 1200, 1800, 2000 }
local QUAD = 4
local BACK_TO_BACK_FACTOR, BACK_TO_BACK_PERFECT_QUAD = 1.5, 3200
local COMBO_POINTS, SOFT_DROP_POINTS, HARD_DROP_POINTS = 50, 1, 2
local FEAT_SECONDS, DROP_SECONDS = 1.8, 0.8
-- The corners of a T's square, clockwise, so that the first two are those that a new T points between.
local CORNERS = { { 0, 0 }, { 0, 2 }, { 2, 2 }, { 2, 0 } }
local SPIN_CORNERS, FRONT_CORNERS = 3, 2

local points = {}

-- Every point comes through here.
---@param amount integer
function game.add_points(amount)
  state.score = state.score + amount
end

---@param by_lines integer[]
---@param lines integer
---@return integer
local function look_up(by_lines, lines)
  return by_lines[math.min(lines, #by_lines)]
end

-- The score for clearing `lines` rows with one piece.
---@param lines integer
---@return integer
function game.points(lines)
  local feat = state.feat or {}
  local amount = look_up(SPIN_POINTS[feat.spin] or LINE_POINTS, lines)
  if feat.is_back_to_back then
    amount = math.floor(amount * BACK_TO_BACK_FACTOR)
  end
  if feat.is_perfect and lines > 0 then
    local is_best = feat.is_back_to_back and lines >= QUAD
    amount = amount + (is_best and BACK_TO_BACK_PERFECT_QUAD or look_up(PERFECT_POINTS, lines))
  end
  return (amount + COMBO_POINTS * (feat.combo or 0)) * state.speed
end

-- A T that turns into a place with three corners blocked has spun. It is a mini unless both
-- corners at its point are among them, or it came by the longest kick, two rows and a column.
---@param piece Piece
---@param kick Cell
---@return "full"|"mini"|nil
function points.spin(piece, kick)
  if piece.kind ~= pieces.T or not level.guideline then
    return nil
  end
  local blocked, blocked_in_front = 0, 0
  for place, corner in ipairs(CORNERS) do
    if well.get(piece.row + corner[1], piece.col + corner[2]) ~= pieces.EMPTY then
      local is_in_front = (place - 1 - piece.turns) % #CORNERS < FRONT_CORNERS
      blocked, blocked_in_front = blocked + 1, blocked_in_front + (is_in_front and 1 or 0)
    end
  end
  if blocked < SPIN_CORNERS then
    return nil
  end
  local is_longest_kick = math.abs(kick[1]) == 2 and kick[2] ~= 0
  return (blocked_in_front == FRONT_CORNERS or is_longest_kick) and "full" or "mini"
end

-- Works out what the piece has done, and carries the streaks on.
---@param lines integer
---@return Feat
local function judge(lines)
  local feat = { lines = lines, spin = state.piece.spin }
  if lines > 0 then
    local is_difficult = lines >= QUAD or feat.spin ~= nil
    feat.combo = state.feat and state.feat.combo and state.feat.combo + 1 or 0
    feat.is_back_to_back = is_difficult and state.was_difficult
    feat.is_perfect = well.is_empty()
    state.was_difficult = is_difficult
  end
  return feat
end

-- Scores the piece that has just locked and cleared `lines` rows.
---@param lines integer
function points.lock(lines)
  state.feat = level.guideline and judge(lines) or nil
  local amount = game.points(lines)
  game.add_points(amount)
  if state.feat and (lines > 0 or state.feat.spin) then
    effect.play("feat", FEAT_SECONDS, { feat = state.feat, points = amount })
  end
end

function points.soft_drop()
  game.add_points(SOFT_DROP_POINTS)
  if level.guideline then
    state.soft_rows = (state.soft_rows or 0) + 1
    effect.stop("soft_drop")
    effect.play("soft_drop", DROP_SECONDS, SOFT_DROP_POINTS * state.soft_rows)
  end
end

---@param rows integer
function points.hard_drop(rows)
  game.add_points(HARD_DROP_POINTS * rows)
  if level.guideline then
    effect.play("hard_drop", DROP_SECONDS, HARD_DROP_POINTS * rows)
  end
end

return points
