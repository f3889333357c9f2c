-- Hitori: shade cells until no number is in a line twice. Shaded cells never touch, and the rest stay joined.

local game_id = require("game_id")
local pencil = require("pencil")

game.title = { en = "Hitori", zh = "数壹" }
game.about = "Shade cells until no number is in a line twice"

pencil.declare({ default = 8, min = 4, max = 16 }, require("zh"))

-- The board holds `ZERO` and each number. The player's marks are on a layer of their own.
local EMPTY, SHADED, CLEAR, ZERO = 0, 1, 2, 10
local NUMBERS = "123456789abcdefghijklmnopqrstuvwxyz"

game.cells = {
  [EMPTY] = { char = ".", name = "Empty", fill = "floor_alt" },
  [SHADED] = { char = "#", map = false, name = "Shaded", layer = "marks" },
  [CLEAR] = { char = "O", map = false, name = "Not shaded", layer = "marks" },
}
for number = 1, #NUMBERS do
  game.cells[ZERO + number] = { char = NUMBERS:sub(number, number), text = number, fill = "floor_alt", size = 0.52 }
end

pencil.two_marks(
  SHADED,
  CLEAR,
  { cycle = "Shade a cell, then ring it, then clear it", sweep = "Ring cells that stay", label = "Ring" }
)
game.logic = { layer = "marks", values = { SHADED, CLEAR }, blank = CLEAR }

---@param puzzle Puzzle
function game.rules(puzzle)
  local rows, cols = state.board.rows, state.board.cols
  for number = 1, #NUMBERS do
    local lines = {}
    for _, cell in ipairs(state.board:find(ZERO + number)) do
      for _, line in ipairs({ cell[1], rows + cell[2] }) do
        lines[line] = lines[line] or {}
        table.insert(lines[line], cell)
      end
    end
    for line, cells in pairs(lines) do
      if #cells > 1 then
        puzzle:count(
          cells,
          CLEAR,
          { most = 1 },
          (line <= rows and "A row" or "A column") .. " keeps only one " .. number
        )
      end
    end
  end
  for _, cell in ipairs(puzzle:places()) do
    for _, other in ipairs({ { cell[1] + 1, cell[2] }, { cell[1], cell[2] + 1 } }) do
      if other[1] <= rows and other[2] <= cols then
        puzzle:count({ cell, other }, SHADED, { most = 1 }, "Shaded cells never touch")
      end
    end
  end
  puzzle:connected(puzzle:places(), CLEAR, "The cells that stay are all joined")
end

-- As many shaded cells as fit, since one more that fitted would be a second solution.
---@return Grid
local function random_shading()
  local marks = Grid.new(level.size, level.size)
  for _, cell in ipairs(random.shuffle(marks:find(EMPTY))) do
    local row, col = cell[1], cell[2]
    local beside =
      { marks:get(row - 1, col), marks:get(row + 1, col), marks:get(row, col - 1), marks:get(row, col + 1) }
    if beside[1] ~= SHADED and beside[2] ~= SHADED and beside[3] ~= SHADED and beside[4] ~= SHADED then
      marks:set(row, col, SHADED)
      marks:set(row, col, marks:regions({ over = EMPTY }) == 1 and SHADED or EMPTY)
    end
  end
  return marks
end

-- A Latin square, in which each shaded cell then repeats a number that stays in its row or its column.
---@return Grid
function game.lay_out()
  local size, orders = level.size, { {}, {}, {} }
  for _, order in ipairs(orders) do
    for n = 1, size do
      table.insert(order, random.int(1, n), n)
    end
  end
  local board, marks = Grid.new(size, size), random_shading()
  for _, cell in ipairs(marks:find(EMPTY)) do
    board:set(cell[1], cell[2], ZERO + orders[3][(orders[1][cell[1]] + orders[2][cell[2]]) % size + 1])
  end
  for _, cell in ipairs(marks:find(SHADED)) do
    local row, col
    repeat
      local n, is_across = random.int(1, size), random.chance(0.5)
      row, col = is_across and cell[1] or n, is_across and n or cell[2]
    until marks:get(row, col) == EMPTY
    board:set(cell[1], cell[2], board:get(row, col))
  end
  marks:replace(EMPTY, CLEAR)
  state.marks = marks
  return board
end

function game.prepare()
  if state.board:count(0) > 0 then
    run.refuse("Every cell needs a number")
  end
  state.marks = state.marks or Grid.new(state.board.rows, state.board.cols)
end

---@param id string
---@return Grid
function game.read_id(id)
  local cols, rows, _, description = game_id.split(id, "5x5:23451…")
  local cells = {}
  for letter in description:gmatch(utf8.charpattern) do
    cells[#cells + 1] = ZERO + (NUMBERS:find(letter, 1, true) or game_id.refuse_letters(letter))
  end
  return game_id.to_grid(cells, rows, cols)
end

---@return string
function game.write_id()
  return string.format("%dx%d:%s", state.board.cols, state.board.rows, table.concat(state.board:text()))
end

function game.draw()
  draw.grid(state.board)
  for _, cell in ipairs(state.marks:find(SHADED)) do
    draw.tile(cell[1], cell[2], pencil.WALL, { alpha = 0.9 })
  end
  for _, cell in ipairs(state.marks:find(CLEAR)) do
    draw.circle(cell[1], cell[2], "accent", { size = 0.78, outline = 0.05 })
  end
  pencil.draw_time()
end
