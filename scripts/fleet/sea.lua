-- Ships on a sea. A fleet is a grid with each ship's number in its cells, and a chart shows the shots at one.

local sea = { WATER = 0, UNKNOWN = 0, MISS = 1, HIT = 2, SUNK = 3 }

local WATER, UNKNOWN, HIT = sea.WATER, sea.UNKNOWN, sea.HIT
-- Hits in a row are far more likely to be one ship than several.
local ODDS_PER_HIT = 20

---@class FleetShip
---@field number integer
---@field length integer
---@field row integer that of its top left cell
---@field col integer
---@field down integer 1 if it is upright, and else 0

-- The row and column of a ship's cell, counted from 1.
---@param ship FleetShip
---@param part integer
---@return integer row
---@return integer col
function sea.cell_of(ship, part)
  return ship.row + (part - 1) * ship.down, ship.col + (part - 1) * (1 - ship.down)
end

---@param fleet Grid
---@param number integer
---@return FleetShip
function sea.ship(fleet, number)
  local cells = fleet:find(number)
  local first, down = cells[1], cells[#cells][1] > cells[1][1] and 1 or 0
  return { number = number, length = #cells, row = first[1], col = first[2], down = down }
end

---@param fleet Grid
---@param ship FleetShip
function sea.put(fleet, ship)
  for part = 1, ship.length do
    local row, col = sea.cell_of(ship, part)
    fleet:set(row, col, ship.number)
  end
end

-- How many hits a ship would lie on, or nil if it can't be afloat there.
---@param fleet Grid
---@param chart Grid
---@param ship FleetShip
---@return integer?
function sea.hits_under(fleet, chart, ship)
  local hits = 0
  for part = 1, ship.length do
    local row, col = sea.cell_of(ship, part)
    local shot = chart:get(row, col)
    if (shot ~= UNKNOWN and shot ~= HIT) or fleet:get(row, col) ~= WATER then
      return nil
    end
    hits = hits + (shot == HIT and 1 or 0)
  end
  return hits < ship.length and hits or nil
end

-- Each place where one of the ships could cover a hit, in a random order that favours the likely ones.
---@param fleet Grid
---@param chart Grid
---@param lengths table<integer, integer> by the ship's number
---@param hit Cell
---@return fun(): FleetShip?
local function places_over(fleet, chart, lengths, hit)
  local ships, odds, total = {}, {}, 0
  for number, length in pairs(lengths) do
    for down = 0, 1 do
      for back = 0, length - 1 do
        local row, col = hit[1] - back * down, hit[2] - back * (1 - down)
        local ship = { number = number, length = length, row = row, col = col, down = down }
        local hits = sea.hits_under(fleet, chart, ship)
        if hits then
          ships[#ships + 1], odds[#ships + 1] = ship, math.tointeger(ODDS_PER_HIT ^ hits)
          total = total + odds[#ships]
        end
      end
    end
  end
  return function()
    local left = total > 0 and random.int(1, total) or math.huge
    for at, ship in ipairs(ships) do
      left = left - odds[at]
      if left <= 0 then
        total, odds[at] = total - odds[at], 0
        return ship
      end
    end
  end
end

-- Each place where one ship could be, in a random order.
---@param fleet Grid
---@param chart Grid
---@param number integer
---@param length integer
---@return fun(): FleetShip?
local function places_of(fleet, chart, number, length)
  local size = fleet.rows
  local left, swapped = 2 * size * size, {}
  return function()
    while left > 0 do
      local pick = random.int(1, left)
      local place = (swapped[pick] or pick) - 1
      swapped[pick], left = swapped[left] or left, left - 1
      local row, col = place // 2 // size + 1, place // 2 % size + 1
      local ship = { number = number, length = length, row = row, col = col, down = place % 2 }
      if sea.hits_under(fleet, chart, ship) then
        return ship
      end
    end
  end
end

-- Adds ships to a fleet at random, so that they agree with a chart. Returns whether they fit.
---@param fleet Grid
---@param chart Grid
---@param lengths table<integer, integer> by the ship's number
---@return boolean
function sea.scatter(fleet, chart, lengths)
  local number, length = next(lengths)
  local places = number and length and places_of(fleet, chart, number, length)
  for _, hit in ipairs(chart:find(HIT)) do
    if fleet:get(hit[1], hit[2]) == WATER then
      places = places_over(fleet, chart, lengths, hit)
      break
    end
  end
  if not places then
    return true
  end
  for ship in places do
    sea.put(fleet, ship)
    lengths[ship.number] = nil
    if sea.scatter(fleet, chart, lengths) then
      return true
    end
    fleet:replace(ship.number, WATER)
    lengths[ship.number] = ship.length
  end
  return false
end

return sea
