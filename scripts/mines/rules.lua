-- Digging, flagging, chording and hints.

local field = require("field")

---@param row integer
---@param col integer
function game.dig(row, col)
  local seen = state.board:get(row, col)
  if seen >= 0 then
    game.chord(row, col)
    return
  end
  -- A click that does nothing counts too, as in other programs' efficiency.
  state.clicks = state.clicks + 1
  if seen ~= field.FLAG then
    if not state.mines then
      game.lay(row, col)
    end
    game.open_cells({ { row, col } })
  end
end

---@param row integer
---@param col integer
function game.flag(row, col)
  local seen = state.board:get(row, col)
  state.clicks = state.clicks + 1
  if seen >= 0 then
    return
  end
  local marked = game.next_mark(seen)
  state.board:set(row, col, marked)
  state.flags = state.flags + (marked == field.FLAG and 1 or 0) - (seen == field.FLAG and 1 or 0)
  sound.play("pop", { pitch = marked == field.FLAG and 1 or 0.75 })
end

-- What flagging turns a covered cell into.
---@param seen integer
---@return integer
function game.next_mark(seen)
  if seen == field.HIDDEN then
    return field.FLAG
  end
  return seen == field.FLAG and level.marks and field.MARK or field.HIDDEN
end

---@param row integer
---@param col integer
function game.chord(row, col)
  local flags, covered = 0, {}
  for r, c in game.around(row, col) do
    local seen = state.board:get(r, c)
    if seen == field.FLAG then
      flags = flags + 1
    elseif seen < 0 then
      covered[#covered + 1] = { r, c }
    end
  end
  state.clicks = state.clicks + 1
  if flags == state.board:get(row, col) and #covered > 0 then
    game.open_cells(covered)
  end
end

-- Opens the cells of one dig or chord, and ends the run if that decides it.
---@param cells Cell[]
function game.open_cells(cells)
  local before, safe_before = state.board:copy(), state.safe_left
  for _, cell in ipairs(cells) do
    game.open(cell[1], cell[2])
  end
  state.advice = nil
  effect.play("open", 0.16, before)
  sound.play(safe_before - state.safe_left > #cells and "slide" or "click")
  if run.status() == "lost" then
    state.solved = game.solved_clicks()
    game.show_mines()
  elseif state.safe_left == 0 then
    game.finish()
  end
end

-- Opens one cell, and the whole region if it is a zero.
---@param row integer
---@param col integer
function game.open(row, col)
  if state.mines:get(row, col) == field.MINED then
    game.explode(row, col)
    return
  end
  local opened = state.board:reveal(state.numbers, row, col, game.neighbourhood())
  state.safe_left = state.safe_left - opened
  -- A region opens wrongly flagged cells too, and their flags go back to the counter.
  if opened > 1 and state.flags > 0 then
    state.flags = state.board:count(field.FLAG)
  end
end

---@param row integer
---@param col integer
function game.explode(row, col)
  state.board:set(row, col, field.HIT)
  effect.play("blast", 0.8, { row, col })
  sound.play("boom")
  run.lose("You dug up a mine")
end

-- After a loss: every mine, the flags that were right, and those that were wrong.
function game.show_mines()
  local seen = state.board:copy()
  local on_mines = seen:copy()
  on_mines:stamp(state.mines, 0, 0)
  state.board:replace(field.FLAG, field.WRONG)
  state.board:stamp(state.mines, field.MINED, field.MINE)
  state.board:stamp(on_mines, field.FLAG, field.FOUND)
  state.board:stamp(seen, field.HIT, field.HIT)
end

function game.finish()
  state.score = run.time()
  run.win()
end

-- After a restart, the cell that the mines were laid around, until it is opened.
---@return Cell?
function game.safe_start()
  local first = state.first
  return first and state.board:get(first[1], first[2]) < 0 and first or nil
end

-- A hidden cell that is provably safe, or nothing. Flags are never trusted.
---@return Cell?
function game.hint()
  run.unranked("a hint was used")
  sound.play("sparkle")
  if not state.mines then
    state.advice = { cell = { (level.rows + 1) // 2, (level.cols + 1) // 2 }, numbers = {}, is_first = true }
    return state.advice.cell
  end
  local first = game.safe_start()
  if first then
    state.advice = nil
    return first
  end
  local found = state.board:deduce(state.total, game.neighbourhood())
  local safe = found.safe[1]
  for _, cell in ipairs(found.safe) do
    if state.board:get(cell[1], cell[2]) ~= field.FLAG then
      safe = cell
      break
    end
  end
  if not safe then
    -- Where the odds took all their steps, there are none left for a guess.
    local guess = found.complete and state.board:best_dig(state.total, game.neighbourhood()) or nil
    state.advice = { chances = found.chances, guess = guess }
    return nil
  end
  local numbers, needs_total = state.board:prove(safe[1], safe[2], state.total, game.neighbourhood())
  state.advice = { cell = safe, numbers = numbers or {}, needs_total = needs_total }
  return safe
end
