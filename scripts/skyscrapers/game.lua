-- Skyscrapers: each height once in every row and column. A clue counts the towers that can be seen from it.

local game_id = require("game_id")
local pencil = require("pencil")

game.title = { en = "Skyscrapers", zh = "摩天楼" }
game.about = "Build each height once a line, so that each clue sees that many towers"

pencil.declare({ default = 5, min = 3, max = 9 }, require("zh"))

-- The board's outer cells hold the clues. Each is `EDGE` and its number.
local EMPTY, EDGE, TALLEST = 0, 20, 9

local heights = {}
game.cells = { [EMPTY] = { char = ".", name = "Empty", fill = "floor" }, [EDGE] = { char = "#", name = "Edge" } }
for height = 1, TALLEST do
  heights[height] = height
  game.cells[height] = { char = tostring(height), text = height, fill = "floor_alt" }
  game.cells[EDGE + height] = { char = tostring(height), map = false }
end

game.actions.write = { values = heights, help = "Write a height in the selected cell" }
game.logic = { givens = true, clues = { zero = EDGE, none = EDGE } }

-- Each place for a clue, in the order of an ID, with the way that it looks.
---@param size integer
---@return integer[][] clues a row, a column, and a step of rows and of columns
local function viewpoints(size)
  local all = {}
  for n = 1, size do
    all[n], all[size + n] = { 1, n + 1, 1, 0 }, { size + 2, n + 1, -1, 0 }
    all[2 * size + n], all[3 * size + n] = { n + 1, 1, 0, 1 }, { n + 1, size + 2, 0, -1 }
  end
  return all
end

---@param puzzle Puzzle
function game.rules(puzzle)
  for n = 2, state.highest + 1 do
    puzzle:different(puzzle:row(n), "A row holds each height once")
    puzzle:different(puzzle:column(n), "A column holds each height once")
  end
  for _, view in ipairs(viewpoints(state.highest)) do
    puzzle:visible(puzzle:ray(table.unpack(view)), puzzle:clue(view[1], view[2]), "Towers seen from this clue: {}")
  end
end

---@return Grid
function game.lay_out()
  return Grid.new(level.size + 2, level.size + 2)
end

-- In a map, a digit on the outside is a clue.
function game.prepare()
  local board, size = state.board, state.board.rows - 2
  if board.cols ~= board.rows or size < 3 or size > TALLEST then
    run.refuse("The board must be a square of 3 to 9 cells a side, with its clues around it")
  end
  for row = 1, board.rows do
    for col = 1, board.cols do
      local value, is_outside = board:get(row, col), math.min(row, col) == 1 or math.max(row, col) == size + 2
      if value % EDGE > size or (value >= EDGE and not is_outside) then
        run.refuse("The board has a number that is too large for it, or an edge inside it")
      end
      board:set(row, col, is_outside and EDGE + value % EDGE or value)
    end
  end
  state.highest = size
end

---@param row integer
---@param col integer
---@param height integer
function game.write(row, col, height)
  pencil.note(height)
  state.board:set(row, col, height)
  for n = 2, height > 0 and state.highest + 1 or 0 do
    run.unmark(row, n, height)
    run.unmark(n, col, height)
  end
end

---@param id string
---@return Grid
function game.read_id(id)
  local size, _, _, description = game_id.split(id, "4:2/1/3/…,c2l")
  game_id.check_size(size, 3, TALLEST)
  local board, clues, givens = Grid.new(size + 2, size + 2), description:match("^([^,]*),?(.*)")
  ---@param word string
  ---@return integer?
  local function height_of(word)
    return game_id.number(word, 1, size)
  end
  local words = game_id.list(clues, "/", 4 * size)
  for index, view in ipairs(viewpoints(size)) do
    local word = words[index]
    board:set(view[1], view[2], word == "" and 0 or height_of(word) or game_id.refuse_letters(word))
  end
  if givens ~= "" then
    for index, height in
      ipairs(game_id.values(game_id.to_grid(game_id.read_runs(givens, "%d+", height_of), size, size)))
    do
      board:set((index - 1) // size + 2, (index - 1) % size + 2, height)
    end
  end
  return board
end

---@return string
function game.write_id()
  local size, clues = state.highest, {}
  for index, view in ipairs(viewpoints(size)) do
    local clue = state.givens:get(view[1], view[2]) - EDGE
    clues[index] = clue > 0 and clue or ""
  end
  local givens = game_id.write_runs(game_id.values(state.givens, { 2, 2, size + 1, size + 1 }), tostring, "_")
  return size .. ":" .. table.concat(clues, "/") .. (givens:find("%d") and "," .. givens or "")
end

function game.draw()
  local size = state.highest
  for height = 1, size do
    local tall = 0.86 * height / size
    for _, cell in ipairs(state.board:find(height)) do
      draw.rect(cell[1] + 0.5 - tall / 2, cell[2], "slate", { width = 0.62, height = tall, alpha = 0.35 })
    end
    for _, clue in ipairs(state.board:find(EDGE + height)) do
      draw.text(clue[1], clue[2], height, "orange", { size = 0.48 })
    end
  end
  pencil.draw_digits()
  pencil.draw_lines({ 2, 2, size + 1, size + 1 }, 1, 1, pencil.LINES, 0.025)
  pencil.draw_lines({ 2, 2, size + 1, size + 1 }, size, size, "muted", 0.05)
  pencil.draw_time()
end
