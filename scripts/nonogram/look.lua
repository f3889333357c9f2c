-- Drawing: the paper, the marks, what is lit, the length of a sweep, and the console's text.

local clues = require("clues")
local lines = require("lines")
local paints = require("paints")
local reveal = require("reveal")
local show = require("show")

local THIN_RULE = { light = "#ccd2dc", dark = "#3b4457" }
local THICK_RULE = { light = "#6f7d96", dark = "#7886a3" }
local THICK_EVERY = 5
local BORDER = 0.15

---@param line NonogramLine
---@return number
local function far_edge(line)
  return lines.length(state.board, line) + 0.5
end

-- Rules the paper after every `every` cells.
---@param every integer
---@param colour Colour
---@param width number
local function draw_rules(every, colour, width)
  local rows, cols = state.board.rows, state.board.cols
  for row = every, rows - 1, every do
    draw.rect(row + 0.5, (cols + 1) / 2, colour, { width = cols, height = width })
  end
  for col = every, cols - 1, every do
    draw.rect((rows + 1) / 2, col + 0.5, colour, { width = width, height = rows })
  end
end

---@param row integer
---@param col integer
---@param mark integer
---@param size number
---@param colour? Colour
local function draw_mark(row, col, mark, size, colour)
  if mark == paints.FILLED then
    draw.rect(row, col, colour or paints.INK, { size = 0.88 * size, radius = 0.08 })
  elseif mark == paints.CROSSED then
    local arm, look = 0.18 * size, { width = 0.07 * size }
    draw.line({ { row - arm, col - arm }, { row + arm, col + arm } }, colour or "grey", look)
    draw.line({ { row - arm, col + arm }, { row + arm, col - arm } }, colour or "grey", look)
  end
end

-- New marks grow, and erased ones shrink.
local function draw_marks()
  local settled = state.board:copy()
  for progress, change in draw.effects("mark") do
    local row, col = change.cell[1], change.cell[2]
    settled:set(row, col, paints.BLANK)
    draw_mark(row, col, change.old, 1 - show.ease(progress))
    draw_mark(row, col, state.board:get(row, col), 0.5 + 0.5 * show.ease(progress))
  end
  for _, mark in ipairs({ paints.FILLED, paints.CROSSED }) do
    for _, cell in ipairs(settled:find(mark)) do
      draw_mark(cell[1], cell[2], mark, 1)
    end
  end
end

---@param margins { row: number, col: number }
local function draw_lights(margins)
  local row, col = draw.pointer()
  if row and col and not state.name then
    for _, line in ipairs({ { axis = "row", number = row }, { axis = "col", number = col } }) do
      clues.band(line, 0.5 - margins[line.axis], far_edge(line), "accent", { alpha = 0.18 })
    end
  end
  for progress, line in draw.effects("line") do
    clues.band(line, 0.5 - margins[line.axis], far_edge(line), "gold", { alpha = 0.4 * (1 - progress) })
  end
end

---@param advice NonogramAdvice
---@param margins { row: number, col: number }
local function draw_advice(advice, margins)
  local line, colour = advice.line, advice.is_mistake and "red" or "orange"
  clues.band(line, 0.5 - margins[line.axis], far_edge(line), colour, { outline = 0.1, radius = 0.15 })
  draw.focus(lines.cell(line, advice.cells[1].place))
  draw.note(
    advice.is_mistake and "A mark in the outlined line is wrong"
      or advice.needs_trial and "No line gives more on its own; the marked cell is filled"
      or "Logic gives more in the outlined line"
  )
  if not advice.shows_cells then
    return
  end
  for _, cell in ipairs(advice.cells) do
    local row, col = lines.cell(line, cell.place)
    if advice.is_mistake then
      draw.circle(row, col, colour, { size = 0.75, outline = 0.12 })
    else
      draw_mark(row, col, cell.mark, cell.mark == paints.FILLED and 0.5 or 1, colour)
    end
  end
end

-- The badge stands clear of the stroke, where a finger does not hide it.
local function draw_length()
  local _, _, held = draw.pointer()
  local fading = (held.left or held.right) and 0 or show.latest("stroke")
  local cells = state.stroke and state.stroke.cells or {}
  if not fading or #cells < 2 then
    return
  end
  local row, col, alpha = cells[#cells][1], cells[#cells][2], 1 - fading ^ 4
  local size = math.max(0.8, math.max(state.board.rows, state.board.cols) / 14)
  if row == cells[1][1] then
    row = row - 0.5 - size / 2
  else
    col = col - 0.5 - size / 2
  end
  draw.circle(row, col, "accent", { size = size, alpha = alpha })
  draw.text(row, col, #cells, "board", { size = 0.62 * size, alpha = alpha })
end

---@param margins { row: number, col: number }
---@param clue_alpha number
local function draw_puzzle(margins, clue_alpha)
  local rows, cols = state.board.rows, state.board.cols
  draw_lights(margins)
  -- Rules are wider on a large board, whose cells are small, so that they stay a pixel or more.
  local top, left, bottom, right = draw.seen()
  local width = 0.02
    + 0.0015 * math.min(math.max(rows, cols), top and math.max(bottom - top, right - left) or math.huge)
  draw_rules(1, THIN_RULE, width)
  draw_marks()
  draw_rules(THICK_EVERY, THICK_RULE, 2 * width)
  local frame = { width = cols + 2 * width, height = rows + 2 * width, outline = 2 * width, alpha = clue_alpha }
  draw.rect((rows + 1) / 2, (cols + 1) / 2, THICK_RULE, frame)
end

local function draw_status()
  local all, finished = lines.all(state.board), 0
  for _, line in ipairs(all) do
    finished = finished + (game.is_finished(line) and 1 or 0)
  end
  draw.status("Lines", finished .. "/" .. #all, { emoji = "✅" })
  draw.status("Time", show.clock(run.time()), { emoji = "⏱" })
end

function game.draw()
  local margins = clues.margins()
  local revealed = state.name and (show.latest("reveal") or 1) or 0
  -- As the picture appears, the view gives up the clues' room to its name.
  local moved = show.ease(revealed)
  local top, left = 1 - margins.col * (1 - moved), 1 - margins.row * (1 - moved)
  local bottom, right = state.board.rows + reveal.caption() * moved, state.board.cols
  draw.view(top - BORDER, left - BORDER, bottom + BORDER, right + BORDER)

  if revealed < 1 then
    draw_puzzle(margins, 1 - moved)
  end
  if state.tip and not state.name then
    draw_advice(state.tip, margins)
  end
  -- On a zoomed board, the clues lie over the cells.
  if revealed < 1 then
    clues.draw(margins, 1 - moved)
  end
  if state.name then
    reveal.draw(revealed)
  else
    draw_length()
  end
  draw_status()
end

-- A clue for the console: a ticked number is in brackets, and `!` follows a line that can't be met.
---@param line NonogramLine
---@return string
local function clue_text(line)
  local ticks, words = state.ticks[line.axis][line.number], {}
  for index, size in ipairs(clues.numbers(line)) do
    words[index] = string.format(ticks and ticks[index] and "(%d)" or "%d", size)
  end
  return table.concat(words, " ") .. (ticks and "" or " !")
end

-- Each row with its clue, then the columns' clues; or the solved picture and its name.
---@return string[]
function game.text()
  if state.name then
    local rows = state.colours:text()
    rows[#rows + 1] = tostring(type(state.name) == "table" and state.name.en or state.name)
    return rows
  end
  local rows, columns = state.board:text(), {}
  for _, line in ipairs(lines.all(state.board)) do
    if line.axis == "row" then
      rows[line.number] = rows[line.number] .. "  " .. clue_text(line)
    else
      columns[line.number] = clue_text(line)
    end
  end
  rows[#rows + 1] = table.concat(columns, " | ")
  return rows
end
