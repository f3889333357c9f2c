-- Where pieces come from: the bag, the queue of next pieces, and the hold.

local pieces = require("pieces")

local NEXT_PIECES = 5
-- The kinds that follow `state.next` wait under this key of the bag that they came from. So a save
-- or a mod that brings a bag of its own gets no pieces from another.
local QUEUE = 0
local GUIDELINE_SPAWN_ROW = -1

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

-- The kinds to come, soonest first.
---@return integer[]
function game.next_kinds()
  return { state.next, table.unpack(state.bag[QUEUE] or {}) }
end

-- Moves the queue on by one, and fills it up.
local function advance_queue()
  local queue = state.bag[QUEUE] or {}
  state.bag[QUEUE] = nil
  while #queue < NEXT_PIECES do
    -- For `pick_kind`, `state.next` is always the kind that was picked before.
    state.next = queue[#queue] or state.next
    local kind = game.pick_kind()
    table.insert(queue, kind)
  end
  state.next = table.remove(queue, 1)
  state.bag[QUEUE] = queue
end

-- A piece at the top: just inside the well, or by the guideline just above it.
---@param kind integer
---@return Piece
local function new_piece(kind)
  local row = level.guideline and GUIDELINE_SPAWN_ROW or (kind == pieces.I and 0 or 1)
  return { kind = kind, turns = 0, row = row, col = (level.cols - pieces.side(kind)) // 2 + 1 }
end

-- Sets a new `state.piece` falling, if it has room.
local function release()
  state.landing, state.soft_rows = nil, nil
  timer.cancel("lock")
  timer.every(game.fall_seconds(), "fall")
  if not game.fits(state.piece) then
    run.lose("The well is full")
    return
  end
  if level.guideline then
    state.piece = game.moved(1, 0, 0) or state.piece
  end
  game.settle_piece(false)
end

function game.spawn()
  state.piece = new_piece(state.next)
  advance_queue()
  release()
end

-- Swaps the piece for the one on hold, or else for the next. It works once until a piece locks.
function game.hold()
  if state.has_swapped then
    run.join()
    return
  end
  local kind = state.on_hold
  state.on_hold, state.has_swapped = state.piece.kind, true
  sound.play("slide")
  if kind then
    state.piece = new_piece(kind)
    release()
  else
    game.spawn()
  end
end
