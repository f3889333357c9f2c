-- What a level asks for, and how a run ends.

local gems = require("gems")

local POINTS_PER_SPARE_MOVE = 300

-- `state.needed` counts down what is still to be cleared, by the value that draws it.
function game.set_goals()
  local ice, stones = state.ice:count(1) + 2 * state.ice:count(2), state.board:count(gems.STONE)
  state.needed = { [gems.ICE + 1] = ice > 0 and ice or nil, [gems.STONE] = stones > 0 and stones or nil }
  if level.collect > 0 then
    for kind = 1, level.wanted do
      state.needed[kind] = level.collect
    end
  end
  if level.time_limit > 0 then
    timer.after(level.time_limit, "run_out", "Time is up")
  end
end

---@param value integer
local function count_off(value)
  if state.needed[value] then
    state.needed[value] = math.max(0, state.needed[value] - 1)
  end
end

-- Counts a piece that has been cleared, and breaks a layer of the ice beneath it.
---@param cell Cell
---@param value integer
function game.take(cell, value)
  count_off(gems.kind(value))
  local layers = state.ice:get(cell[1], cell[2])
  if layers > 0 then
    state.ice:set(cell[1], cell[2], layers - 1)
    count_off(gems.ICE + 1)
  end
end

---@return boolean
function game.has_goals()
  return level.goal > 0 or next(state.needed) ~= nil
end

---@return boolean
function game.meets_goals()
  for _, count in pairs(state.needed) do
    if count > 0 then
      return false
    end
  end
  return game.has_goals() and state.score >= level.goal
end

---@param film JewelFilm
function game.end_move(film)
  if game.meets_goals() then
    state.bonus = POINTS_PER_SPARE_MOVE * math.max(0, level.moves - state.moves)
    state.score = state.score + state.bonus
    run.win()
  elseif state.moves == level.moves then
    game.run_out("Out of moves")
  elseif not game.has_move() then
    if not game.ensure_move() then
      game.run_out("No move is left")
    end
    film:sound("sparkle")
    game.pour(film)
    effect.play("shuffled", 3)
  end
end

-- With no goal to miss, playing to the end is a win.
---@param reason string
function game.run_out(reason)
  if game.has_goals() then
    run.lose(reason)
  else
    run.win(reason)
  end
end
