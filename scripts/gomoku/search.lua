-- What the host needs to play: the moves worth trying, whose turn it is, and who is ahead.
--
-- A window is five points in a line. It is worth something to a player while it holds only that player's stones.
-- A stone changes only the windows that it lies in, so the totals are kept up to date, and `value` only reads them.

local EMPTY, BLACK, WHITE = 0, 1, 2
local FIVE = 5
local WAYS = { { 0, 1 }, { 1, 0 }, { 1, 1 }, { 1, -1 } }

-- A window is kept as its owner times OWNER, plus its stones. A dead one has both colours, or runs off the board.
local OWNER, DEAD = 8, -1
-- By its stones: a window's worth to its owner, and how much it draws both players to its empty points.
local WORTH = { 1, 6, 36, 150, 0 }
local URGENCY = { 1, 7, 45, 1000, 0 }
-- `state.urgency` has Black's part in the low bits of a number, and White's above them.
local SHIFT = { [BLACK] = 0, [WHITE] = 15 }
local PART = (1 << 15) - 1
-- The player to move gets to use their windows first.
local OWN_WEIGHT, OTHER_WEIGHT = 3, 2
local MOST_MOVES = 12

-- By how a window is kept: what it adds to each player's total, and to the urgency of its points.
local worth = { [BLACK] = { [DEAD] = 0, [0] = 0 }, [WHITE] = { [DEAD] = 0, [0] = 0 } }
local urgency = { [DEAD] = 0, [0] = 0 }
for player = BLACK, WHITE do
  for stones = 1, FIVE do
    local window = player * OWNER + stones
    worth[player][window], worth[3 - player][window] = WORTH[stones], 0
    urgency[window] = URGENCY[stones] << SHIFT[player]
  end
end

-- `state.windows` keeps each window at its first point, with a column for each way.
---@return Grid
local function empty_windows()
  local board = state.board
  local windows = Grid.new(board.rows, board.cols * #WAYS, DEAD)
  for index, way in ipairs(WAYS) do
    for row = 1, board.rows do
      for col = 1, board.cols do
        if board:get(row + (FIVE - 1) * way[1], col + (FIVE - 1) * way[2]) then
          windows:set(row, (col - 1) * #WAYS + index, 0)
        end
      end
    end
  end
  return windows
end

-- Counts a stone into every window that it lies in, and those into the points along its lines.
---@param row integer
---@param col integer
---@param player integer
local function count_in(row, col, player)
  local windows, points, black, white = state.windows, state.urgency, state.black, state.white
  for index = 1, #WAYS do
    local down, across, changes, change = WAYS[index][1], WAYS[index][2], {}, 0
    for step = 1 - FIVE, FIVE - 1 do
      local at_row, at_col = row + step * down, col + step * across
      local slot = (at_col - 1) * #WAYS + index
      local before = step <= 0 and windows:get(at_row, slot) or DEAD
      if before ~= DEAD then
        local after = before // OWNER == 3 - player and DEAD or player * OWNER + before % OWNER + 1
        windows:set(at_row, slot, after)
        black = black + worth[BLACK][after] - worth[BLACK][before]
        white = white + worth[WHITE][after] - worth[WHITE][before]
        changes[step + FIVE] = urgency[after] - urgency[before]
        change = change + changes[step + FIVE]
      end
      -- The window that began five points back has ended.
      change = change - (changes[step] or 0)
      if change ~= 0 then
        points:set(at_row, at_col, points:get(at_row, at_col) + change)
      end
    end
  end
  state.black, state.white = black, white
end

local start = game.start
function game.start()
  start()
  state.windows, state.urgency = empty_windows(), Grid.new(state.board.rows, state.board.cols)
  state.black, state.white = 0, 0
  for player = BLACK, WHITE do
    for _, point in ipairs(state.board:find(player)) do
      count_in(point[1], point[2], player)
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

-- The most urgent points first. Where one makes five for either player, no lesser one matters.
---@return Move[]
local function moves()
  local board, points, list, scores = state.board, state.urgency, {}, {}
  local own_shift, other_shift = SHIFT[state.turn], SHIFT[3 - state.turn]
  for row = 1, board.rows do
    for col = 1, board.cols do
      local both = points:get(row, col)
      local score = both > 0 and OWN_WEIGHT * (both >> own_shift & PART) + OTHER_WEIGHT * (both >> other_shift & PART)
      if score and score > (scores[MOST_MOVES] or 0) and board:get(row, col) == EMPTY then
        local place = #list < MOST_MOVES and #list + 1 or MOST_MOVES
        while place > 1 and scores[place - 1] < score do
          list[place], scores[place], place = list[place - 1], scores[place - 1], place - 1
        end
        list[place], scores[place] = { "place", row, col }, score
      end
    end
  end
  if #list == 0 then
    local middle = { (board.rows + 1) // 2, (board.cols + 1) // 2 }
    local point = board:get(middle[1], middle[2]) == EMPTY and middle or board:find(EMPTY)[1]
    return { { "place", point[1], point[2] } }
  end
  local forcing = OTHER_WEIGHT * URGENCY[FIVE - 1]
  while not level.exact and scores[1] >= forcing and scores[#list] < forcing do
    list[#list] = nil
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
  local black_weight = state.turn == BLACK and OWN_WEIGHT or OTHER_WEIGHT
  local lead = black_weight * state.black - (OWN_WEIGHT + OTHER_WEIGHT - black_weight) * state.white
  return player == BLACK and lead or -lead
end

game.search = {
  moves = moves,
  turn = turn,
  value = value,
  ignore = { "score", "last_row", "last_col" },
  computer = { WHITE },
  players = { "Black", "White" },
}
