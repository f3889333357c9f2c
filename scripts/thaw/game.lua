-- Thaw: push every ember onto a hearth, over snow and ice.

local art = require("art")
local directions = require("directions")

game.title = { en = "Thaw", zh = "融冰" }
game.about = "Push every ember onto a hearth, and mind the ice"

local SNOW, WALL, ICE, THIN_ICE, WATER, RAFT, DOOR, HEARTH, LIT_HEARTH = 0, 1, 2, 3, 4, 5, 6, 7, 8
local KEY, CRATE, EMBER, PLAYER = 9, 10, 11, 12
local IS_ICE = { [ICE] = true, [THIN_ICE] = true }

-- The host puts each layer of the map in `state`: `board`, `items` and `things`.
game.cells = {
  palette = art.palette,
  [SNOW] = { char = ".", name = "Snow", sprite = art.ground, frame = 1 },
  [WALL] = { char = "#", name = "Wall", sprite = art.ground, frame = 2 },
  [ICE] = { char = "~", name = "Ice", sprite = art.ground, frame = 3 },
  [THIN_ICE] = { char = ":", name = "Thin ice", sprite = art.ground, frame = 4 },
  [WATER] = { char = "w", name = "Water", sprite = art.ground, frame = { 5, 6 }, fps = 1 },
  [RAFT] = { char = "=", name = "Raft", sprite = art.ground, frame = 7 },
  [DOOR] = { char = "D", name = "Door", sprite = art.ground, frame = 8 },
  [HEARTH] = { char = "o", map = "oO", name = "Hearth", sprite = art.ground, frame = 9 },
  [LIT_HEARTH] = { char = "O", map = false, sprite = art.ground, frame = 10 },
  [KEY] = { char = "k", name = "Key", layer = "items", sprite = art.things, frame = 1 },
  [CRATE] = { char = "$", name = "Crate", layer = "things", sprite = art.things, frame = 2 },
  [EMBER] = { char = "*", name = "Ember", layer = "things", sprite = art.things, frame = { 3, 4 } },
  [PLAYER] = { char = "@", name = "Penguin", layer = "things", sprite = art.things, frame = 5 },
}

game.options = {
  map = { default = "#######\n#@*~~o#\n#######", help = "The board" },
  par = { min = 1, of_map = true, help = "The fewest moves that win" },
}

game.actions = {}
for order, letter in ipairs({ "w", "s", "a", "d" }) do
  local way = directions.NAMES[order]
  game.actions[way] = { on = { way, letter }, order = order, help = "Step or push " .. way }
  game[way] = function()
    game.step(way)
  end
end

game.levels = { "winter" }
game.score = { best = "lowest", needs_win = true, label = "moves" }
game.undo, game.clock, game.music = "ranked", "first_action", "calm"
game.search = { ignore = { "score" } }
game.translations = { zh = require("zh") }

function game.start()
  local embers = state.things:count(EMBER)
  if state.things:count(PLAYER) ~= 1 or embers == 0 or embers ~= state.board:count(HEARTH) then
    run.refuse("The map needs one penguin, one or more embers, and a hearth for each ember")
  end
  state.keys, state.score = 0, 0
  game.light_hearths()
end

-- A hearth is lit only while an ember is on it.
function game.light_hearths()
  for _, hearth in ipairs({ HEARTH, LIT_HEARTH }) do
    for _, cell in ipairs(state.board:find(hearth)) do
      local row, col = cell[1], cell[2]
      state.board:set(row, col, state.things:get(row, col) == EMBER and LIT_HEARTH or HEARTH)
    end
  end
end

-- Walls, doors and other things block the way. Only a crate goes into water.
---@param thing integer
---@param row integer
---@param col integer
---@return boolean
function game.can_enter(thing, row, col)
  local ground = state.board:get(row, col) or WALL
  return ground ~= WALL and ground ~= DOOR and (ground ~= WATER or thing == CRATE) and state.things:get(row, col) == 0
end

-- Moves a thing one cell, and on for as long as it is on ice. `Grid:move` makes it glide.
---@param thing integer
---@param row integer
---@param col integer
---@param way string
function game.slide(thing, row, col, way)
  repeat
    local to_row, to_col = directions.step(row, col, way)
    state.things:move(row, col, to_row, to_col)
    if thing == PLAYER then
      game.tread(row, col, to_row, to_col)
    end
    row, col = to_row, to_col
  until not IS_ICE[state.board:get(row, col)] or not game.can_enter(thing, directions.step(row, col, way))
  game.settle(thing, row, col)
end

-- Where a thing stops, a crate makes a raft of itself in water, and an ember melts ice.
---@param thing integer
---@param row integer
---@param col integer
function game.settle(thing, row, col)
  local ground = state.board:get(row, col)
  if ground == WATER then
    state.things:set(row, col, 0)
    state.board:set(row, col, RAFT)
    sound.play("thud")
  elseif thing == EMBER and IS_ICE[ground] then
    state.board:set(row, col, SNOW)
    sound.play("pop")
  elseif thing ~= PLAYER then
    sound.play(thing == EMBER and ground == HEARTH and "match" or "slide")
  end
end

-- Thin ice breaks behind the penguin, who picks up any key on the way.
---@param row integer
---@param col integer
---@param to_row integer
---@param to_col integer
function game.tread(row, col, to_row, to_col)
  if state.board:get(row, col) == THIN_ICE then
    state.board:set(row, col, WATER)
    sound.play("click")
  end
  if state.items:get(to_row, to_col) == KEY then
    state.items:set(to_row, to_col, 0)
    state.keys = state.keys + 1
    sound.play("coin")
  end
end

-- Opens a door, pushes or walks. The first two leave the penguin where it is.
---@param way string
function game.step(way)
  local here = state.things:find(PLAYER)[1]
  local row, col = directions.step(here[1], here[2], way)
  local thing = state.things:get(row, col) or 0
  if state.board:get(row, col) == DOOR and state.keys > 0 then
    state.board:set(row, col, SNOW)
    state.keys = state.keys - 1
    sound.play("sparkle")
  elseif thing ~= 0 and game.can_enter(thing, directions.step(row, col, way)) then
    game.slide(thing, row, col, way)
  elseif game.can_enter(PLAYER, row, col) then
    game.slide(PLAYER, here[1], here[2], way)
  else
    run.refuse(state.board:get(row, col) == DOOR and "That door needs a key" or "The way is blocked")
  end
  state.score = state.score + 1
  game.light_hearths()
  if state.board:count(HEARTH) == 0 then
    run.win()
  end
end

function game.draw()
  draw.grid()
  draw.status("Moves", state.score, { emoji = "👟" })
  draw.status("Keys", state.keys, { emoji = "🔑" })
  if level.par then
    draw.summary("Fewest possible moves", level.par)
  end
end
