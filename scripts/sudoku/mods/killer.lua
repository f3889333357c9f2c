-- The cells are parted into cages. A cage's digits differ, and add up to its number.

local SUMS = { layer = "sums", none = 0, keep = true }
local INSET = 0.42

local lay_out = game.lay_out
---@return Grid
function game.lay_out()
  local board = lay_out()
  state.cages, state.sums = Grid.new(board.rows, board.cols), Grid.new(board.rows, board.cols)
  state.cage_count = 0
  for _, first in ipairs(random.shuffle(board:find(0))) do
    local reached, left = { first }, random.int(3, 4)
    state.cage_count = state.cage_count + (state.cages:get(first[1], first[2]) == 0 and 1 or 0)
    while left > 0 and #reached > 0 do
      local row, col = table.unpack(table.remove(reached, random.int(1, #reached)))
      if state.cages:get(row, col) == 0 then
        state.cages:set(row, col, state.cage_count)
        left = left - 1
        for next_row, next_col in board:neighbours(row, col) do
          reached[#reached + 1] = { next_row, next_col }
        end
      end
    end
  end
  return board
end

local prepare = game.prepare
function game.prepare()
  if not state.cages then
    run.refuse("Only a new puzzle has cages")
  end
  prepare()
end

local rules = game.rules
---@param puzzle Puzzle
function game.rules(puzzle)
  rules(puzzle)
  for cage = 1, state.cage_count do
    local cells = state.cages:find(cage)
    local sum = puzzle:clue(cells[1][1], cells[1][2], SUMS)
    puzzle:different(cells, { en = "A cage's digits differ", zh = "同一个框里的数字不同" })
    puzzle:sum(cells, sum, { en = "This cage adds up to {}", zh = "这个框的和是 {}" }, { different = true })
  end
end

-- An ID has no room for the cages.
function game.write_id() end

-- One side of a cell's cage, which reaches on to meet the next cell's.
---@param row integer
---@param col integer
---@param down integer
---@param right integer
local function draw_side(row, col, down, right)
  local cage, ends = state.cages:get(row, col), {}
  for way = -1, 1, 2 do
    local next_row, next_col = row + way * right, col + way * down
    local turns_out = state.cages:get(next_row + down, next_col + right) == cage
    local reach = way * (state.cages:get(next_row, next_col) ~= cage and INSET or turns_out and 1 - INSET or 0.5)
    ends[#ends + 1] = { row + INSET * down + reach * right, col + INSET * right + reach * down }
  end
  draw.line(ends, "teal", { width = 0.025 })
end

local draw_board = assert(game.draw)
function game.draw()
  draw_board()
  for cage = 1, state.cage_count do
    local cells = state.cages:find(cage)
    for _, cell in ipairs(cells) do
      for _, way in pairs(require("directions").STEPS) do
        if state.cages:get(cell[1] + way.rows, cell[2] + way.cols) ~= cage then
          draw_side(cell[1], cell[2], way.rows, way.cols)
        end
      end
    end
    local row, col = cells[1][1], cells[1][2]
    draw.rect(row - 0.36, col - 0.32, "board", { width = 0.32, height = 0.24 })
    draw.text(row - 0.36, col - 0.32, state.sums:get(row, col), "teal", { size = 0.24 })
  end
end

return {
  title = { en = "Killer", zh = "杀手" },
  about = {
    en = "A cage's digits differ, and add up to its number",
    zh = "框里的数字不同，且和等于框上的数",
  },
}
