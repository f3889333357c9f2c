-- Setting up, placing and passing, and how a game ends.

local discs = require("discs")

local EMPTY, BLACK, WHITE, WAYS = discs.EMPTY, discs.BLACK, discs.WHITE, discs.WAYS
local PITCH_PER_DISC, HIGHEST_PITCH = 0.06, 1.8
local END_SECONDS = 1.4
local BEFORE_A = ("a"):byte() - 1

---@return Grid
local function standard_board()
  local board, middle = Grid.new(level.size, level.size), level.size // 2
  board:set(middle, middle, WHITE)
  board:set(middle, middle + 1, BLACK)
  board:set(middle + 1, middle, BLACK)
  board:set(middle + 1, middle + 1, WHITE)
  return board
end

function game.start()
  state.board = level.map and Grid.from_map(level.map) or standard_board()
  state.turn, state.score, state.moves = BLACK, 0, ""
  if game.is_over() then
    run.refuse("Neither player can place a disc on this map")
  end
end

-- How many discs a player would trap in one line from a cell.
---@param row integer
---@param col integer
---@param way integer[]
---@param player integer
---@return integer
function game.trapped(row, col, way, player)
  local board, down, across, other = state.board, way[1], way[2], 3 - player
  local count, disc = 0, board:get(row + down, col + across)
  while disc == other do
    count = count + 1
    disc = board:get(row + (count + 1) * down, col + (count + 1) * across)
  end
  return disc == player and count or 0
end

-- Whether a disc in this empty cell would trap any.
---@param row integer
---@param col integer
---@param player integer
---@return boolean
function game.traps(row, col, player)
  local trapped = game.trapped
  for index = 1, #WAYS do
    if trapped(row, col, WAYS[index], player) > 0 then
      return true
    end
  end
  return false
end

-- The cells where a player may place, in reading order; or no more than `most` of them.
---@param player integer
---@param most? integer
---@return Cell[]
function game.placements(player, most)
  -- Only a cell beside the other colour can trap, and a few native calls find all of those.
  local board, found = state.board, {}
  local beside = board:copy()
  beside:stamp(board:counts(3 - player), 0, player)
  for _, cell in ipairs(beside:find(EMPTY)) do
    if game.traps(cell[1], cell[2], player) then
      found[#found + 1] = cell
      if #found == most then
        break
      end
    end
  end
  return found
end

---@param player integer
---@return boolean
function game.can_place(player)
  return #game.placements(player, 1) > 0
end

---@return boolean
function game.is_over()
  return not game.can_place(state.turn) and not game.can_place(3 - state.turn)
end

-- Turns over all that a disc in this cell traps.
---@param row integer
---@param col integer
---@param player integer
---@return integer total
---@return integer longest the most in one line
function game.flip(row, col, player)
  local board, total, longest = state.board, 0, 0
  for index = 1, #WAYS do
    local way = WAYS[index]
    local count = game.trapped(row, col, way, player)
    for step = 1, count do
      board:set(row + step * way[1], col + step * way[2], player)
    end
    total, longest = total + count, count > longest and count or longest
  end
  return total, longest
end

---@param row integer
---@param col integer
function game.place(row, col)
  if state.board:get(row, col) ~= EMPTY then
    run.refuse("Place a disc on an empty cell")
  end
  local player, before = state.turn, state.board:copy()
  local total, longest = game.flip(row, col, player)
  if total == 0 then
    run.refuse("A disc must trap some of the other colour")
  end
  state.board:set(row, col, player)
  state.turn, state.last_row, state.last_col = 3 - player, row, col
  state.moves = state.moves and state.moves .. string.char(BEFORE_A + math.min(col, 26)) .. row

  -- look.lua finds what turned by comparing the boards, so no list of it is made here.
  local seconds = discs.FLIP_SECONDS + longest * discs.RIPPLE_SECONDS
  effect.play("flip", seconds, { before = before, seconds = seconds })
  sound.play("pop", { pitch = math.min(HIGHEST_PITCH, 1 + total * PITCH_PER_DISC) })
  if game.is_over() then
    game.finish()
  end
end

function game.pass()
  if game.can_place(state.turn) then
    run.refuse("You may pass only when you have nowhere to place")
  end
  sound.play("slide")
  state.turn = 3 - state.turn
end

-- The score is the winner's margin.
function game.finish()
  local lead = state.board:count(BLACK) - state.board:count(WHITE)
  state.score = math.abs(lead)
  if lead == 0 then
    run.tie("Both have as many discs")
  else
    local winner = lead > 0 and BLACK or WHITE
    effect.play("win", END_SECONDS, winner)
    run.winner(winner)
  end
end
