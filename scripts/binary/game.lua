-- Binary: fill each cell with a sun or a moon. A line has as many of each, and never three in a row.

local game_id = require("game_id")
local pencil = require("pencil")

game.title = { en = "Binary", zh = "日月棋" }
game.about = "Half suns and half moons in each line, and never three in a row"

pencil.declare({ default = 10, choices = { 4, 6, 8, 10, 12, 14, 16, 20 } }, require("zh"))
game.options.distinct =
  { default = false, label = "No two lines alike", help = "No two rows are alike, and no two columns" }

local EMPTY, SUN, MOON = 0, 1, 2

game.cells = {
  [EMPTY] = { char = ".", name = "Empty", fill = "floor_alt" },
  [SUN] = { char = "0", name = "Sun", fill = { light = "#fdebb8", dark = "#5c4d28" }, emoji = "☀️", size = 0.62 },
  [MOON] = { char = "1", name = "Moon", fill = { light = "#46568a", dark = "#263566" }, emoji = "🌙", size = 0.55 },
}

pencil.two_marks(SUN, MOON, { cycle = "Put a sun, then a moon, then nothing", sweep = "Put moons", label = "Moon" })
game.logic = { values = { SUN, MOON }, givens = true }

---@param puzzle Puzzle
---@param lines Cell[][] the rows, or the columns
function game.rules_of_lines(puzzle, lines)
  for index, line in ipairs(lines) do
    puzzle:sequence(line, { avoid = { { SUN, SUN, SUN }, { MOON, MOON, MOON } } }, "Three alike never stand in a line")
    puzzle:count(line, SUN, #line // 2, "A line has as many suns as moons")
    for earlier = 1, state.is_distinct and index - 1 or 0 do
      puzzle:unlike(line, lines[earlier], "No two lines are alike")
    end
  end
end

---@param puzzle Puzzle
function game.rules(puzzle)
  local rows, columns = {}, {}
  for row = 1, state.board.rows do
    rows[row] = puzzle:row(row)
  end
  for col = 1, state.board.cols do
    columns[col] = puzzle:column(col)
  end
  game.rules_of_lines(puzzle, rows)
  game.rules_of_lines(puzzle, columns)
end

---@return Grid
function game.lay_out()
  return Grid.new(level.size, level.size)
end

function game.prepare()
  if state.board.rows % 2 == 1 or state.board.cols % 2 == 1 then
    run.refuse("The board needs an even number of rows and of columns")
  end
  state.is_distinct = state.is_distinct or level.distinct
end

-- A small letter ends in a sun, and a capital in a moon.
---@param id string
---@return Grid
function game.read_id(id)
  local cols, rows, variant, description = game_id.split(id, "6x6:cLCAF…")
  state.is_distinct = variant:sub(1, 1) == "u"
  local cells = game_id.read_gaps(description, function(letter)
    return letter:find("^%a$") and letter:lower():byte() - 97 or nil, letter == letter:lower() and SUN or MOON
  end)
  return game_id.to_grid(cells, rows, cols)
end

---@return string
function game.write_id()
  local cells = game_id.write_gaps(game_id.values(state.givens), SUN, 24, function(gap, thing)
    return string.char((thing == SUN and 97 or 65) + gap)
  end)
  return string.format("%dx%d%s:%s", state.board.cols, state.board.rows, state.is_distinct and "u" or "", cells)
end

function game.draw()
  draw.grid()
  for thing = SUN, MOON do
    for _, given in ipairs(state.givens:find(thing)) do
      draw.rect(given[1], given[2], "muted", { size = 0.88, radius = 0.12, outline = 0.05 })
    end
  end
  pencil.draw_time()
end
