-- Drawing beside the well: the hold and what has just scored on the left, and the next pieces on the right.

local pieces = require("pieces")
local show = require("show")

local panels = { COLS = 4 }

-- Lengths are in cells, for a well of at least FULL_SIZE_ROWS; a shorter well has smaller panels.
local FULL_SIZE_ROWS = 14
local BOX_WIDTH, BOX_RADIUS, TITLE_HEIGHT, SLOT_HEIGHT, BLOCK_SIZE = 3.5, 0.3, 1.3, 2.2, 0.72
local TEXT_SIZE, LINE_HEIGHT, FEAT_TOP, DROP_TOP = 0.52, 0.85, 4.6, 10.4
local WELL_TOP = 0.5
local SPENT_ALPHA = 0.3
-- Words fade over the last part of their time: the higher this is, the later.
local FADE_POWER = 4
local LINE_NAMES = { "Single", "Double", "Triple", "Quad" }
local SPIN_NAMES = { full = "T-spin", mini = "Mini T-spin" }

---@return number
local function scale()
  return math.min(1, level.rows / FULL_SIZE_ROWS)
end

---@param depth number how far below the top of the well
---@param col number
---@param text string
---@param colour Colour
---@param progress number? how much of its time has passed
local function draw_words(depth, col, text, colour, progress)
  local look = { size = TEXT_SIZE * scale(), alpha = 1 - (progress or 0) ^ FADE_POWER }
  draw.text(WELL_TOP + depth * scale(), col, text, colour, look)
end

-- A small piece, centred on a point.
---@param row number
---@param col number
---@param kind integer
---@param alpha number?
local function draw_kind(row, col, kind, alpha)
  local piece, size = { kind = kind, turns = 0, row = 0, col = 0 }, BLOCK_SIZE * scale()
  local cells = pieces.cover(piece)
  local middle_row, middle_col = (cells[1][1] + pieces.bottom(piece)) / 2, (pieces.side(kind) - 1) / 2
  local look = { size = size, alpha = alpha }
  for _, cell in ipairs(cells) do
    draw.cell(row + (cell[1] - middle_row) * size, col + (cell[2] - middle_col) * size, kind, look)
  end
end

---@param col number
---@param title string
---@param kinds integer[]
---@param alpha number?
local function draw_box(col, title, kinds, alpha)
  local height = (TITLE_HEIGHT + math.max(1, #kinds) * SLOT_HEIGHT) * scale()
  draw.rect(WELL_TOP + height / 2, col, "floor", { width = BOX_WIDTH * scale(), height = height, radius = BOX_RADIUS })
  draw_words(TITLE_HEIGHT / 2, col, title, "muted")
  for slot, kind in ipairs(kinds) do
    draw_kind(WELL_TOP + (TITLE_HEIGHT + (slot - 0.5) * SLOT_HEIGHT) * scale(), col, kind, alpha)
  end
end

-- Names what the last piece did, a line for each part.
---@param col number
---@param has_points boolean
local function draw_feat(col, has_points)
  local progress, scored = show.latest("feat")
  if not progress then
    return
  end
  local feat, depth = scored.feat, FEAT_TOP
  ---@param text string|false|nil
  ---@param colour Colour
  local function say(text, colour)
    if text then
      draw_words(depth, col, text, colour, progress)
      depth = depth + LINE_HEIGHT
    end
  end
  say(feat.is_back_to_back and "Back-to-back", "orange")
  say(SPIN_NAMES[feat.spin], "purple")
  say(LINE_NAMES[math.min(feat.lines, #LINE_NAMES)], "ink")
  say((feat.combo or 0) > 0 and "Combo " .. feat.combo, "green")
  say(feat.is_perfect and "Perfect clear", "blue")
  say(has_points and "+" .. scored.points, "ink")
end

---@param col number
local function draw_drops(col)
  for line, drop in ipairs({ { "soft_drop", "Soft drop +" }, { "hard_drop", "Hard drop +" } }) do
    local progress, amount = show.latest(drop[1])
    if progress then
      draw_words(DROP_TOP + (line - 1) * LINE_HEIGHT, col, drop[2] .. amount, "muted", progress)
    end
  end
end

function panels.draw()
  local offset = (panels.COLS + 1) / 2
  local left, has_points = 1 - offset, game.score.format ~= "time"
  draw_box(left, "Hold", { state.on_hold }, state.has_swapped and SPENT_ALPHA or nil)
  draw_box(level.cols + offset, "Next", game.next_kinds())
  draw_feat(left, has_points)
  if has_points then
    draw_drops(left)
  end
end

return panels
