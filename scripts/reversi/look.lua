-- Drawing: the felt, the discs at rest or turning over, where a person may place, and the counts.

local cell_math = require("cell_math")
local discs = require("discs")
local show = require("show")

local EMPTY, BLACK, WHITE = discs.EMPTY, discs.BLACK, discs.WHITE
local WOOD, SEAM = { light = "#7a5234", dark = "#553a27" }, { light = "#1d6542", dark = "#154831" }
local SHADOW, LAST_MOVE = "#00000045", "#f0503c"
local SIDES = {
  [BLACK] = { rim = "#0c0d11", emoji = "⚫", must_pass = "Black has nowhere to place, and must pass" },
  [WHITE] = { rim = "#cfcbbd", emoji = "⚪", must_pass = "White has nowhere to place, and must pass" },
}

-- Lengths, in cells.
local BORDER, FELT_SIZE, FELT_RADIUS = 0.22, 0.96, 0.05
local DISC_SIZE, FACE_PART, SHADOW_DROP = 0.8, 0.86, 0.045
local DOT_SIZE, MARK_SIZE, STROKE = 0.22, 0.18, 0.05
-- How much larger a disc looks at the top of its flip, and as it is put down.
local LIFT = 0.22
local DOT_ALPHA, GHOST_ALPHA = 0.65, 0.6
local OVAL_CORNERS = 32

-- Each layer is drawn cell by cell, so that the border follows a map of any shape.
local function draw_board()
  local board, cells = state.board, {}
  for _, value in ipairs({ EMPTY, BLACK, WHITE }) do
    local found = board:find(value)
    table.move(found, 1, #found, #cells + 1, cells)
  end
  for _, cell in ipairs(cells) do
    draw.rect(cell[1], cell[2], WOOD, { size = 1 + 2 * BORDER, radius = BORDER })
  end
  for _, cell in ipairs(cells) do
    draw.rect(cell[1], cell[2], SEAM, { size = 2 - FELT_SIZE, radius = FELT_RADIUS })
  end
  for _, cell in ipairs(cells) do
    local felt = discs.FELT[(cell[1] + cell[2]) % 2 + 1]
    draw.rect(cell[1], cell[2], felt, { size = FELT_SIZE, radius = FELT_RADIUS })
  end
end

-- A circle, or one that is seen at a slant.
---@param row number
---@param col number
---@param colour Colour
---@param size number
---@param width number as a part of its height
local function draw_oval(row, col, colour, size, width)
  if width == 1 then
    draw.circle(row, col, colour, { size = size })
    return
  end
  local points = {}
  for corner = 1, OVAL_CORNERS do
    local angle = 2 * math.pi * corner / OVAL_CORNERS
    points[corner] = { row + size / 2 * math.sin(angle), col + width * size / 2 * math.cos(angle) }
  end
  draw.polygon(points, colour)
end

---@param row integer
---@param col integer
---@param player integer
---@param height number from 0 on the felt to 1
---@param width number as a part of its height
local function draw_disc(row, col, player, height, width)
  local size = DISC_SIZE * (1 + LIFT * height)
  draw_oval(row + SHADOW_DROP * (1 + 2 * height), col, SHADOW, size, width)
  draw_oval(row, col, SIDES[player].rim, size, width)
  draw_oval(row, col, discs.cells[player].fill, size * FACE_PART, width)
end

-- How far the disc in a cell has turned, from 0 to 1. The further from the new disc, the later it starts.
---@param row integer
---@param col integer
---@param seconds number since the move
---@return number
local function turned(row, col, seconds)
  local distance = math.max(math.abs(row - state.last_row), math.abs(col - state.last_col))
  return cell_math.clamp((seconds - distance * discs.RIPPLE_SECONDS) / discs.FLIP_SECONDS, 0, 1)
end

-- Returns how many discs show each colour, so that the counts change as they turn.
---@return integer[]
local function draw_discs()
  local progress, flip = show.latest("flip")
  local counts = { [BLACK] = 0, [WHITE] = 0 }
  for player = BLACK, WHITE do
    for _, cell in ipairs(state.board:find(player)) do
      local row, col, side = cell[1], cell[2], player
      local before = progress and state.last_row and flip.before:get(row, col) or player
      if before == player then
        draw_disc(row, col, player, 0, 1)
      elseif before == EMPTY then
        draw_disc(row, col, player, 1 - show.ease(turned(row, col, progress * flip.seconds)), 1)
      else
        local angle = math.pi * turned(row, col, progress * flip.seconds)
        side = math.cos(angle) > 0 and before or player
        draw_disc(row, col, side, math.sin(angle), math.abs(math.cos(angle)))
      end
      counts[side] = counts[side] + 1
    end
  end
  if state.last_row then
    draw.circle(state.last_row, state.last_col, LAST_MOVE, { size = MARK_SIZE })
  end
  return counts
end

-- A ghost disc, and a dot of its colour on each disc that it would turn.
---@param row integer
---@param col integer
local function draw_aim(row, col)
  local colour = discs.cells[state.turn].fill
  draw.circle(row, col, colour, { size = DISC_SIZE, alpha = GHOST_ALPHA })
  for _, way in ipairs(discs.WAYS) do
    for step = 1, game.trapped(row, col, way, state.turn) do
      draw.circle(row + step * way[1], col + step * way[2], colour, { size = DOT_SIZE })
    end
  end
end

local function draw_placements()
  local aimed_row, aimed_col = draw.pointer()
  for _, cell in ipairs(game.placements(state.turn)) do
    if cell[1] == aimed_row and cell[2] == aimed_col then
      draw_aim(cell[1], cell[2])
    else
      draw.circle(cell[1], cell[2], discs.cells[state.turn].fill, { size = DOT_SIZE, alpha = DOT_ALPHA })
    end
  end
end

-- A wave of gold passes over the winner's discs, from the top left.
local function draw_win()
  local board = state.board
  for progress, winner in draw.effects("win") do
    for _, cell in ipairs(board:find(winner)) do
      local passed = 2 * progress - (cell[1] + cell[2]) / (board.rows + board.cols)
      local glow = math.sin(math.pi * cell_math.clamp(passed, 0, 1))
      draw.circle(cell[1], cell[2], "gold", { size = DISC_SIZE + 2 * STROKE, outline = 2 * STROKE, alpha = glow })
    end
  end
end

---@param counts integer[]
---@param is_playing boolean
local function draw_status(counts, is_playing)
  for player = BLACK, WHITE do
    local name, share = discs.cells[player].name, counts[player] / (counts[BLACK] + counts[WHITE])
    draw.status(name, counts[player], { emoji = SIDES[player].emoji, bar = share })
    draw.summary(name, state.board:count(player))
  end
  if not is_playing then
    return
  end
  draw.status(discs.cells[state.turn].name .. " to move", "", { emoji = "👆" })
  local has_passed = state.last_row and state.board:get(state.last_row, state.last_col) == state.turn
  if not game.can_place(state.turn) then
    draw.note(SIDES[state.turn].must_pass)
  else
    draw.note(has_passed and discs.cells[3 - state.turn].name .. " passes" or nil)
  end
end

function game.draw()
  local is_playing = run.status() == "playing" or run.status() == "paused"
  draw.view(1 - BORDER, 1 - BORDER, state.board.rows + BORDER, state.board.cols + BORDER)
  draw_board()
  local counts = draw_discs()
  if is_playing and level["seat" .. state.turn] == "person" and not show.latest("flip") then
    draw_placements()
  end
  draw_win()
  draw_status(counts, is_playing)
end
