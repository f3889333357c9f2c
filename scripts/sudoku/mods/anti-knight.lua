-- Cells that are a knight's move apart hold different digits.

local RULE = { en = "Digits a knight's move apart differ", zh = "相隔一个马步的两格数字不同" }
local MOVES_DOWN = { { 1, -2 }, { 1, 2 }, { 2, -1 }, { 2, 1 } }

local rules = game.rules
---@param puzzle Puzzle
function game.rules(puzzle)
  rules(puzzle)
  for _, cell in ipairs(puzzle:places()) do
    for _, other in ipairs(puzzle:around(cell[1], cell[2], MOVES_DOWN)) do
      puzzle:different({ cell, other }, RULE)
    end
  end
end

-- An ID has no room for this rule.
function game.write_id() end

return { title = { en = "Anti-knight", zh = "无马" }, about = RULE }
