-- Akari: light every cell with bulbs that do not shine on each other.

local game_id = require("game_id")
local pencil = require("pencil")

game.title = { en = "Akari", zh = "美术馆" }
game.about = "Light every cell, with no bulb shining on another"

pencil.declare({ default = 10, min = 4, max = 30 }, require("zh"))

-- A wall with a number is `ZERO` and that number.
local EMPTY, BULB, DOT, WALL, ZERO = 0, 1, 2, 9, 10
local SHARE_OF_WALLS, LARGE_SIZE = 0.2, 13

game.cells = {
  [EMPTY] = { char = ".", name = "Empty" },
  [BULB] = { char = "o", map = false, name = "Bulb", emoji = "💡", size = 0.7 },
  [DOT] = { char = "-", map = false, name = "No bulb", fill = "muted", shape = "circle", size = 0.16 },
  [WALL] = { char = "#", name = "Wall", fill = pencil.WALL, shape = "flat" },
}
for number = 0, 4 do
  game.cells[ZERO + number] =
    { char = tostring(number), text = number, ink = "white", fill = pencil.WALL, shape = "flat" }
end

pencil.two_marks(
  BULB,
  DOT,
  { cycle = "Put a bulb, then a dot, then nothing", sweep = "Dot cells that have no bulb", label = "Dot" }
)
game.logic = { values = { BULB, DOT }, blank = DOT, clues = { zero = ZERO, none = WALL } }

---@param puzzle Puzzle
function game.rules(puzzle)
  for _, stretch in ipairs(puzzle:stretches()) do
    puzzle:count(stretch, BULB, { most = 1 }, "No bulb shines on another")
  end
  for row = 1, state.board.rows do
    for col = 1, state.board.cols do
      if state.board:get(row, col) >= WALL then
        puzzle:count(puzzle:around(row, col), BULB, puzzle:clue(row, col), "Bulbs beside this wall: {}")
      else
        puzzle:count(puzzle:sight(row, col), BULB, { least = 1 }, "This cell needs light", { at = { row, col } })
      end
    end
  end
end

-- Writes 1 in `lit` on each cell that a bulb would light.
---@param board Grid
---@param bulb Cell
---@param lit Grid
local function shine(board, bulb, lit)
  for _, way in pairs(require("directions").STEPS) do
    local row, col = bulb[1], bulb[2]
    while (board:get(row, col) or WALL) < WALL do
      lit:set(row, col, 1)
      row, col = row + way.rows, col + way.cols
    end
  end
end

-- Bulbs in the open can often change places, and a large board would seldom have one solution.
---@param board Grid
local function suggest_bulbs_beside_walls(board)
  local lit, places = Grid.new(board.rows, board.cols), {}
  for _, wall in ipairs(board:find(WALL)) do
    for row, col in board:neighbours(wall[1], wall[2]) do
      places[#places + 1] = { row, col }
    end
  end
  for _, place in ipairs(random.shuffle(places)) do
    if board:get(place[1], place[2]) == EMPTY and lit:get(place[1], place[2]) == 0 then
      board:set(place[1], place[2], BULB)
      shine(board, place, lit)
    end
  end
end

-- The walls look the same upside down.
---@return Grid
function game.lay_out()
  local board, size = Grid.new(level.size, level.size), level.size
  while board:count(WALL) < SHARE_OF_WALLS * size * size do
    local row, col = random.int(1, size), random.int(1, size)
    board:set(row, col, WALL)
    board:set(size + 1 - row, size + 1 - col, WALL)
  end
  if size >= LARGE_SIZE then
    suggest_bulbs_beside_walls(board)
  end
  return board
end

---@param id string
---@return Grid
function game.read_id(id)
  local cols, rows, _, description = game_id.split(id, "7x7:b1cBa2…")
  local cells = game_id.read_runs(description, "%w", function(letter)
    local number = game_id.number(letter, 0, 4)
    return number and ZERO + number or letter == "B" and WALL or nil
  end)
  return game_id.to_grid(cells, rows, cols)
end

---@return string
function game.write_id()
  local cells = game_id.write_runs(game_id.values(state.givens), function(wall)
    return wall == WALL and "B" or tostring(wall - ZERO)
  end)
  return string.format("%dx%d:%s", state.board.cols, state.board.rows, cells)
end

-- A new grid with 1 on each cell that a bulb lights.
---@return Grid
function game.lit()
  local lit = Grid.new(state.board.rows, state.board.cols)
  for _, bulb in ipairs(state.board:find(BULB)) do
    shine(state.board, bulb, lit)
  end
  return lit
end

function game.draw()
  local rows, cols = state.board.rows, state.board.cols
  draw.rect((rows + 1) / 2, (cols + 1) / 2, "floor_alt", { width = cols, height = rows })
  for _, cell in ipairs(game.lit():find(1)) do
    draw.rect(cell[1], cell[2], { light = "#fdf0b0", dark = "#756a3d" })
  end
  draw.grid()
  pencil.draw_lines({ 1, 1, rows, cols }, 1, 1, pencil.LINES, 0.03)
  pencil.draw_time()
end
