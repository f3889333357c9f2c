-- Slitherlink: draw one closed loop. A number says how many sides of its cell the loop uses.

local directions = require("directions")
local game_id = require("game_id")
local pencil = require("pencil")

game.title = { en = "Slitherlink", zh = "数回" }
game.about = "Draw one closed loop that uses as many sides as each number says"

pencil.declare({ default = 7, min = 3, max = 30 }, require("zh"))

-- A cell with a number is `ZERO` and that number.
local EMPTY, LINE, CROSS, DOT, ZERO = 0, 1, 2, 3, 10
local RING = { { -1, 0 }, { -1, 1 }, { 0, 1 }, { 1, 1 }, { 1, 0 }, { 1, -1 }, { 0, -1 }, { -1, -1 } }

game.cells = {
  [EMPTY] = { char = ".", name = "Empty" },
  [LINE] = { char = "-", map = false, name = "Line", layer = "edges", fill = "accent", size = 0.13 },
  [CROSS] = { char = "x", map = false, name = "No line", layer = "edges", text = "×", ink = "muted", size = 0.3 },
  [DOT] = { char = "+", map = false, layer = "corners", fill = "muted", size = 0.12 },
}
for number = 0, 4 do
  game.cells[ZERO + number] = { char = tostring(number), text = number, ink = "ink", size = 0.52 }
end

game.actions.put = { edge = true, args = { "value" }, help = "Write a value; 0 erases" }
game.actions.line = { edge = true, on = { "sweep", "space" }, order = 1, help = "Draw the loop; again for a cross" }
game.actions.cross = { edge = true, on = { "right_sweep", "x" }, order = 2, help = "Cross out edges that have no line" }
game.logic = { values = { LINE, CROSS }, blank = CROSS, clues = { zero = ZERO, none = EMPTY } }

---@param puzzle Puzzle
function game.rules(puzzle)
  for row = 1, state.board.rows do
    for col = 1, state.board.cols do
      puzzle:count(puzzle:sides(row, col), LINE, puzzle:clue(row, col), "Lines around this cell: {}")
    end
  end
  puzzle:loop(puzzle:places(), LINE, "There is one closed loop", { corner = "The loop never branches or stops" })
end

-- Whether a cell can join the loop's inside as the tip of a thin arm, and leave its outline one loop.
---@param inside Grid
---@param row integer
---@param col integer
---@return boolean
local function can_grow(inside, row, col)
  local changes, sides, before = 0, 0, inside:get(row - 1, col - 1) == 1
  for index, step in ipairs(RING) do
    local is_inside = inside:get(row + step[1], col + step[2]) == 1
    changes, sides = changes + (is_inside ~= before and 1 or 0), sides + (is_inside and index % 2 or 0)
    before = is_inside
  end
  return changes == 2 and (sides == 1 or sides == 2 and random.chance(0.2))
end

-- The outline of a random region, which the host takes as its solution.
---@return Grid
function game.lay_out()
  local size = level.size
  local inside, waiting = Grid.new(size, size), { { random.int(1, size), random.int(1, size) } }
  state.edges = Grid.edges(size, size, CROSS)
  while #waiting > 0 do
    local row, col = table.unpack(table.remove(waiting, random.int(1, #waiting)))
    if inside:get(row, col) == 0 and (inside:count(1) == 0 or can_grow(inside, row, col)) then
      inside:set(row, col, 1)
      for _, side in ipairs(directions.NAMES) do
        state.edges:set_edge(row, col, side, LINE + CROSS - state.edges:edge(row, col, side))
        waiting[#waiting + 1] = { directions.step(row, col, side) }
      end
    end
  end
  return Grid.new(size, size)
end

function game.prepare()
  state.edges = state.edges or Grid.edges(state.board.rows, state.board.cols)
  state.corners = Grid.new(state.board.rows + 1, state.board.cols + 1, DOT)
end

---@param row integer
---@param col integer
---@param side Side
---@param value integer
function game.put(row, col, side, value)
  pencil.note(value)
  state.edges:set_edge(row, col, side, math.floor(value))
end

-- A sweep changes each edge that is as its first one was, in the same way.
---@param changes table<integer, integer>
---@return fun(row: integer, col: integer, side: Side, is_first: boolean)
local function sweep(changes)
  return function(row, col, side, is_first)
    local old = state.edges:edge(row, col, side)
    state.swept = is_first and old or state.swept
    if old == state.swept then
      game.put(row, col, side, changes[old])
    end
  end
end

game.line = sweep({ [EMPTY] = LINE, [LINE] = CROSS, [CROSS] = EMPTY })
game.cross = sweep({ [EMPTY] = CROSS, [LINE] = EMPTY, [CROSS] = EMPTY })

---@param id string
---@return Grid
function game.read_id(id)
  local cols, rows, variant, description = game_id.split(id, "5x5t0:a3b22…")
  if (variant:match("^t(%d+)") or "0") ~= "0" then
    game_id.refuse_variant(variant)
  end
  local cells = game_id.read_runs(description, "%d", function(digit)
    return game_id.number(digit, 0, 4) and ZERO + math.floor(tonumber(digit) or 0)
  end)
  return game_id.to_grid(cells, rows, cols)
end

---@return string
function game.write_id()
  local cells = game_id.write_runs(game_id.values(state.board), function(clue)
    return tostring(clue - ZERO)
  end)
  return string.format("%dx%dt0:%s", state.board.cols, state.board.rows, cells)
end

function game.draw()
  draw.grid()
  -- A number that has its lines fades.
  for number = 0, 4 do
    for _, cell in ipairs(state.board:find(ZERO + number)) do
      if number > 0 and state.edges:around(cell[1], cell[2], LINE) == number then
        draw.rect(cell[1], cell[2], "board", { size = 0.6, alpha = 0.55 })
      end
    end
  end
  pencil.draw_time()
end
