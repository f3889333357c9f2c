-- What the host needs to play. It never sees the real enemy fleet: only others, from `redeal`, that fit the chart.

local sea = require("sea")

---@return Move[]
local function moves()
  if state.is_arranging then
    return { "ready" }
  end
  local list = {}
  for _, cell in ipairs(state.charts[3 - state.turn]:find(sea.UNKNOWN)) do
    list[#list + 1] = { "fire", cell[1], cell[2] }
  end
  return list
end

---@return integer
local function turn()
  return state.turn
end

---@param player integer
---@return number
local function value(player)
  return game.afloat(player) - game.afloat(3 - player)
end

-- Sunk ships are known, and stay. The rest go anywhere that agrees with the shots so far.
---@param player integer
local function redeal(player)
  local fleet, chart, lengths = state.fleets[3 - player], state.charts[3 - player], {}
  for number in ipairs(game.lengths()) do
    local ship = sea.ship(fleet, number)
    if chart:get(ship.row, ship.col) ~= sea.SUNK then
      lengths[number] = ship.length
      fleet:replace(number, sea.WATER)
    end
  end
  sea.scatter(fleet, chart, lengths)
end

game.search = {
  moves = moves,
  turn = turn,
  value = value,
  redeal = redeal,
  computer = { 2 },
  players = { "North", "South" },
}
