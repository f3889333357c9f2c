-- Drawing the clues, in bands that run on from their lines to the left of the board and above it.

local lines = require("lines")

local clues = {}

local TEXT_SIZE = 0.62
local PADDING = 0.12
-- The room for one number: the height of a line of text, or the width of one digit or of two.
local TALL, NARROW, WIDE = 0.7, 0.64, 0.98
local TICKED_ALPHA = 0.3
-- The most of a zoomed view that a clue may cover.
local PINNED_SHARE = 0.36

---@param line NonogramLine
---@param size integer
---@return number
local function room(line, size)
  if line.axis == "col" then
    return TALL
  end
  return size < 10 and NARROW or WIDE
end

-- A line with no blocks shows a zero.
---@param line NonogramLine
---@return integer[]
function clues.numbers(line)
  local clue = lines.clue(line)
  return #clue > 0 and clue or { 0 }
end

---@param line NonogramLine
---@return number
local function room_for_clue(line)
  local needed = 2 * PADDING
  for _, size in ipairs(clues.numbers(line)) do
    needed = needed + room(line, size)
  end
  return needed
end

-- The room that the longest clues need, in cells.
---@return { row: number, col: number }
function clues.margins()
  local margins = { row = 0, col = 0 }
  for _, line in ipairs(lines.all(state.board)) do
    margins[line.axis] = math.max(margins[line.axis], room_for_clue(line))
  end
  return margins
end

-- Colours a line between two places along it.
---@param line NonogramLine
---@param from number
---@param to number
---@param colour Colour
---@param look RectOptions
function clues.band(line, from, to, colour, look)
  local row, col = lines.cell(line, (from + to) / 2)
  look[line.axis == "row" and "width" or "height"] = to - from
  draw.rect(row, col, colour, look)
end

-- The band that holds one axis's clues. On a zoomed board it keeps to the edge of what is in sight, over the cells.
---@param axis "row"|"col"
---@param margin number
---@return number start
---@return number edge
local function band_of(axis, margin)
  local top, left, bottom, right = draw.seen()
  local first, last = top, bottom
  if axis == "row" then
    first, last = left, right
  end
  if not first or first <= 0.5 - margin then
    return 0.5 - margin, 0.5
  end
  return first, math.max(0.5, first + math.min(margin, PINNED_SHARE * (last - first)))
end

---@param line NonogramLine
---@param start number
---@param edge number
---@param alpha number
local function draw_clue(line, start, edge, alpha)
  local numbers, ticks = clues.numbers(line), state.ticks[line.axis][line.number]
  local scale = math.min(1, (edge - start) / room_for_clue(line))
  if not ticks then
    clues.band(line, start, edge, "red", { alpha = 0.18 * alpha })
  elseif line.number % 2 == 1 then
    clues.band(line, start, edge, "slate", { alpha = 0.14 * alpha })
  end
  edge = edge - PADDING * scale
  for index = #numbers, 1, -1 do
    local size = numbers[index]
    local row, col = lines.cell(line, edge - room(line, size) * scale / 2)
    local is_ticked = ticks and (ticks[index] or size == 0)
    local look = { size = TEXT_SIZE * scale, alpha = is_ticked and TICKED_ALPHA * alpha or alpha }
    draw.text(row, col, size, ticks and "ink" or "red", look)
    edge = edge - room(line, size) * scale
  end
end

---@param top number
---@param left number
---@param bottom number
---@param right number
---@param alpha number
local function cover(top, left, bottom, right, alpha)
  local look = { height = bottom - top, width = right - left, alpha = alpha, covers = true }
  draw.rect((top + bottom) / 2, (left + right) / 2, "board", look)
end

---@param margins { row: number, col: number }
---@param alpha number
function clues.draw(margins, alpha)
  local left, right = band_of("row", margins.row)
  local top, bottom = band_of("col", margins.col)
  if right > 0.5 then
    cover(top, left, state.board.rows + 0.5, right, alpha)
  end
  if bottom > 0.5 then
    cover(top, left, bottom, state.board.cols + 0.5, alpha)
  end
  for _, line in ipairs(lines.all(state.board)) do
    if line.axis == "row" then
      draw_clue(line, left, right, alpha)
    else
      draw_clue(line, top, bottom, alpha)
    end
  end
  -- The two bands cross in the corner.
  if right > 0.5 or bottom > 0.5 then
    cover(top, left, bottom, right, alpha)
  end
end

return clues
