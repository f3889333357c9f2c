-- Tents: pitch a tent beside each tree, with no two touching.

local game_id = require("game_id")
local pencil = require("pencil")

game.title = { en = "Tents", zh = "帐篷" }
game.about = "Pitch a tent beside each tree, with no two touching"

pencil.declare({ default = 10, min = 4, max = 20 }, require("zh"))

-- The last row and the last column hold the counts. Each is `ZERO` and its number.
local EMPTY, TENT, GRASS, TREE, EDGE, ZERO = 0, 1, 2, 3, 9, 10
local COUNTS = "0123456789abcdefghijklmnop"
local GREEN = { light = "#cfeab8", dark = "#27503a" }
local CELLS_FOR_EACH_TREE = 5

game.cells = {
  [EMPTY] = { char = ".", name = "Empty", fill = "floor_alt" },
  [TENT] = { char = "A", map = false, name = "Tent", fill = GREEN, emoji = "⛺", size = 0.75 },
  [GRASS] = { char = "-", map = false, name = "Grass", fill = GREEN, text = "″", ink = "green" },
  [TREE] = { char = "T", name = "Tree", fill = GREEN, emoji = "🌳", size = 0.8 },
  [EDGE] = { char = "#", name = "Edge", text = " " },
}
for number = 0, #COUNTS - 1 do
  game.cells[ZERO + number] = { char = COUNTS:sub(number + 1, number + 1), text = number, ink = "ink" }
end

pencil.two_marks(
  TENT,
  GRASS,
  { cycle = "Put a tent, then grass, then nothing", sweep = "Mark cells as grass", label = "Grass" }
)
game.logic = { values = { TENT, GRASS }, blank = GRASS, clues = { zero = ZERO, none = EDGE, keep = true } }

---@param puzzle Puzzle
function game.rules(puzzle)
  local rows, cols, sites, is_site =
    state.board.rows - 1, state.board.cols - 1, {}, Grid.new(state.board.rows, state.board.cols)
  for index, tree in ipairs(state.board:find(TREE)) do
    sites[index] = puzzle:around(tree[1], tree[2])
    puzzle:count(sites[index], TENT, { least = 1 }, "This tree needs a tent", { at = tree })
    for _, site in ipairs(sites[index]) do
      is_site:set(site[1], site[2], 1)
    end
  end
  puzzle:match(sites, TENT, "Each tree has a tent of its own, and each tent a tree")
  for _, cell in ipairs(puzzle:open(is_site:find(0))) do
    puzzle:count({ cell }, TENT, 0, "A tent stands beside a tree")
  end
  for row = 1, rows do
    puzzle:count(puzzle:row(row), TENT, puzzle:clue(row, cols + 1), "Tents in this row: {}")
    for col = 1, cols - 1 do
      puzzle:count(puzzle:block(row, col, 2, 2), TENT, { most = 1 }, "Tents never touch, even at a corner")
    end
  end
  for col = 1, cols do
    puzzle:count(puzzle:column(col), TENT, puzzle:clue(rows + 1, col), "Tents in this column: {}")
  end
end

-- A board with room for the counts.
---@param rows integer
---@param cols integer
---@return Grid
local function field(rows, cols)
  local board = Grid.new(rows + 1, cols + 1)
  for n = 1, math.max(rows, cols) + 1 do
    board:set(math.min(n, rows + 1), cols + 1, EDGE)
    board:set(rows + 1, math.min(n, cols + 1), EDGE)
  end
  return board
end

-- Each tree is planted beside a place for a tent, so that there is a solution. The host chooses its own.
---@return Grid
function game.lay_out()
  local board = field(level.size, level.size)
  local left, taken = level.size * level.size // CELLS_FOR_EACH_TREE, board:copy()
  for _, cell in ipairs(random.shuffle(board:find(EMPTY))) do
    local row, col = cell[1], cell[2]
    local tree_row, tree_col = require("directions").step(row, col, random.pick(require("directions").NAMES))
    if left > 0 and taken:get(row, col) == EMPTY and board:get(tree_row, tree_col) == EMPTY then
      left = left - 1
      board:set(row, col, TENT)
      board:set(tree_row, tree_col, TREE)
      for near_row, near_col in board:neighbours(row, col, 8) do
        taken:set(near_row, near_col, GRASS)
      end
      taken:set(tree_row, tree_col, TREE)
    end
  end
  board:replace(TENT, EMPTY)
  return board
end

function game.prepare()
  local rows, cols = state.board.rows, state.board.cols
  for row = 1, rows do
    for col = 1, cols do
      if (state.board:get(row, col) >= EDGE) ~= (row == rows or col == cols) then
        run.refuse("The last row and the last column, and only those, must hold counts or #")
      end
    end
  end
end

---@param id string
---@return Grid
function game.read_id(id)
  local cols, rows, _, description = game_id.split(id, "8x8:ic_dh…,2,1,…")
  local trees, counts = description:match("^([^,]*),?(.*)")
  local cells = game_id.read_gaps(trees, function(letter)
    return ("_abcdefghijklmnopqrstuvwxy"):find(letter, 1, true) and math.max(0, letter:byte() - 96) or nil, TREE
  end)
  local board = field(rows, cols)
  for _, tree in ipairs(game_id.to_grid(cells, rows, cols):find(TREE)) do
    board:set(tree[1], tree[2], TREE)
  end
  for index, word in ipairs(game_id.list(counts, ",", cols + rows)) do
    local count = game_id.number(word, 0, #COUNTS - 1) or game_id.refuse_letters(word)
    board:set(index <= cols and rows + 1 or index - cols, math.min(index, cols + 1), ZERO + count)
  end
  return board
end

---@return string?
function game.write_id()
  local givens, rows, cols = state.givens, state.board.rows - 1, state.board.cols - 1
  local id = game_id.write_gaps(game_id.values(givens, { 1, 1, rows, cols }), TREE, 25, function(gap)
    return gap == 0 and "_" or string.char(96 + gap)
  end)
  for index = 1, cols + rows do
    id = id .. "," .. givens:get(index <= cols and rows + 1 or index - cols, math.min(index, cols + 1)) - ZERO
  end
  -- An ID can't leave a count out.
  return not id:find("-", 1, true) and string.format("%dx%d:%s", cols, rows, id) or nil
end

function game.draw()
  draw.grid()
  draw.status("Tents", state.board:count(TENT) .. "/" .. state.board:count(TREE), { emoji = "⛺" })
  pencil.draw_time()
end
