-- Setting up, firing, and how a game ends.
-- `state.fleets[p]` has player p's ships, and `state.charts[p]` the shots at them.

local sea = require("sea")

local MOST_SHIPS, SHORTEST, LONGEST = 9, 2, 8
-- A fuller sea would be slow to lay out, and dull to search.
local MOST_OF_SEA = 0.4
local SHOT_SECONDS = 0.55
local SOUNDS = { [sea.MISS] = "pop", [sea.HIT] = "thud", [sea.SUNK] = "boom" }

-- By each ship's number.
---@return integer[]
function game.lengths()
  local lengths, cells, longest = {}, 0, math.min(level.size, LONGEST)
  for word in tostring(level.ships):gmatch("[^%s,]+") do
    local length = math.tointeger(tonumber(word)) or 0
    if length < SHORTEST or length > longest then
      run.refuse(string.format("Each ship's length must be a number from 2 to %d", longest))
    end
    lengths[#lengths + 1], cells = length, cells + length
  end
  if #lengths == 0 or #lengths > MOST_SHIPS then
    run.refuse("A fleet has from 1 to 9 ships")
  elseif cells > MOST_OF_SEA * level.size ^ 2 then
    run.refuse("The sea is too small for those ships")
  end
  return lengths
end

---@return Grid
function game.random_fleet()
  local fleet = Grid.new(level.size, level.size)
  sea.scatter(fleet, fleet:copy(), game.lengths())
  return fleet
end

function game.start()
  -- The board stays empty. It gives clicks their cells, on whichever sea is drawn over it.
  state.board = Grid.new(level.size, level.size)
  state.fleets = { game.random_fleet(), game.random_fleet() }
  state.charts = { state.board:copy(), state.board:copy() }
  state.turn, state.is_arranging, state.score = 1, true, 0
end

-- How many of a player's cells are still afloat.
---@param player integer
---@return integer
function game.afloat(player)
  local fleet, chart = state.fleets[player], state.charts[player]
  return fleet.rows * fleet.cols - fleet:count(sea.WATER) - chart:count(sea.HIT) - chart:count(sea.SUNK)
end

-- Marks a shot on a player's chart, and returns what it did.
---@param player integer
---@param row integer
---@param col integer
---@return integer
function game.strike(player, row, col)
  local fleet, chart = state.fleets[player], state.charts[player]
  local number = fleet:get(row, col)
  chart:set(row, col, number == sea.WATER and sea.MISS or sea.HIT)
  if number == sea.WATER then
    return sea.MISS
  end
  for _, cell in ipairs(fleet:find(number)) do
    if chart:get(cell[1], cell[2]) == sea.UNKNOWN then
      return sea.HIT
    end
  end
  chart:stamp(fleet, number, sea.SUNK)
  return sea.SUNK
end

---@param row integer
---@param col integer
function game.fire(row, col)
  if state.is_arranging then
    game.rotate(row, col)
    return
  end
  local player, enemy = state.turn, 3 - state.turn
  local chart = state.charts[enemy]
  if chart:get(row, col) ~= sea.UNKNOWN then
    run.refuse("You have fired there already")
  end
  local result = game.strike(enemy, row, col)
  state["last_at_" .. enemy] = (row - 1) * chart.cols + col - 1
  effect.play("shot", SHOT_SECONDS, enemy)
  sound.play(SOUNDS[result])
  if result == sea.SUNK and game.afloat(enemy) == 0 then
    state.score = chart.rows * chart.cols - chart:count(sea.UNKNOWN)
    run.winner(player, "The last ship is sunk")
  elseif result == sea.MISS or not level.again then
    state.turn = enemy
  end
end
