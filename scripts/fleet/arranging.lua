-- Before the battle, each player in turn may move their ships about.

local cell_math = require("cell_math")
local sea = require("sea")

local function require_arranging()
  if not state.is_arranging then
    run.refuse("The battle has begun")
  end
end

-- Only a person may move ships. Under a mod the computer tries every command, and would never stop arranging.
local function require_person()
  require_arranging()
  if level["seat" .. state.turn] ~= "person" then
    run.refuse("The computer keeps the fleet that it was dealt")
  end
end

-- Takes the ship in a cell off the sea.
---@param row integer
---@param col integer
---@return FleetShip
local function lift(row, col)
  require_person()
  local fleet = state.fleets[state.turn]
  if fleet:get(row, col) == sea.WATER then
    run.refuse("There is no ship there")
  end
  local ship = sea.ship(fleet, fleet:get(row, col))
  fleet:replace(ship.number, sea.WATER)
  return ship
end

-- Puts it down, inside the edges. Returns whether there is room.
---@param ship FleetShip
---@param row integer
---@param col integer
---@return boolean
local function put_down(ship, row, col)
  local fleet = state.fleets[state.turn]
  ship.row = cell_math.clamp(row, 1, fleet.rows - (ship.length - 1) * ship.down)
  ship.col = cell_math.clamp(col, 1, fleet.cols - (ship.length - 1) * (1 - ship.down))
  if not sea.hits_under(fleet, state.charts[state.turn], ship) then
    return false
  end
  sea.put(fleet, ship)
  sound.play("slide")
  return true
end

---@param row integer
---@param col integer
---@param to_row integer
---@param to_col integer
function game.move(row, col, to_row, to_col)
  local ship = lift(row, col)
  if not put_down(ship, ship.row + to_row - row, ship.col + to_col - col) then
    run.refuse("Another ship is in the way")
  end
end

-- Turns a ship about this cell, sliding it along if that makes room.
---@param row integer
---@param col integer
function game.rotate(row, col)
  local ship = lift(row, col)
  local part = row - ship.row + col - ship.col
  ship.down = 1 - ship.down
  for slide = 0, ship.length - 1 do
    local back = (part + slide) % ship.length
    if put_down(ship, row - back * ship.down, col - back * (1 - ship.down)) then
      return
    end
  end
  run.refuse("Another ship is in the way")
end

function game.shuffle()
  require_person()
  state.fleets[state.turn] = game.random_fleet()
  sound.play("slide")
end

function game.ready()
  require_arranging()
  state.turn, state.is_arranging = 3 - state.turn, state.turn == 1
  sound.play("select")
end
