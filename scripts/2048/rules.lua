-- Sliding and merging. A cell holds its tile's value, or 0.

local directions = require("directions")

local CHANCE_OF_FOUR = 0.1

function game.start()
  state.board = level.map and Grid.from_map(level.map) or Grid.new(level.size, level.size)
  -- `best` is the largest tile made in play, so a map's own tiles never meet the goal.
  state.score, state.best = 0, 0
  if not level.map then
    game.spawn()
    game.spawn()
  end
end

for _, heading in ipairs(directions.NAMES) do
  game[heading] = function()
    game.slide(heading)
  end
end

-- The value of a new tile.
---@return integer
function game.new_value()
  return random.chance(CHANCE_OF_FOUR) and 4 or 2
end

---@return Cell?
function game.spawn()
  local row, col = random.cell(state.board, 0)
  if not row or not col then
    return nil
  end
  local value = game.new_value()
  state.board:set(row, col, value)
  state.best = math.max(state.best, value)
  return { row, col }
end

-- Joins equal neighbours on a packed board, from the edge that they slid to, each tile once.
---@param board Grid
---@param heading string
---@return Slide[] merges
function game.merge(board, heading)
  local step, merges = directions.STEPS[heading], {}
  local first_row, last_row, next_row = 1, board.rows, 1
  local first_col, last_col, next_col = 1, board.cols, 1
  if heading == "down" or heading == "right" then
    first_row, last_row, next_row = last_row, first_row, -1
    first_col, last_col, next_col = last_col, first_col, -1
  end
  for row = first_row, last_row, next_row do
    for col = first_col, last_col, next_col do
      local value = board:get(row, col)
      if value > 0 and board:get(row - step.rows, col - step.cols) == value then
        local behind = { row - step.rows, col - step.cols }
        board:set(row, col, 2 * value)
        board:set(behind[1], behind[2], 0)
        merges[#merges + 1] = { from = behind, to = { row, col }, value = 2 * value }
      end
    end
  end
  return merges
end

-- Slides `board`, and returns the three rounds of moves: packing, merging and packing again.
---@param board Grid
---@param heading string
---@return Slide[][]? rounds nil if nothing moved
function game.shift(board, heading)
  local rounds = { board:collapse(heading), game.merge(board, heading), board:collapse(heading) }
  return #rounds[1] + #rounds[2] > 0 and rounds or nil
end

---@param heading string
function game.slide(heading)
  local before = state.board:copy()
  local rounds = game.shift(state.board, heading) or run.refuse("Nothing moves that way")
  for _, merge in ipairs(rounds[2]) do
    state.score, state.best = state.score + merge.value, math.max(state.best, merge.value)
  end
  effect.play("slide", 0.22, { before = before, rounds = rounds, spawned = game.spawn() })
  sound.play(#rounds[2] > 0 and "pop" or "slide")
  if level.goal > 0 and state.best >= level.goal and not state.is_past_goal then
    run.win()
  elseif not game.can_move() then
    run.lose("No move is left")
  end
end

-- Takes a won run up again, until no move is left.
function game.keep_going()
  if not game.can_move() then
    run.refuse("No move is left")
  end
  state.is_past_goal = true
end

-- The largest tile on the board.
---@return integer
function game.best_tile()
  local best = 0
  for row = 1, state.board.rows do
    for col = 1, state.board.cols do
      best = math.max(best, state.board:get(row, col))
    end
  end
  return best
end

---@return boolean
function game.can_move()
  for _, heading in ipairs(directions.NAMES) do
    if game.shift(state.board:copy(), heading) then
      return true
    end
  end
  return false
end
