-- Laying the mines. A random board waits for the first dig, so that the dig is safe.

local field = require("field")

local RESERVED = 2

function game.start()
  state.board = Grid.new(level.rows, level.cols, field.HIDDEN)
  state.total, state.flags, state.clicks = level.mines, 0, 0
  if level.map then
    local mines = Grid.from_map(level.map, { ["."] = 0, ["*"] = field.MINED })
    state.total = mines:count(field.MINED)
    game.set_mines(mines)
  end
  state.safe_left = level.rows * level.cols - state.total
  if state.safe_left < 1 then
    run.refuse(string.format("%d mines leave no safe cell on %d by %d", state.total, level.rows, level.cols))
  end
end

-- Which cells are a cell's neighbours. Every other rule asks this one.
---@return Neighbourhood
function game.neighbourhood()
  return { shape = 8, wrap = false }
end

-- Walks the neighbours of a cell.
---@param row integer
---@param col integer
---@return fun(): integer, integer
function game.around(row, col)
  local near = game.neighbourhood()
  return state.board:neighbours(row, col, near.shape, near.wrap)
end

-- Lays the mines as a first dig at (row, col) would, and digs nothing.
---@param row integer
---@param col integer
function game.lay(row, col)
  if state.mines then
    run.refuse("The mines are already laid")
  end
  state.first = { row, col }
  game.set_mines(game.lay_mines(row, col))
end

-- A grid with 1 on each mine, for a first dig at (row, col).
---@param row integer
---@param col integer
---@return Grid
function game.lay_mines(row, col)
  local mines = Grid.new(level.rows, level.cols)
  if level.no_guess then
    return mines:no_guess(state.total, row, col, game.neighbourhood())
      or run.refuse("These mines are too dense for a board that needs no guess")
  end
  if level.opening then
    for r, c in game.around(row, col) do
      mines:set(r, c, RESERVED)
    end
  end
  mines:set(row, col, RESERVED)
  if mines:count(0) < state.total then
    mines:replace(RESERVED, 0)
    mines:set(row, col, RESERVED)
  end
  random.scatter(mines, state.total, field.MINED)
  mines:replace(RESERVED, 0)
  return mines
end

---@param mines Grid
function game.set_mines(mines)
  state.mines = mines
  state.numbers = mines:counts(field.MINED, game.neighbourhood())
  state.bbbv = game.fewest_clicks()
end
