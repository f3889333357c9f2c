-- Setting up, dropping a disc, and how a game ends.

local EMPTY = 0
local WITH_DIAGONALS = 8
local DROP_SECONDS, WIN_SECONDS = 0.55, 1.5
-- look.lua has the disc strike the bottom at this time, and bounce for the rest.
local THUD = { delay = 0.3 }

-- A map must be a game that could go on.
local function check_board()
  local board = state.board
  if level.length > math.max(board.rows, board.cols) then
    run.refuse("The board is too small for a line of that length")
  elseif #game.lines() > 0 then
    run.refuse("The map already has a winning line")
  elseif board:count(EMPTY) == 0 then
    run.refuse("The map has no empty cell")
  end
  for _, cell in ipairs(board:find(EMPTY)) do
    if (board:get(cell[1] - 1, cell[2]) or EMPTY) ~= EMPTY then
      run.refuse(string.format("The map has a disc in mid-air in column %d", cell[2]))
    end
  end
end

function game.start()
  state.board = level.map and Grid.from_map(level.map) or Grid.new(level.rows, level.cols)
  state.turn, state.drops, state.score = 1, 0, 0
  check_board()
end

-- The winning lines, or only those through one cell.
---@param through? Cell
---@return Line[]
function game.lines(through)
  return state.board:lines(level.length, { through = through, shape = WITH_DIAGONALS })
end

-- Where a disc would come to rest, or nil in a full column.
---@param col integer
---@return integer?
function game.landing_row(col)
  local board = state.board
  for row = board.rows, 1, -1 do
    if board:get(row, col) == EMPTY then
      return row
    end
  end
end

---@param row integer
---@param col integer
---@param player integer
function game.put(row, col, player)
  state.board:set(row, col, player)
end

---@param col integer
function game.drop(col)
  -- The host checks cells, but any other argument is whatever was typed.
  if math.type(col) ~= "integer" or col < 1 or col > state.board.cols then
    run.refuse("There is no such column")
  end
  local row, player = game.landing_row(col) or run.refuse("That column is full"), state.turn
  game.put(row, col, player)
  state.turn, state.drops = 3 - player, state.drops + 1
  state.last_row, state.last_col = row, col
  effect.play("drop", DROP_SECONDS, { row, col })
  sound.play("thud", THUD)
  game.judge(row, col)
end

-- Ends the game if the disc in this cell has decided it. The score is how many discs the winner dropped.
---@param row integer
---@param col integer
function game.judge(row, col)
  local line = game.lines({ row, col })[1]
  if line then
    state.score = (state.drops + 1) // 2
    effect.play("win", WIN_SECONDS)
    run.winner(line.value)
  elseif row == 1 and state.board:count(EMPTY) == 0 then
    run.tie("The board is full")
  end
end
