-- Drawing the hero and the monsters, and what flies between them.

local show = require("show")
local sliding = require("sliding")
local tiles = require("tiles")

local actors = {}

local HERO_FRAME = 1
local LUNGE_REACH = 0.4

---@param row number
---@param col number
---@param frame integer
---@param options table
function actors.sprite(row, col, frame, options)
  options.sheet, options.frame, options.size = tiles.FRAME_SIZE, frame, options.size or 1
  draw.image(row, col, tiles.SHEET, options)
end

-- The newest running effect of a name that is about this actor.
---@param name string
---@param actor table
---@return number? progress
---@return any data
local function effect_on(name, actor)
  local newest_progress, newest_data
  for progress, data in draw.effects(name) do
    if data.id == actor.id then
      newest_progress, newest_data = progress, data
    end
  end
  return newest_progress, newest_data
end

-- Where an actor is on its way to its cell.
---@param actor table
---@return number row
---@return number col
function actors.place(actor)
  local progress, move = effect_on("move", actor)
  if not progress then
    return actor.row, actor.col
  end
  local step, part = sliding.step_along(move.path, progress)
  return show.between(move.path[step], move.path[step + 1], part)
end

---@param actor table
---@param frame integer
---@return number row
---@return number col
local function draw_actor(actor, frame)
  local row, col = actors.place(actor)
  local progress, lunge = effect_on("lunge", actor)
  if progress then
    row, col = show.between({ row, col }, lunge.at, LUNGE_REACH * math.sin(math.pi * progress))
  end
  local tint = effect_on("hit", actor) and "#ff5050" or nil
  actors.sprite(row, col, frame, { flip_x = actor.faces_left, tint = tint })
  return row, col
end

---@param monster DelveMonster
local function draw_monster(monster)
  local row, col = draw_actor(monster, monster.frame)
  draw.circle(row + 0.33, col + 0.35, "#a3212f", { size = 0.38 })
  draw.text(row + 0.33, col + 0.35, monster.health, "white", { size = 0.28 })
  if not monster.is_awake then
    draw.emoji(row - 0.38, col + 0.35, "💤", { size = 0.4 })
  end
end

local function draw_effects()
  for progress, fallen in draw.effects("die") do
    actors.sprite(fallen.row, fallen.col, fallen.frame, { alpha = 1 - progress, tint = "#ff8080" })
    show.sparks(fallen.row, fallen.col, "#e8e0d0", progress)
  end
  for progress, cells in draw.effects("flames") do
    for _, cell in ipairs(cells) do
      draw.circle(cell[1], cell[2], "#ffb13b", { size = 0.4 + 0.6 * show.ease(progress), alpha = 1 - progress })
    end
  end
  for progress, number in draw.effects("number") do
    local row, look = number.row - 0.5 - 0.6 * show.ease(progress), { size = 0.42, alpha = 1 - progress ^ 4 }
    draw.text(row + 0.04, number.col + 0.04, number.text, "black", look)
    draw.text(row, number.col, number.text, number.colour, look)
  end
end

function actors.draw()
  for _, monster in ipairs(state.monsters) do
    for _, cell in ipairs(monster.aim or {}) do
      if state.known:get(cell[1], cell[2]) == 1 then
        draw.rect(cell[1], cell[2], "#ff3b3b", { size = 0.92, radius = 0.1, alpha = 0.45 })
      end
    end
  end
  for _, monster in ipairs(state.monsters) do
    if game.can_see(monster) then
      draw_monster(monster)
    end
  end
  draw_actor(state.hero, HERO_FRAME)
  draw_effects()
end

return actors
