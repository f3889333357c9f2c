-- 3BV, the fewest clicks that clear a board with no flags: one for each region of zeros, and one for
-- each number that none of them opens. Counting reads the whole board, so no ordinary dig does it.

local field = require("field")

-- Any value but 0 takes a cell out of the count.
local SKIPPED = 1

-- Counts the clicks for the cells that `seen` shows open, or else for all of them.
---@param seen Grid?
---@return integer
local function count_clicks(seen)
  local near = game.neighbourhood()
  local numbers = state.numbers:copy()
  numbers:stamp(state.mines, field.MINED, field.MINE)
  local zeros_nearby = numbers:counts(0, near)
  zeros_nearby:stamp(numbers, 0, SKIPPED)
  zeros_nearby:stamp(numbers, field.MINE, SKIPPED)
  if seen then
    for _, covered in ipairs({ field.HIDDEN, field.FLAG, field.MARK }) do
      numbers:stamp(seen, covered, SKIPPED)
      zeros_nearby:stamp(seen, covered, SKIPPED)
    end
  end
  return numbers:regions({ over = 0, shape = near.shape, wrap = near.wrap }) + zeros_nearby:count(0)
end

-- The board's 3BV.
---@return integer
function game.fewest_clicks()
  return count_clicks()
end

-- How much of the 3BV is done. A number beside a covered zero is not, since that zero would open it.
---@return integer
function game.solved_clicks()
  return count_clicks(state.board)
end
