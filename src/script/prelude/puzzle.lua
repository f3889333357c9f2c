-- The `puzzle` that `game.rules` gets. It runs only in a game with `game.logic`, and returns the function that the
-- host calls.

local puzzle, most_cases = ...
local error, move, type, unpack = error, table.move, type, table.unpack
local allow, open, values_of = puzzle.sequence, puzzle.open, puzzle.values

-- Tries `test` on every combination of values, and states those that pass.
---@param places table
---@param test function
---@param sentence any
---@param options table?
function puzzle:test(places, test, sentence, options)
  local values = values_of(self)
  if type(places) ~= "table" or type(test) ~= "function" then
    error("puzzle:test takes a list of places, a function and a sentence", 0)
  elseif #open(self, places) < #places then
    error("puzzle:test: one of the places is not the player's to decide", 0)
  elseif (#values) ^ #places > most_cases then
    error("puzzle:test: " .. #places .. " places have more than the limit of " .. most_cases .. " combinations", 0)
  end
  local allowed, chosen = {}, {}
  ---@param place integer
  local function choose(place)
    if place > #places then
      allowed[#allowed + 1] = test(unpack(chosen)) and move(chosen, 1, #chosen, 1, {}) or nil
      return
    end
    for index = 1, #values do
      chosen[place] = values[index]
      choose(place + 1)
    end
  end
  choose(1)
  allow(self, places, { allow = allowed }, sentence, options)
end

return function()
  game.rules(puzzle)
end
