-- Drawing: the wooden board, the stones, where a person is about to place, and the winning line.

local show = require("show")

local EMPTY, BLACK, WHITE = 0, 1, 2
local INK, SHADOW, LAST_MOVE = { light = "#5b4220", dark = "#43300f" }, "#00000045", "#f0503c"
local SIDES = { [BLACK] = { rim = "#0c0d11", emoji = "⚫" }, [WHITE] = { rim = "#b9b4a3", emoji = "⚪" } }

-- Lengths, in cells.
local MARGIN, LINE_WIDTH, STAR_SIZE = 0.1, 0.04, 0.2
local STONE_SIZE, FACE_PART, SHADOW_DROP, MARK_SIZE = 0.9, 0.9, 0.05, 0.26
-- How much larger a stone looks as it is put down.
local LIFT, GHOST_ALPHA = 0.3, 0.5
-- The marked points are on the fourth lines and in the middle, if the board has this many lines.
local STAR_LINE, FEWEST_FOR_STARS = 4, 11

local function draw_board()
  local rows, cols = state.board.rows, state.board.cols
  local shape = { width = cols + 2 * MARGIN, height = rows + 2 * MARGIN, radius = 2 * MARGIN }
  draw.rect((rows + 1) / 2, (cols + 1) / 2, game.cells[EMPTY].under, shape)
  for row = 1, rows do
    draw.line({ { row, 1 }, { row, cols } }, INK, { width = LINE_WIDTH })
  end
  for col = 1, cols do
    draw.line({ { 1, col }, { rows, col } }, INK, { width = LINE_WIDTH })
  end
  if math.min(rows, cols) >= FEWEST_FOR_STARS then
    draw.circle((rows + 1) // 2, (cols + 1) // 2, INK, { size = STAR_SIZE })
    for _, row in ipairs({ STAR_LINE, rows + 1 - STAR_LINE }) do
      draw.circle(row, STAR_LINE, INK, { size = STAR_SIZE })
      draw.circle(row, cols + 1 - STAR_LINE, INK, { size = STAR_SIZE })
    end
  end
end

local function draw_stones()
  local height = 1 - show.ease(show.latest("place") or 1)
  for player = BLACK, WHITE do
    for _, point in ipairs(state.board:find(player)) do
      local row, col = point[1], point[2]
      local is_last = row == state.last_row and col == state.last_col
      local size = STONE_SIZE * (is_last and 1 + LIFT * height or 1)
      draw.circle(row + SHADOW_DROP, col, SHADOW, { size = size })
      draw.circle(row, col, SIDES[player].rim, { size = size })
      draw.circle(row, col, game.cells[player].fill, { size = size * FACE_PART })
      if is_last then
        draw.circle(row, col, LAST_MOVE, { size = MARK_SIZE })
      end
    end
  end
end

local function draw_aim()
  local row, col = draw.pointer()
  if row and col and state.board:get(row, col) == EMPTY and level["seat" .. state.turn] == "person" then
    draw.circle(row, col, game.cells[state.turn].fill, { size = STONE_SIZE, alpha = GHOST_ALPHA })
  end
end

-- A stroke is drawn through it, from one end to the other.
local function draw_winning_line()
  local line = state.last_row and game.winning_line({ state.last_row, state.last_col })
  if line then
    local first, last = line.cells[1], line.cells[#line.cells]
    local reached = { show.between(first, last, show.ease(show.latest("win") or 1)) }
    draw.line({ first, reached }, LAST_MOVE, { width = MARK_SIZE / 2 })
  end
end

function game.draw()
  draw.view(1 - MARGIN, 1 - MARGIN, state.board.rows + MARGIN, state.board.cols + MARGIN)
  draw_board()
  draw_stones()
  draw.status("Stones", state.stones)
  if run.status() == "playing" or run.status() == "paused" then
    draw_aim()
    draw.status(game.cells[state.turn].name .. " to move", "", { emoji = SIDES[state.turn].emoji })
  else
    draw_winning_line()
  end
end
