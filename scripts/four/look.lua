-- Drawing: the frame, the discs at rest or falling, where the next would go, and the winning line.

local show = require("show")

local EMPTY, RED = 0, 1
local FRAME, FOOT = { light = "#2f6bdc", dark = "#2a55b4" }, { light = "#2251ad", dark = "#1e3f8a" }
local LIT_HOLE = { light = "#d3e2fd", dark = "#2b3a5e" }
local CLEAR = "#00000000"
-- Red is dark and bears a ring; Yellow is light and bears a diamond. So they differ to an eye that sees no hue.
local DISCS = {
  { rim = "#b3202b", mark = "#ffb4ae", emoji = "🔴" },
  { rim = "#e0a40e", mark = "#a56f00", emoji = "🟡" },
}

-- Lengths, in cells.
local HOLE_SIZE, FACE_SIZE, RING_SIZE, RING_WIDTH, DIAMOND_REACH = 0.8, 0.68, 0.38, 0.07, 0.19
local BAR = 1 - HOLE_SIZE
local FOOT_HEIGHT, NUMBER_SIZE, STROKE = 0.5, 0.3, 0.06
local WAITING_ROW = -0.1

local GHOST_ALPHA, DIMMED_ALPHA = 0.35, 0.45
-- The part of a drop that is the fall, and the bounce after it for each row fallen.
local FALL_PART, BOUNCE_PER_ROW = 0.55, 0.07
-- The parts of the "win" effect: it waits for the disc to settle, and then the line grows.
local WIN_WAIT, WIN_GROWTH = 0.35, 0.25

---@param row number
---@param col number
---@param player integer
---@param alpha? number
local function draw_disc(row, col, player, alpha)
  local disc = DISCS[player]
  draw.circle(row, col, disc.rim, { size = HOLE_SIZE, alpha = alpha })
  draw.circle(row, col, game.cells[player].fill, { size = FACE_SIZE, alpha = alpha })
  if player == RED then
    draw.circle(row, col, disc.mark, { size = RING_SIZE, outline = RING_WIDTH, alpha = alpha })
  else
    local reach = DIAMOND_REACH
    local corners = { { row - reach, col }, { row, col + reach }, { row + reach, col }, { row, col - reach } }
    draw.polygon(corners, disc.mark, { alpha = alpha })
  end
end

---@param lit_col? integer
local function draw_frame(lit_col)
  local rows, cols = state.board.rows, state.board.cols
  local middle, foot_row = (cols + 1) / 2, rows + (1 + BAR + FOOT_HEIGHT) / 2
  draw.rect((rows + 1) / 2, middle, FRAME, { height = rows + BAR, width = cols + BAR, radius = BAR })
  draw.rect(rows + 1 / 2, middle, FRAME, { height = 2 * BAR, width = cols + BAR, radius = 0 })
  draw.rect(foot_row, middle, FOOT, { height = FOOT_HEIGHT, width = cols + 3 * BAR, radius = BAR })
  for col = 1, cols do
    draw.text(foot_row, col, col, "white", { size = NUMBER_SIZE, alpha = game.landing_row(col) and 1 or GHOST_ALPHA })
    for row = 1, rows do
      draw.circle(row, col, col == lit_col and LIT_HOLE or "board", { size = HOLE_SIZE })
    end
  end
end

-- Paints the frame again around a hole, so that a disc passes behind it.
---@param row integer
---@param col integer
local function draw_front(row, col)
  draw.circle(row, col, FRAME, { size = 1 + BAR, outline = BAR })
  draw.rect(row - 1 / 2, col, FRAME, { height = BAR, width = HOLE_SIZE, radius = 0 })
end

-- A disc gathers speed, strikes the bottom, and hops once.
---@param row integer where it comes to rest
---@param progress number
---@return number
local function falling_row(row, progress)
  local distance = row - WAITING_ROW
  if progress < FALL_PART then
    return WAITING_ROW + distance * (progress / FALL_PART) ^ 2
  end
  local hop = (progress - FALL_PART) / (1 - FALL_PART)
  return row - BOUNCE_PER_ROW * distance * math.sin(math.pi * hop) * (1 - hop / 2)
end

local function draw_discs()
  local resting = state.board:copy()
  for progress, cell in draw.effects("drop") do
    local row, col = cell[1], cell[2]
    resting:set(row, col, EMPTY)
    if state.board:get(row, col) ~= EMPTY then
      draw_disc(falling_row(row, progress), col, state.board:get(row, col))
      for passed = 1, row do
        draw_front(passed, col)
      end
    end
  end
  for player in ipairs(DISCS) do
    for _, cell in ipairs(resting:find(player)) do
      draw_disc(cell[1], cell[2], player)
    end
  end
  if state.last_row and resting:get(state.last_row, state.last_col) ~= EMPTY then
    draw.circle(state.last_row, state.last_col, "white", { size = HOLE_SIZE + 2 * STROKE, outline = STROKE })
  end
end

-- Every other disc fades, and a stroke runs along the line.
---@param lines Line[]
local function draw_win(lines)
  local progress = ((show.latest("win") or 1) - WIN_WAIT) / (1 - WIN_WAIT)
  if progress <= 0 then
    return
  end
  local growth = show.ease(math.min(1, progress / WIN_GROWTH))
  for player in ipairs(DISCS) do
    for _, cell in ipairs(state.board:find(player)) do
      if #game.lines(cell) == 0 then
        draw.circle(cell[1], cell[2], "board", { size = HOLE_SIZE, alpha = DIMMED_ALPHA * growth })
      end
    end
  end
  for _, line in ipairs(lines) do
    local first, last = line.cells[1], line.cells[#line.cells]
    draw.line({ first, { show.between(first, last, growth) } }, "white", { width = 2 * STROKE })
    for _, cell in ipairs(line.cells) do
      draw.circle(cell[1], cell[2], "white", { size = HOLE_SIZE + 2 * STROKE, outline = STROKE, alpha = growth })
      show.sparks(cell[1], cell[2], "white", progress)
    end
  end
end

-- The column under the mouse or the cursor, if a person could drop a disc there.
---@return integer?
local function aimed_col()
  local _, col, _, command = draw.pointer()
  col = command and command[2] --[[@as integer]] or col
  local is_persons_turn = run.status() == "playing" and level["seat" .. state.turn] == "person"
  return is_persons_turn and col and game.landing_row(col) and col or nil
end

-- Each column is one unseen button, from the waiting disc down to its number.
local function draw_targets()
  local top, bottom = WAITING_ROW - 1 / 2, state.board.rows + (1 + BAR) / 2 + FOOT_HEIGHT
  for col = 1, state.board.cols do
    draw.rect((top + bottom) / 2, col, CLEAR, { height = bottom - top, radius = BAR, action = { "drop", col } })
  end
end

local function draw_status()
  if run.status() == "playing" or run.status() == "paused" then
    draw.status(game.cells[state.turn].name .. " to move", "", { emoji = DISCS[state.turn].emoji })
  end
  draw.status("Discs", state.drops, { emoji = "👆" })
  draw.summary("Discs played", state.drops)
  draw.summary("Time", show.clock(run.time()))
  draw.note(level.length ~= game.options.length.default and string.format("%d in a line win", level.length) or nil)
end

function game.draw()
  local col, lines = aimed_col(), game.lines()
  draw.view(WAITING_ROW, 1 - 2 * BAR, state.board.rows + BAR + FOOT_HEIGHT, state.board.cols + 2 * BAR)
  draw_frame(col)
  if col and not show.latest("drop") then
    draw_disc(WAITING_ROW, col, state.turn)
    draw_disc(game.landing_row(col) --[[@as integer]], col, state.turn, GHOST_ALPHA)
  end
  draw_discs()
  if #lines > 0 then
    draw_win(lines)
  end
  draw_targets()
  draw_status()
end
