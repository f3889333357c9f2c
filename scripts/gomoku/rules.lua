-- Setting up, placing a stone, and how a game ends.

local EMPTY, BLACK, WHITE = 0, 1, 2
local FIVE, WITH_DIAGONALS = 5, 8
local PLACE_SECONDS, WIN_SECONDS = 0.18, 1.2

function game.start()
  local board = level.map and Grid.from_map(level.map) or Grid.new(level.size, level.size)
  state.board, state.stones, state.score = board, 0, 0
  state.turn = board:count(BLACK) > board:count(WHITE) and WHITE or BLACK
  if math.max(board.rows, board.cols) < FIVE then
    run.refuse("The board is too small for five in a line")
  elseif game.winning_line() then
    run.refuse("The map already has a winning line")
  elseif board:count(EMPTY) == 0 then
    run.refuse("The map has no empty point")
  end
end

-- A line that wins: anywhere, or through one point.
---@param through? Cell
---@return Line?
function game.winning_line(through)
  for _, line in ipairs(state.board:lines(FIVE, { through = through, shape = WITH_DIAGONALS })) do
    if #line.cells == FIVE or not level.exact then
      return line
    end
  end
end

---@param row integer
---@param col integer
---@param player integer
function game.put(row, col, player)
  state.board:set(row, col, player)
end

---@param row integer
---@param col integer
function game.place(row, col)
  if state.board:get(row, col) ~= EMPTY then
    run.refuse("That point is taken")
  end
  local player = state.turn
  game.put(row, col, player)
  state.turn, state.stones, state.last_row, state.last_col = 3 - player, state.stones + 1, row, col
  effect.play("place", PLACE_SECONDS)
  sound.play("click")
  game.judge(row, col)
end

-- Ends the game if the stone on this point has decided it. The score is how many stones the winner placed.
---@param row integer
---@param col integer
function game.judge(row, col)
  local line = game.winning_line({ row, col })
  if line then
    state.score = (state.stones + 1) // 2
    effect.play("win", WIN_SECONDS)
    run.winner(line.value)
  elseif state.board:count(EMPTY) == 0 then
    run.tie("The board is full")
  end
end
