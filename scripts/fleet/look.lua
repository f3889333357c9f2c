-- Drawing, for whoever is looking: the enemy's sea large and their own small, or before the battle their own alone.

local sea = require("sea")
local show = require("show")

local WATER = { { light = "#4a93cf", dark = "#235a88" }, { light = "#448bc6", dark = "#20537e" } }
local HULL, DECK, WRECK, FOAM, LAST_SHOT = "#5d6874", "#c3ccd6", "#262b33", "#ffffff", "#ffd23c"
local CHARS = { [sea.UNKNOWN] = ".", [sea.MISS] = "o", [sea.HIT] = "x", [sea.SUNK] = "#" }

-- Lengths, in cells. The small sea and the buttons take this part of the large sea's size.
local BEAM, DECK_PART, DOT_SIZE, FLAME_SIZE, STROKE = 0.8, 0.55, 0.26, 0.72, 0.08
local SMALL, GAP, FADED = 0.42, 0.4, 0.45

-- Where a sea is drawn: the corner just outside its first cell, and the size of a cell.
---@class FleetPane
---@field top number
---@field left number
---@field scale number

---@type FleetPane
local LARGE = { top = 0.5, left = 0.5, scale = 1 }

---@param pane FleetPane
---@param row number
---@param col number
---@return number row
---@return number col
local function spot(pane, row, col)
  return pane.top + (row - 0.5) * pane.scale, pane.left + (col - 0.5) * pane.scale
end

---@param pane FleetPane
local function draw_water(pane)
  for row = 1, level.size do
    for col = 1, level.size do
      local at_row, at_col = spot(pane, row, col)
      draw.rect(at_row, at_col, WATER[(row + col) % 2 + 1], { size = pane.scale, radius = 0 })
    end
  end
end

---@param pane FleetPane
---@param ship FleetShip
---@param is_sunk boolean
---@param alpha number?
local function draw_ship(pane, ship, is_sunk, alpha)
  local half = (ship.length - 1) / 2
  local row, col = spot(pane, ship.row + half * ship.down, ship.col + half * (1 - ship.down))
  for _, layer in ipairs({ { is_sunk and WRECK or HULL, BEAM }, { is_sunk and HULL or DECK, BEAM * DECK_PART } }) do
    local beam = layer[2] * pane.scale
    local length = (ship.length - 1) * pane.scale + beam
    local width, height = ship.down == 1 and beam or length, ship.down == 1 and length or beam
    draw.rect(row, col, layer[1], { width = width, height = height, radius = beam / 2, alpha = alpha })
  end
end

---@param pane FleetPane
---@param player integer
local function draw_shots(pane, player)
  local chart, last = state.charts[player], state["last_at_" .. player]
  for shot = sea.MISS, sea.SUNK do
    for _, cell in ipairs(chart:find(shot)) do
      local row, col = spot(pane, cell[1], cell[2])
      if shot == sea.MISS then
        draw.circle(row, col, FOAM, { size = DOT_SIZE * pane.scale })
      elseif shot == sea.HIT then
        draw.emoji(row, col, "🔥", { size = FLAME_SIZE * pane.scale })
      else
        draw.text(row, col, "×", FOAM, { size = FLAME_SIZE * pane.scale })
      end
    end
  end
  if last then
    local row, col = spot(pane, last // chart.cols + 1, last % chart.cols + 1)
    draw.rect(row, col, LAST_SHOT, { size = pane.scale, outline = STROKE })
    local progress, target = show.latest("shot")
    if progress and target == player then
      draw.circle(row, col, FOAM, { size = 0.5 + 2 * show.ease(progress), outline = STROKE, alpha = 1 - progress })
    end
  end
end

-- Of the enemy's ships it shows only the sunk ones, until the game is over.
---@param pane FleetPane
---@param player integer
local function draw_sea(pane, player)
  local fleet, is_over = state.fleets[player], run.status() ~= "playing" and run.status() ~= "paused"
  draw_water(pane)
  for number in ipairs(game.lengths()) do
    local ship = sea.ship(fleet, number)
    local is_sunk = state.charts[player]:get(ship.row, ship.col) == sea.SUNK
    if is_sunk or is_over or player == run.viewer() then
      draw_ship(pane, ship, is_sunk)
    end
  end
  draw_shots(pane, player)
end

-- The enemy's ships side by side, to show which are left to find.
---@param top number
---@param left number
---@param enemy integer
local function draw_tally(top, left, enemy)
  local lengths = game.lengths()
  local scale = SMALL * level.size / math.max(level.size / 1.5, #lengths + 1, table.unpack(lengths))
  for number, length in ipairs(lengths) do
    local ship = sea.ship(state.fleets[enemy], number)
    local is_sunk = state.charts[enemy]:get(ship.row, ship.col) == sea.SUNK
    local shown = { number = number, length = length, row = number, col = 1, down = 0 }
    draw_ship({ top = top, left = left, scale = scale }, shown, is_sunk, is_sunk and FADED or 1)
    if is_sunk then
      local middle = top + (number - 0.5) * scale
      draw.line({ { middle, left }, { middle, left + length * scale } }, "red", { width = STROKE })
    end
  end
end

---@param top number
---@param left number
---@param label string
---@param action string
local function draw_button(top, left, label, action)
  local width = SMALL * level.size
  local row, col = top + width / 6, left + width / 2
  local shape = { width = width, height = width / 3, radius = width / 12, action = { action } }
  draw.rect(row, col, action == "ready" and "#2a7d46" or HULL, shape)
  draw.text(row, col, label, FOAM, { size = width / 7 })
end

local function draw_dragged_ship()
  local drag, fleet = draw.drag(), state.fleets[state.turn]
  local number = drag and fleet:get(drag.from[1], drag.from[2]) or sea.WATER
  if drag and number ~= sea.WATER then
    local ship = sea.ship(fleet, number)
    ship.row, ship.col = ship.row + drag.at[1] - drag.from[1], ship.col + drag.at[2] - drag.from[2]
    draw_ship(LARGE, ship, false, 1 - FADED)
  end
end

local function draw_aim()
  local row, col = draw.pointer()
  if row and col and state.charts[3 - state.turn]:get(row, col) == sea.UNKNOWN then
    draw.circle(row, col, FOAM, { size = BEAM, outline = STROKE })
  end
end

function game.draw()
  local viewer, size = run.viewer(), level.size
  local is_own_turn, beyond = state.turn == viewer and run.status() == "playing", size + 0.5 + GAP
  -- Two more things stand beside the large sea, or under it on an upright screen.
  local first, second = { 0.5, beyond }, { 0.5 + SMALL * size + GAP, beyond }
  if draw.aspect() < 1 then
    first, second = { first[2], first[1] }, { second[2], second[1] }
    draw.view(1, 1, size + GAP + SMALL * size, size)
  else
    draw.view(1, 1, size, size + GAP + SMALL * size)
  end
  if state.is_arranging then
    draw_sea(LARGE, viewer)
    if is_own_turn then
      draw_dragged_ship()
      draw_button(first[1], first[2], "Ready", "ready")
      draw_button(second[1], second[2], "Shuffle", "shuffle")
    end
    draw.note("Drag a ship to move it. Click or tap to turn it.")
  else
    draw_sea(LARGE, 3 - viewer)
    draw_sea({ top = first[1], left = first[2], scale = SMALL }, viewer)
    draw_tally(second[1], second[2], 3 - viewer)
    if is_own_turn then
      draw_aim()
    end
    draw.note(run.status() == "playing" and "Fire at the large sea. The small one is yours." or nil)
  end
  draw.status("Shots", size * size - state.charts[3 - viewer]:count(sea.UNKNOWN), { emoji = "🎯" })
  draw.status("Your fleet", game.afloat(viewer), { emoji = "⚓" })
  draw.status("Their fleet", game.afloat(3 - viewer), { emoji = "🚢" })
end

-- The enemy's sea, then the viewer's own, with each ship's number on it.
---@return string[]
function game.text()
  local viewer, rows = run.viewer(), {}
  for row = 1, level.size do
    local theirs, ours = {}, {}
    for col = 1, level.size do
      local shot, number = state.charts[viewer]:get(row, col), state.fleets[viewer]:get(row, col)
      theirs[col] = CHARS[state.charts[3 - viewer]:get(row, col)]
      ours[col] = shot == sea.UNKNOWN and number ~= sea.WATER and number or CHARS[shot]
    end
    rows[row] = table.concat(theirs) .. " " .. table.concat(ours)
  end
  return rows
end
