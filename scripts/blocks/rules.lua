-- A run from piece to piece: its start, falling, locking and its end.
-- The falling piece is `state.piece`, not part of the board.

local pieces = require("pieces")
local points = require("points")
local well = require("well")

local SLOWEST_FALL, FASTEST_FALL, FALL_RATIO, SOFT_DROP = 0.8, 0.04, 0.82, 0.035
local GUIDELINE_FALL = { ratio = 0.8, ratio_step = 0.007, top_speed = 20, soft_drop_factor = 20 }
local SHORTEST_TIMER = 0.001
local LOCK_SECONDS, GUIDELINE_LOCK_SECONDS = 0.45, 0.5
local MOST_RESETS = 15

function game.start()
  state.board = level.map and Grid.from_map(level.map) or Grid.new(level.rows, level.cols)
  state.score, state.lines, state.speed = 0, 0, level.speed
  state.bag, state.held = {}, {}
  state.next = game.pick_kind()
  game.spawn()
  if level.time_limit > 0 then
    timer.after(level.time_limit, "time_up")
  end
end

function game.time_up()
  if level.goal > 0 then
    run.lose("Time is up")
  else
    run.win("Time is up")
  end
end

---@param speed integer
---@return number seconds
local function guideline_fall(speed)
  local steps, seconds = math.min(speed, GUIDELINE_FALL.top_speed) - 1, 1
  -- A loop, since `^` may differ between platforms and a replay must not.
  for _ = 1, steps do
    seconds = seconds * (GUIDELINE_FALL.ratio - steps * GUIDELINE_FALL.ratio_step)
  end
  return math.max(SHORTEST_TIMER, state.held.down and seconds / GUIDELINE_FALL.soft_drop_factor or seconds)
end

-- The time that a piece takes to fall one row.
---@return number
function game.fall_seconds()
  if level.guideline then
    return guideline_fall(state.speed)
  end
  local seconds = SLOWEST_FALL
  for _ = 2, state.speed do
    seconds = math.max(FASTEST_FALL, seconds * FALL_RATIO)
  end
  return state.held.down and SOFT_DROP or seconds
end

function game.fall()
  local fallen = game.moved(1, 0, 0)
  if fallen then
    state.piece = fallen
    if state.held.down then
      points.soft_drop()
    end
  end
  game.settle_piece(false)
end

-- Runs the lock delay, the moment for which a landed piece can still be moved. It follows every move.
-- A lower row renews the delay. Other resets are counted, so that no piece stays in play for ever.
---@param was_steered boolean the player has just shifted or turned the piece
function game.settle_piece(was_steered)
  if not state.landing or state.piece.row > state.landing.lowest then
    state.landing = { lowest = state.piece.row, resets = 0, lifts = 0 }
    timer.cancel("lock")
  end
  local landing = state.landing
  local has_just_landed = not game.moved(1, 0, 0) and not timer.left("lock")
  -- The guideline resets the delay for each move; the classic rules only if it ran out in the air.
  local is_reset = level.guideline and was_steered or not level.guideline and has_just_landed
  if is_reset and landing.has_landed then
    landing.resets = landing.resets + 1
    if landing.resets <= MOST_RESETS then
      timer.cancel("lock")
    end
  end
  if game.moved(1, 0, 0) or timer.left("lock") then
    return
  end
  landing.has_landed = true
  if landing.resets > MOST_RESETS then
    game.lock()
  else
    timer.after(level.guideline and GUIDELINE_LOCK_SECONDS or LOCK_SECONDS, "lock")
  end
end

-- Makes the piece part of the board, unless it has been slid off its ledge.
function game.lock()
  if game.moved(1, 0, 0) then
    return
  end
  if pieces.bottom(state.piece) < 1 then
    run.lose("The well is full")
    return
  end
  well.place(state.piece)
  local cleared = game.clear_rows()
  cleared = cleared + well.lower_overflow(cleared)
  points.lock(cleared)
  state.lines, state.placed = state.lines + cleared, (state.placed or 0) + 1
  if level.speed_up > 0 then
    state.speed = level.speed + state.lines // level.speed_up
  end
  sound.play(cleared > 0 and "match" or "thud")
  if level.goal > 0 and state.lines >= level.goal then
    run.win()
  elseif state.overflow and not level.guideline then
    run.lose("The well is full")
    return
  end
  state.landing, state.has_swapped = nil, nil
  game.spawn()
end
