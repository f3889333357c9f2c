-- Special jewels: how they are earned, what each clears, and what two do when swapped together.

local cell_math = require("cell_math")
local gems = require("gems")

local PRISM_LENGTH, STRIPE_LENGTH = 5, 4

-- What a line leaves behind, if anything: where it crosses another, or was moved into, or else in its middle.
---@param kinds Grid
---@param line Line
---@param moved Cell[]
---@return { cell: Cell, value: integer }?
function game.reward(kinds, line, moved)
  local cells, crossing = line.cells, nil
  local place = cells[#cells // 2 + 1]
  for _, cell in ipairs(cells) do
    if #game.matches(kinds, cell) > 1 then
      crossing = cell
    end
    for _, other in ipairs(moved) do
      if cell_math.is_same(cell, other) then
        place = cell
      end
    end
  end
  if #cells >= PRISM_LENGTH then
    return { cell = place, value = gems.PRISM }
  elseif crossing then
    return { cell = crossing, value = line.value + gems.BOMB }
  elseif #cells == STRIPE_LENGTH then
    local lies_flat = cells[1][1] == cells[2][1]
    return { cell = place, value = line.value + (lies_flat and gems.COLUMN or gems.ROW) }
  end
end

-- Does what a piece does as it is cleared.
---@param burst JewelBurst
---@param cell Cell
---@param value integer
function game.set_off(burst, cell, value)
  local power = gems.power(value)
  if power == gems.ROW then
    game.blast(burst, cell, 0, state.board.cols)
  elseif power == gems.COLUMN then
    game.blast(burst, cell, state.board.rows, 0)
  elseif power == gems.BOMB then
    game.blast(burst, cell, 1, 1)
  elseif value == gems.PRISM then
    game.shine(burst, cell, game.commonest_kind())
  end
end

-- Marks all that is within `rows` and `cols` of a cell.
---@param burst JewelBurst
---@param cell Cell
---@param rows integer
---@param cols integer
function game.blast(burst, cell, rows, cols)
  table.insert(burst.blasts, { cell = cell, rows = rows, cols = cols })
  for row = math.max(1, cell[1] - rows), math.min(state.board.rows, cell[1] + rows) do
    for col = math.max(1, cell[2] - cols), math.min(state.board.cols, cell[2] + cols) do
      table.insert(burst.cells, { row, col })
    end
  end
end

-- Marks every jewel of the kind of `jewel`, and gives the plain ones its power.
---@param burst JewelBurst
---@param prism Cell
---@param jewel integer
function game.shine(burst, prism, jewel)
  state.board:replace(gems.kind(jewel), jewel)
  for _, cell in ipairs(gems.kinds(state.board):find(gems.kind(jewel))) do
    table.insert(burst.cells, cell)
    table.insert(burst.rays, { prism, cell })
  end
end

---@return integer
function game.commonest_kind()
  local kinds, best = gems.kinds(state.board), 1
  for kind in ipairs(gems.KINDS) do
    if kinds:count(kind) > kinds:count(best) then
      best = kind
    end
  end
  return best
end

-- Whether two neighbours go off when swapped, with no match.
---@param from Cell
---@param to Cell
---@return boolean
function game.is_combination(from, to)
  local a, b = state.board:get(from[1], from[2]), state.board:get(to[1], to[2])
  local both_have_powers = gems.power(a) ~= gems.PLAIN and gems.power(b) ~= gems.PLAIN
  return a == gems.PRISM or b == gems.PRISM or both_have_powers
end

-- Marks what two swapped pieces clear together. Each gives up its own power to do so.
---@param burst JewelBurst
---@param from Cell
---@param to Cell
function game.combine(burst, from, to)
  local board, prism, jewel, bombs = state.board, nil, nil, 0
  for _, cell in ipairs({ from, to }) do
    local value = board:get(cell[1], cell[2])
    if value == gems.PRISM then
      prism = cell
      board:set(cell[1], cell[2], gems.SPENT_PRISM)
    else
      jewel = value
      bombs = bombs + (gems.power(value) == gems.BOMB and 1 or 0)
      board:set(cell[1], cell[2], gems.kind(value))
    end
    table.insert(burst.cells, cell)
  end

  if not jewel then
    game.blast(burst, to, board.rows, board.cols)
  elseif prism then
    game.shine(burst, prism, jewel)
  elseif bombs == 2 then
    game.blast(burst, to, 2, 2)
  else
    -- A cross, which a bomb makes three cells thick.
    game.blast(burst, to, bombs, board.cols)
    game.blast(burst, to, board.rows, bombs)
  end
end
