-- Falling, steering and clearing rows. The falling piece is `state.piece`, not part of the board.

local pieces = require("pieces")

local FIRST_REPEAT, NEXT_REPEAT, SOFT_DROP = 0.17, 0.045, 0.035
local SLOWEST_FALL, FASTEST_FALL, FALL_RATIO = 0.8, 0.04, 0.82
local LOCK_SECONDS = 0.45
local LINES_PER_SPEED = 10
local LINE_POINTS = { 100, 300, 500, 800 }
-- Where a piece that has no room to turn is tried instead, as { rows, cols }.
local KICKS = { { 0, 0 }, { 0, -1 }, { 0, 1 }, { -1, 0 }, { 0, -2 }, { 0, 2 } }

function game.start()
  state.board = level.map and Grid.from_map(level.map) or Grid.new(level.rows, level.cols)
  state.score, state.lines, state.speed, state.bag, state.held = 0, 0, level.speed, {}, {}
  state.next = game.pick_kind()
  game.spawn()
end

-- Kinds come from a shuffled bag of all seven, so none stays away for long.
---@return integer
function game.pick_kind()
  if #state.bag == 0 then
    for kind = 1, pieces.KINDS do
      state.bag[kind] = kind
    end
    random.shuffle(state.bag)
  end
  return table.remove(state.bag)
end

function game.spawn()
  local kind = state.next
  local row = pieces.side(kind) == 4 and 0 or 1
  state.piece = { kind = kind, turns = 0, row = row, col = (level.cols - pieces.side(kind)) // 2 + 1 }
  state.next = game.pick_kind()
  timer.cancel("lock")
  timer.every(game.fall_seconds(), "fall")
  if not game.fits(state.piece) then
    run.lose("The well is full")
  end
end

-- The time that a piece takes to fall one row.
---@return number
function game.fall_seconds()
  local seconds = SLOWEST_FALL
  for _ = 2, state.speed do
    seconds = math.max(FASTEST_FALL, seconds * FALL_RATIO)
  end
  return state.held.down and SOFT_DROP or seconds
end

-- A piece may stick out above the well, but not through its sides or floor.
---@param piece Piece
---@return boolean
function game.fits(piece)
  for _, cell in ipairs(pieces.cover(piece)) do
    local is_above = cell[1] < 1 and cell[2] >= 1 and cell[2] <= level.cols
    if not is_above and state.board:get(cell[1], cell[2]) ~= pieces.EMPTY then
      return false
    end
  end
  return true
end

-- The falling piece, moved and turned, if it fits there.
---@param rows integer
---@param cols integer
---@param turns integer
---@return Piece?
function game.moved(rows, cols, turns)
  local piece = state.piece --[[@as Piece]]
  local moved = { kind = piece.kind, turns = (piece.turns + turns) % 4, row = piece.row + rows, col = piece.col + cols }
  return game.fits(moved) and moved or nil
end

-- How many rows the piece could fall.
---@return integer
function game.room_below()
  local rows = 0
  while game.moved(rows + 1, 0, 0) do
    rows = rows + 1
  end
  return rows
end

-- A piece that has landed can still be slid for a moment.
function game.fall()
  local fallen = game.moved(1, 0, 0)
  if fallen then
    state.piece, state.score = fallen, state.score + (state.held.down and 1 or 0)
  end
  if not game.moved(1, 0, 0) and not timer.left("lock") then
    timer.after(LOCK_SECONDS, "lock")
  end
end

-- Moves sideways, and keeps moving while the key is held.
---@param cols integer
---@param delay number?
function game.shift(cols, delay)
  state.piece = game.moved(0, cols, 0) or state.piece
  timer.after(delay or NEXT_REPEAT, "shift", cols)
end

for name, cols in pairs({ left = -1, right = 1 }) do
  ---@param is_down boolean
  game[name] = function(is_down)
    state.held[name] = is_down or nil
    timer.cancel("shift", cols)
    if is_down then
      timer.cancel("shift", -cols)
      game.shift(cols, FIRST_REPEAT)
    elseif state.held.left or state.held.right then
      timer.after(FIRST_REPEAT, "shift", -cols)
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

---@param turns integer
function game.turn(turns)
  for _, kick in ipairs(KICKS) do
    local turned = game.moved(kick[1], kick[2], turns)
    if turned then
      state.piece = turned
      sound.play("click")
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
  state.piece, state.score = game.moved(rows, 0, 0), state.score + 2 * rows
  game.lock()
end

-- Makes the piece part of the board, unless it has been slid off its ledge.
function game.lock()
  if game.moved(1, 0, 0) then
    return
  end
  for _, cell in ipairs(pieces.cover(state.piece)) do
    if cell[1] < 1 then
      run.lose("The well is full")
      return
    end
    state.board:set(cell[1], cell[2], state.piece.kind)
  end
  local cleared = game.clear_rows()
  state.score, state.lines = state.score + game.points(cleared), state.lines + cleared
  state.speed = level.speed + state.lines // LINES_PER_SPEED
  sound.play(cleared > 0 and "match" or "thud")
  if level.goal > 0 and state.lines >= level.goal then
    run.win()
  end
  game.spawn()
end

-- The score for clearing `lines` rows with one piece.
---@param lines integer
---@return integer
function game.points(lines)
  return (LINE_POINTS[math.min(lines, #LINE_POINTS)] or 0) * state.speed
end

-- Takes out the full rows, and lets those above come down whole.
---@return integer cleared
function game.clear_rows()
  local before, cleared = state.board, 0
  state.board = Grid.new(level.rows, level.cols)
  for row = level.rows, 1, -1 do
    local is_full = true
    for col = 1, level.cols do
      is_full = is_full and before:get(row, col) ~= pieces.EMPTY
    end
    if is_full then
      cleared = cleared + 1
      effect.play("clear", 0.3, row)
    else
      for col = 1, level.cols do
        state.board:set(row + cleared, col, before:get(row, col))
      end
    end
  end
  return cleared
end
