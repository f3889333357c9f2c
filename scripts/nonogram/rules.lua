-- Sweeping marks onto the board, ticking off the clues, and winning.

local lines = require("lines")
local paints = require("paints")

-- Each cell of a sweep sounds a little higher, so that its length can be heard.
local PITCH_PER_CELL = 0.03

---@param row integer
---@param col integer
---@param first boolean
function game.fill(row, col, first)
  game.sweep(paints.FILLED, row, col, first)
end

---@param row integer
---@param col integer
---@param first boolean
function game.cross(row, col, first)
  game.sweep(paints.CROSSED, row, col, first)
end

-- Each step paints the whole stroke afresh on the board as it was, so going back shortens it.
---@param mark integer
---@param row integer
---@param col integer
---@param first boolean
function game.sweep(mark, row, col, first)
  if first or not state.stroke or state.stroke.mark ~= mark then
    local erases = state.board:get(row, col) == mark
    state.stroke = { mark = mark, erases = erases, from = { row, col }, before = state.board:copy() }
  end
  local stroke, shown = state.stroke, state.board
  stroke.cells = game.stroke_cells(stroke.from, { row, col })
  state.board = stroke.before:copy()
  for _, cell in ipairs(stroke.cells) do
    game.paint(cell[1], cell[2], mark, stroke.erases)
  end
  effect.play("stroke", 0.7)
  game.show_changes(shown)
  game.review()
end

-- The cells from `from` towards `to`. They keep to one row or column, however the hand wanders.
---@param from Cell
---@param to Cell
---@return Cell[]
function game.stroke_cells(from, to)
  local line, first, last = { axis = "row", number = from[1] }, from[2], to[2]
  if math.abs(to[1] - from[1]) > math.abs(to[2] - from[2]) then
    line, first, last = { axis = "col", number = from[2] }, from[1], to[1]
  end
  local cells = {}
  for place = first, last, first <= last and 1 or -1 do
    cells[#cells + 1] = { lines.cell(line, place) }
  end
  return cells
end

-- Puts a mark on a blank cell, or takes it off. The other mark is left alone.
---@param row integer
---@param col integer
---@param mark integer
---@param erases boolean
function game.paint(row, col, mark, erases)
  local held = state.board:get(row, col)
  if held == paints.BLANK or held == mark then
    state.board:set(row, col, erases and paints.BLANK or mark)
  end
end

-- Animates and sounds a step of a sweep.
---@param shown Grid the board before it
function game.show_changes(shown)
  local stroke, has_changed = state.stroke, false
  for _, cell in ipairs(stroke.cells) do
    local old, new = shown:get(cell[1], cell[2]), state.board:get(cell[1], cell[2])
    if old ~= new then
      has_changed = true
      effect.play("mark", 0.14, { cell = cell, old = old })
    end
  end
  if has_changed then
    local name = stroke.mark == paints.FILLED and "pop" or "click"
    sound.play(name, { volume = 0.6, pitch = (stroke.erases and 0.7 or 1) + PITCH_PER_CELL * #stroke.cells })
  end
end

-- Which of a line's numbers are ticked off, or false if it can't be met. It never looks at the picture.
---@param line NonogramLine
---@return boolean[]|false
function game.ticks(line)
  local fit = lines.fit(line)
  return fit and fit.placed or false
end

---@param line NonogramLine
---@return boolean
function game.is_finished(line)
  local ticks = state.ticks[line.axis][line.number]
  for _, is_ticked in ipairs(ticks or {}) do
    if not is_ticked then
      return false
    end
  end
  return ticks ~= false
end

-- Brings the ticks and the hint up to date with the board, and wins if every line is finished.
function game.review()
  local is_solved, has_finished_line = true, false
  for _, line in ipairs(lines.all(state.board)) do
    local was_finished = game.is_finished(line)
    state.ticks[line.axis][line.number] = game.ticks(line)
    if not game.is_finished(line) then
      is_solved = false
    elseif not was_finished then
      has_finished_line = true
      effect.play("line", 0.5, line)
    end
  end
  if level.auto_cross then
    game.cross_finished()
  end
  game.review_hint()
  if is_solved then
    game.finish()
  elseif has_finished_line then
    sound.play("select", { volume = 0.6 })
  end
end

-- Crosses out the blank cells of every finished line. Those crosses may pin down more numbers.
function game.cross_finished()
  local all = lines.all(state.board)
  for _, line in ipairs(all) do
    if game.is_finished(line) then
      for place = 1, lines.length(state.board, line) do
        local row, col = lines.cell(line, place)
        game.paint(row, col, paints.CROSSED, false)
      end
    end
  end
  for _, line in ipairs(all) do
    state.ticks[line.axis][line.number] = game.ticks(line)
  end
end

function game.finish()
  game.reveal()
  state.score = run.time()
  run.win()
end

-- Shows the picture in colour, with its name.
function game.reveal()
  state.name = level.name or "Untitled"
  effect.play("reveal", 1.6)
  sound.play("sparkle")
end
