-- Drawing: the floor as the hero knows it, the bag, the status bar, and the console's text.

local actors = require("actors")
local show = require("show")
local tiles = require("tiles")

local NARROWEST_VIEW = 11
local PANEL = "#1c1826"
local BAG =
  { { "potion", tiles.POTION, "Heal 8" }, { "fire", tiles.FIRE, "Burn 6" }, { "blink", tiles.BLINK, "Escape" } }
local SLOT = 1.4

-- A wall shows its face only where there is floor below it.
local function draw_floor()
  local chart, shade = game.chart(), state.known:copy()
  for _, cell in ipairs(chart:find(tiles.WALL)) do
    local below = chart:get(cell[1] + 1, cell[2])
    if below == nil or below == tiles.WALL or below == tiles.UNKNOWN then
      chart:set(cell[1], cell[2], tiles.WALL_TOP)
    end
  end
  draw.grid(chart)
  shade:replace(0, tiles.CLEAR)
  shade:replace(1, tiles.SHADE)
  shade:stamp(state.seen, 1, tiles.CLEAR)
  draw.grid(shade)
end

local function draw_prices()
  for value = tiles.VIGOUR, tiles.LANTERN do
    for _, cell in ipairs(state.board:find(value)) do
      local price = game.price(assert(game.upgrade_at(cell[1], cell[2])))
      local colour = price and price <= profile.gold and "#ffd75e" or "#a9a3b8"
      draw.rect(cell[1] + 0.74, cell[2], PANEL, { width = 1.5, height = 0.52, radius = 0.15 })
      draw.text(cell[1] + 0.74, cell[2], price or "Sold out", colour, { size = 0.38 })
    end
  end
end

---@param row number
---@param middle number
local function draw_bag(row, middle)
  for index, slot in ipairs(BAG) do
    local col, count = middle + (index - (#BAG + 1) / 2) * (SLOT + 0.15), state.bag[slot[1]]
    draw.rect(row, col, PANEL, { size = SLOT, radius = 0.2, alpha = 0.85, action = { "use", slot[1] } })
    actors.sprite(row, col, game.cells[slot[2]].frame --[[@as integer]], { alpha = count > 0 and 1 or 0.25 })
    draw.text(row - 0.48, col - 0.5, index, "#8d86a0", { size = 0.26 })
    draw.text(row + 0.45, col + 0.6, "×" .. count, "white", { size = 0.32, align = "right" })
    draw.text(row - SLOT / 2 - 0.2, col, slot[3], "#d8d2e8", { size = 0.28 })
  end
end

local ITEM_NOTES = {
  potion = "A potion heals 8",
  fire = "A scroll of fire does 6 harm to every monster in sight",
  blink = "A scroll of blinking takes you far from every monster",
}

-- A line about what is pointed at, or else about what is nearest.
---@return string?
local function note()
  local row, col, _, action = draw.pointer()
  if action then
    return ITEM_NOTES[action[2]]
  end
  local hero = state.hero
  local upgrade = row and col and game.upgrade_at(row, col) or game.upgrade_at(hero.row - 1, hero.col)
  local pointed = row and col and game.monster_at(row, col)
  local monster = pointed and game.can_see(pointed) and pointed or game.threat()
  if upgrade or monster then
    return (upgrade or monster).about
  end
  return state.depth == 0 and "Walk into a stall to buy, or take the stairs" or nil
end

local function draw_status()
  local hero = state.hero
  local share = hero.health / hero.most_health
  local health = { emoji = "❤", bar = share, colour = share > 1 / 3 and "green" or "red" }
  draw.status("Health", hero.health .. "/" .. hero.most_health, health)
  draw.status("Strength", hero.strength, { emoji = "⚔" })
  draw.status("Gold", profile.gold, { emoji = "💰" })
  draw.status("Depth", state.depth .. (state.has_amulet and "" or "/" .. level.floors), { emoji = "🔻" })
  draw.summary("Depth", state.depth)
  draw.summary("Deepest ever", math.max(profile.deepest, state.depth))
  draw.summary("Monsters slain", state.kills)
  draw.summary("Gold found", state.gold)
  draw.note(note())
end

function game.draw()
  -- All that the hero can see is in view.
  local side = math.max(NARROWEST_VIEW, 2 * (level.torch + state.hero.sight) + 1)
  local top, left, bottom, right = draw.view(1, 1, side, side, { follow = { actors.place(state.hero) }, fill = true })
  local middle, whole = (left + right) / 2, { height = bottom - top + 2, width = right - left + 2 }
  draw.rect((top + bottom) / 2, middle, tiles.DARKNESS, whole)
  draw_floor()
  draw_prices()
  actors.draw()
  draw_bag(bottom - 0.4, middle)
  local arriving = show.latest("arrive")
  if arriving then
    whole.alpha = math.max(0, 1 - 4 * arriving)
    draw.rect((top + bottom) / 2, middle, tiles.DARKNESS, whole)
    draw.text(top + 0.6, middle, state.floor_name, "#f3e9d2", { size = 0.7, alpha = 1 - arriving ^ 4 })
  end
  draw_status()
end

---@return string[]
function game.text()
  local chart, hero = game.chart(), state.hero
  for _, monster in ipairs(state.monsters) do
    if game.can_see(monster) then
      chart:set(monster.row, monster.col, monster.value)
    end
  end
  chart:set(hero.row, hero.col, tiles.HERO)
  local rows = chart:text()
  rows[#rows + 1] = string.format("health %d/%d, gold %d", hero.health, hero.most_health, profile.gold)
  return rows
end
