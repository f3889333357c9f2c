-- Drawing: the field, pressed cells, hints and the status bar.

local field = require("field")
local show = require("show")

local CERTAIN = 1000000
-- On a huge board the odds are written only this far around the pointer.
local ODDS_REACH = 30

---@param row integer
---@param col integer
local function press(row, col)
  local seen = state.board:get(row, col)
  if seen == field.HIDDEN or seen == field.MARK then
    draw.tile(row, col, "board")
    draw.cell(row, col, 0)
  end
end

local function draw_pointer()
  local row, col, held = draw.pointer()
  if not row or not col or run.status() ~= "playing" then
    return
  end
  local is_open = state.board:get(row, col) >= 0
  if held.middle or (held.left and (held.right or is_open)) then
    for r, c in game.around(row, col) do
      press(r, c)
    end
  end
  if held.left or held.middle then
    press(row, col)
  elseif not is_open then
    draw.tile(row, col, "white", { size = 0.92, alpha = 0.18 })
  end
end

---@param chances Grid
---@param guess Cell?
local function draw_odds(chances, guess)
  local middle_row, middle_col = draw.pointer()
  middle_row, middle_col = middle_row or 1, middle_col or 1
  for row = math.max(1, middle_row - ODDS_REACH), math.min(level.rows, middle_row + ODDS_REACH) do
    for col = math.max(1, middle_col - ODDS_REACH), math.min(level.cols, middle_col + ODDS_REACH) do
      if state.board:get(row, col) == field.HIDDEN then
        local chance = chances:get(row, col) / CERTAIN
        local percent = chance == 1 and 100 or math.max(1, math.min(99, math.floor(100 * chance + 0.5)))
        draw.tile(row, col, "#e5484d", { size = 0.92, alpha = 0.8 * chance })
        draw.text(row, col, percent .. "%", "ink", { size = 0.3 })
      end
    end
  end
  if guess then
    draw.circle(guess[1], guess[2], "gold", { size = 1.05, outline = 0.1 })
    draw.note("No cell is sure to be safe: the ringed one is the best guess")
  else
    draw.note("No cell is sure to be safe: these are the chances of a mine")
  end
end

local function draw_advice()
  local advice = state.advice
  if not advice then
    return
  elseif advice.chances then
    draw_odds(advice.chances, advice.guess)
    return
  end
  for _, cell in ipairs(advice.numbers) do
    draw.circle(cell[1], cell[2], "gold", { size = 0.9, outline = 0.07 })
  end
  draw.emoji(advice.cell[1], advice.cell[2], "✅", { size = 0.7 })
  draw.focus(advice.cell[1], advice.cell[2])
  if advice.is_first then
    draw.note("The first dig is always safe")
  elseif advice.needs_total then
    draw.note("The ticked cell is safe, by the mine total and any ringed numbers")
  else
    draw.note("The ringed numbers prove that the ticked cell is safe")
  end
end

local function draw_safe_start()
  local first = game.safe_start()
  if first and run.status() == "playing" then
    draw.circle(first[1], first[2], "green", { size = 0.8, outline = 0.12 })
    draw.note("The same mines as before: the green ring is safe")
  end
end

-- Speed and efficiency, for the part of the board's 3BV that was solved.
---@param solved integer
---@param keep "highest"? only a whole board sets a record
local function draw_pace(solved, keep)
  if run.time() > 0 then
    draw.summary("3BV/s", math.floor(100 * solved / run.time() + 0.5) / 100, { keep = keep })
  end
  if state.clicks > 0 then
    draw.summary("Efficiency %", math.floor(100 * solved / state.clicks + 0.5), { keep = keep })
  end
end

local function draw_status()
  local has_won = run.status() == "won"
  draw.status("Mines", has_won and 0 or state.total - state.flags, { emoji = "🚩" })
  draw.status("Time", show.clock(run.time()), { emoji = "⏱" })
  if has_won then
    draw.summary("3BV", state.bbbv, { keep = true })
    draw_pace(state.bbbv, "highest")
  else
    if state.solved then
      draw.summary("3BV", state.solved .. "/" .. state.bbbv)
      draw_pace(state.solved)
    end
    draw.summary("Safe cells left", state.safe_left)
  end
  draw.summary("Clicks", state.clicks)
end

function game.draw()
  local board = state.board:copy()
  if run.status() == "won" then
    board:stamp(state.mines, field.MINED, field.FOUND)
  end
  draw.grid(board)
  local opening, before = show.latest("open")
  if opening then
    draw.grid(before, { alpha = 1 - show.ease(opening) })
  end
  draw_pointer()
  draw_safe_start()
  draw_advice()
  for progress, cell in draw.effects("blast") do
    local look = { size = 1 + 4 * show.ease(progress), outline = 0.15, alpha = 1 - progress }
    draw.circle(cell[1], cell[2], "orange", look)
    show.sparks(cell[1], cell[2], "red", progress, 2)
  end
  draw_status()
end
