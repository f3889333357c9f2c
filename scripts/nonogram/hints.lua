-- Hints. The first shows a line, and the next its cells.

local lines = require("lines")
local paints = require("paints")

-- One cell to fill is better news than a whole line of crosses.
local WORTH_OF_A_FILL = 100

---@class NonogramAdvice
---@field line NonogramLine
---@field cells { place: integer, mark: integer }[] What these places should hold.
---@field is_mistake? boolean
---@field needs_trial? boolean No line gives these cells on its own.
---@field shows_cells? boolean

---@return NonogramLine
function game.hint()
  run.unranked("a hint was used")
  sound.play("sparkle")
  if state.tip then
    state.tip.shows_cells = true
  else
    -- Logic that starts from a wrong mark leads to more of them, so mistakes come first.
    state.tip = game.best_advice(game.find_mistakes) or game.best_advice(game.find_news) or game.give_cell()
  end
  effect.play("line", 0.5, state.tip.line)
  return { axis = state.tip.line.axis, number = state.tip.line.number }
end

-- The advice that is worth most, or nil if no line has any.
---@param advise fun(line: NonogramLine): NonogramAdvice
---@return NonogramAdvice?
function game.best_advice(advise)
  local best, best_worth = nil, 0
  for _, line in ipairs(lines.all(state.board)) do
    local advice, worth = advise(line), 0
    for _, cell in ipairs(advice.cells) do
      worth = worth + (cell.mark == paints.FILLED and WORTH_OF_A_FILL or 1)
    end
    if worth > best_worth then
      best, best_worth = advice, worth
    end
  end
  return best
end

-- What logic gives in a line that the player has not marked yet.
---@param line NonogramLine
---@return NonogramAdvice
function game.find_news(line)
  local fit, cells = lines.fit(line) or { filled = {}, empty = {} }, {}
  for _, place in ipairs(fit.filled) do
    cells[#cells + 1] = { place = place, mark = paints.FILLED }
  end
  for _, place in ipairs(fit.empty) do
    cells[#cells + 1] = { place = place, mark = paints.CROSSED }
  end
  table.sort(cells, function(a, b)
    return a.place < b.place
  end)
  return { line = line, cells = cells }
end

-- A cell of the picture that is not filled yet, for when no line gives more.
---@return NonogramAdvice
function game.give_cell()
  local missing = state.picture:copy()
  missing:stamp(state.board, paints.FILLED, paints.BLANK)
  local row, col = table.unpack(missing:find(paints.FILLED)[1])
  local cells = { { place = col, mark = paints.FILLED } }
  return { line = { axis = "row", number = row }, cells = cells, needs_trial = true, shows_cells = true }
end

-- The marks in a line that disagree with the picture.
---@param line NonogramLine
---@return NonogramAdvice
function game.find_mistakes(line)
  local picture, cells = lines.values(state.picture, line), {}
  for place, mark in ipairs(lines.values(state.board, line)) do
    local right = picture[place] == 0 and paints.CROSSED or paints.FILLED
    if mark ~= paints.BLANK and mark ~= right then
      cells[#cells + 1] = { place = place, mark = paints.BLANK }
    end
  end
  return { line = line, cells = cells, is_mistake = true }
end

-- A hint stays while the player works on it, and goes once it is used up or a new mistake spoils it.
function game.review_hint()
  local advice = state.tip
  if not advice then
    return
  end
  local mistakes = game.find_mistakes(advice.line).cells
  if not advice.needs_trial then
    advice.cells = advice.is_mistake and mistakes or game.find_news(advice.line).cells
  elseif state.board:get(lines.cell(advice.line, advice.cells[1].place)) ~= paints.BLANK then
    advice.cells = {}
  end
  if #advice.cells == 0 or (#mistakes > 0 and not advice.is_mistake) then
    state.tip = nil
  end
end
