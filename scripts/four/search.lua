-- What the host needs to play: the moves, whose turn it is, and who is ahead.
--
-- A window is a stretch of cells as long as a winning line. It is worth something to a player while it holds only
-- that player's discs. `state.lead` is the worth of all Red's windows less all Yellow's, and a disc changes only the
-- windows that it lies in, so `value` has nothing left to add up.

local EMPTY, RED, YELLOW = 0, 1, 2

-- The ways that a line can lie. An upright one counts for less, since it is plain to see and blocked at once.
local WAYS = {
  { down = 0, across = 1, weight = 3 },
  { down = 1, across = 1, weight = 3 },
  { down = 1, across = -1, weight = 3 },
  { down = 1, across = 0, weight = 1 },
}

-- A window's worth, by how many gaps it still has.
local WORTH_BY_GAPS = { 6, 3, 1 }
-- As the board fills, each player is left with every other row. A last gap in one's own row tends to win the game.
local OWN_ROW_WORTH = 12

-- A window is kept as four digits: its owner, its gaps, and how many of those are in Red's rows and in Yellow's.
local OWNER, GAP, RED_GAP, YELLOW_GAP = 1000, 100, 10, 1
-- One that holds both colours, or that runs off the board.
local DEAD = -1

-- By those digits, what a window adds to Red's lead.
local worth = { [DEAD] = 0 }
for digits = 0, OWNER - 1 do
  local plain = WORTH_BY_GAPS[digits // GAP] or 0
  worth[digits] = 0
  worth[RED * OWNER + digits] = plain + (digits == GAP + RED_GAP and OWN_ROW_WORTH or 0)
  worth[YELLOW * OWNER + digits] = -plain - (digits == GAP + YELLOW_GAP and OWN_ROW_WORTH or 0)
end

-- What an empty cell of this row adds to a window's digits. The bottom row is nobody's, as it is always open.
---@param row integer
---@return integer
local function gap_in(row)
  local rows = state.board.rows
  if row == rows then
    return GAP
  end
  local discs_before = rows * state.board.cols - row
  return GAP + (discs_before % 2 == 0 and RED_GAP or YELLOW_GAP)
end

-- `state.windows` keeps each window at its first cell, with a column for each way.
---@return Grid
local function empty_windows()
  local board, reach = state.board, level.length - 1
  local windows = Grid.new(board.rows, board.cols * #WAYS, DEAD)
  for index, way in ipairs(WAYS) do
    for row = 1, board.rows do
      local digits = 0
      for step = 0, reach do
        digits = digits + gap_in(row + step * way.down)
      end
      for col = 1, board.cols do
        if board:get(row + reach * way.down, col + reach * way.across) then
          windows:set(row, (col - 1) * #WAYS + index, digits)
        end
      end
    end
  end
  return windows
end

-- Counts a disc into every window that it lies in.
---@param row integer
---@param col integer
---@param player integer
local function count_in(row, col, player)
  local windows, lead, gap, reach = state.windows, state.lead, gap_in(row), level.length - 1
  for index = 1, #WAYS do
    local way = WAYS[index]
    for back = 0, reach do
      local first_row, slot = row - back * way.down, (col - back * way.across - 1) * #WAYS + index
      local before = windows:get(first_row, slot) or DEAD
      if before ~= DEAD then
        local after = before // OWNER == 3 - player and DEAD or player * OWNER + before % OWNER - gap
        windows:set(first_row, slot, after)
        lead = lead + way.weight * (worth[after] - worth[before])
      end
    end
  end
  state.lead = lead
end

local start = game.start
function game.start()
  start()
  state.windows, state.lead = empty_windows(), 0
  for player = RED, YELLOW do
    for _, cell in ipairs(state.board:find(player)) do
      count_in(cell[1], cell[2], player)
    end
  end
end

local put = game.put
---@param row integer
---@param col integer
---@param player integer
function game.put(row, col, player)
  put(row, col, player)
  count_in(row, col, player)
end

-- The columns with room, from the middle outwards.
---@return Move[]
local function moves()
  local board, list = state.board, {}
  local col = (board.cols + 1) // 2
  for stride = 1, board.cols do
    if board:get(1, col) == EMPTY then
      list[#list + 1] = { "drop", col }
    end
    col = col + (stride % 2 == 1 and stride or -stride)
  end
  return list
end

---@return integer
local function turn()
  return state.turn
end

---@param player integer
---@return number
local function value(player)
  return player == RED and state.lead or -state.lead
end

game.search = {
  moves = moves,
  turn = turn,
  value = value,
  ignore = { "score", "last_row", "last_col" },
  computer = { YELLOW },
  players = { "Red", "Yellow" },
}
