-- What the player does to the falling piece: shifting, turning and dropping.

local kicks = require("kicks")
local points = require("points")

local MS_PER_SECOND = 1000
-- With instant repeat, this often a held key looks for new room.
local INSTANT_REPEAT_SECONDS = 0.01
-- Kicks lift a piece only so often, or it could be kept in the air for ever.
local MOST_LIFTS = 15

-- Moves sideways, and keeps moving while the key is held.
---@param cols integer
---@param delay number? the seconds until the first repeat; nil if this is a repeat
function game.shift(cols, delay)
  local is_instant = level.repeat_rate == 0 and not delay
  local before = state.piece
  for _ = 1, is_instant and level.cols or 1 do
    local shifted = game.moved(0, cols, 0)
    if not shifted then
      break
    end
    state.piece = shifted
  end
  timer.after(delay or (is_instant and INSTANT_REPEAT_SECONDS or level.repeat_rate / MS_PER_SECOND), "shift", cols)
  if state.piece ~= before then
    game.settle_piece(true)
  end
end

for name, cols in pairs({ left = -1, right = 1 }) do
  ---@param is_down boolean
  game[name] = function(is_down)
    state.held[name] = is_down or nil
    timer.cancel("shift", cols)
    if is_down then
      timer.cancel("shift", -cols)
      game.shift(cols, level.repeat_delay / MS_PER_SECOND)
    elseif state.held.left or state.held.right then
      timer.after(level.repeat_delay / MS_PER_SECOND, "shift", -cols)
    end
  end
end

---@param is_down boolean
function game.down(is_down)
  state.held.down = is_down or nil
  timer.every(game.fall_seconds(), "fall")
  if is_down then
    game.fall()
  end
end

-- Turns the piece where it is, or else at the first of its kicks that has room.
---@param turns integer
function game.turn(turns)
  local landing = state.landing or { lifts = 0 }
  for _, kick in ipairs(kicks.list(state.piece, turns)) do
    local is_lift = kick[1] < 0
    local turned = game.moved(kick[1], kick[2], turns)
    if turned and (not is_lift or landing.lifts < MOST_LIFTS) then
      landing.lifts = landing.lifts + (is_lift and 1 or 0)
      turned.spin = points.spin(turned, kick)
      state.piece = turned
      sound.play("click")
      game.settle_piece(true)
      return
    end
  end
end

function game.rotate()
  game.turn(1)
end

function game.rotate_back()
  game.turn(-1)
end

function game.drop()
  local rows = game.room_below()
  -- A piece that has no way to fall is left as it is, and so keeps its spin.
  if rows > 0 then
    state.piece = game.moved(rows, 0, 0)
    points.hard_drop(rows)
  end
  game.lock()
end
