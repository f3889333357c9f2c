-- Sudoku: each digit once in every row, column and box.

local pencil = require("pencil")

game.title = { en = "Sudoku", zh = "数独" }
game.about = "Put each digit once in every row, column and box"

pencil.declare({ default = 9, choices = { 4, 6, 8, 9, 12, 16 } }, require("zh"))

local SYMBOLS = "123456789ABCDEFG"
local digits = {}
game.cells = { [0] = { char = ".", map = ".0", name = "Empty", fill = "floor" } }
for digit = 1, #SYMBOLS do
  local symbol = SYMBOLS:sub(digit, digit)
  digits[digit], game.cells[digit] = digit, { char = symbol, text = symbol, fill = "floor_alt" }
end

game.actions.write = { values = digits, help = "Write a digit in the selected cell" }
game.logic = { givens = "symmetric" }

---@param puzzle Puzzle
function game.rules(puzzle)
  local size, rows, cols = state.highest, state.box_rows, state.highest // state.box_rows
  for n = 1, size do
    local top, left = (n - 1) // rows * rows + 1, (n - 1) % rows * cols + 1
    puzzle:different(puzzle:block(top, left, rows, cols), "A box holds each digit once")
    puzzle:different(puzzle:row(n), "A row holds each digit once")
    puzzle:different(puzzle:column(n), "A column holds each digit once")
  end
end

---@return Grid
function game.lay_out()
  return Grid.new(level.size, level.size)
end

local BOX_ROWS = { [4] = 2, [6] = 2, [8] = 2, [9] = 3, [10] = 2, [12] = 3, [14] = 2, [15] = 3, [16] = 4 }

function game.prepare()
  local size = state.board.rows
  if state.board.cols ~= size or not BOX_ROWS[size] then
    run.refuse("Sudoku needs a square board that divides into boxes, such as 9 by 9")
  end
  for digit = size + 1, #SYMBOLS do
    if state.board:count(digit) > 0 then
      run.refuse("The board has a digit that is too large for it")
    end
  end
  -- The host leaves the values above `state.highest` out of the pad and the rules.
  state.highest, state.box_rows = size, state.box_rows or BOX_ROWS[size]
end

---@param row integer
---@param col integer
---@param digit integer
function game.write(row, col, digit)
  pencil.note(digit)
  state.board:set(row, col, digit)
  if digit > 0 then
    game.rub_out(row, col, digit)
  end
end

-- A digit takes its pencil marks out of its row, column and box.
---@param row integer
---@param col integer
---@param digit integer
function game.rub_out(row, col, digit)
  local rows, cols = state.box_rows, state.highest // state.box_rows
  local top, left = row - (row - 1) % rows, col - (col - 1) % cols
  for n = 0, state.highest - 1 do
    run.unmark(row, n + 1, digit)
    run.unmark(n + 1, col, digit)
    run.unmark(top + n // cols, left + n % cols, digit)
  end
end

function game.draw()
  local size = state.highest
  draw.view(0.9, 0.9, size + 0.1, size + 0.1)
  pencil.draw_digits()
  pencil.draw_lines({ 1, 1, size, size }, 1, 1, pencil.LINES, 0.025)
  pencil.draw_lines({ 1, 1, size, size }, state.box_rows, size // state.box_rows, "muted", 0.06)
  pencil.draw_time()
end

require("formats")
