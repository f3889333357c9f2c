-- Many steps from one command: walking to a cell, and exploring. Both go only by what the hero knows.

local tiles = require("tiles")

local LOOT = { tiles.GOLD, tiles.POTION, tiles.FIRE, tiles.BLINK, tiles.SWORD, tiles.HEART }
local EXITS = { tiles.STAIRS, tiles.AMULET }
-- A walk never leaves the floor by accident.
local IN_THE_WAY = { tiles.UNKNOWN, tiles.STAIRS, tiles.AMULET, table.unpack(tiles.SOLID) }

-- The board as the hero knows it.
---@return Grid
function game.chart()
  local chart = state.board:copy()
  chart:stamp(state.known, 0, tiles.UNKNOWN)
  return chart
end

-- The nearest monster in sight.
---@return DelveMonster?
function game.threat()
  local nearest
  for _, monster in ipairs(state.monsters) do
    local is_nearer = not nearest or tiles.steps_between(monster, state.hero) < tiles.steps_between(nearest, state.hero)
    if game.can_see(monster) and is_nearer then
      nearest = monster
    end
  end
  return nearest
end

---@param row integer
---@param col integer
function game.walk(row, col)
  local hero = state.hero
  if row == hero.row and col == hero.col then
    game.pass()
    return
  end
  local is_open = state.known:get(row, col) == 1
    and (state.board:get(row, col) ~= tiles.WALL or game.monster_at(row, col))
  local path = is_open and game.chart():path(hero.row, hero.col, row, col, { avoid = IN_THE_WAY })
  game.follow(path or run.refuse("You know no way there"))
end

-- What a click does. A stall is first walked up to, where it says what it sells, and a click from there buys.
---@param row integer
---@param col integer
function game.visit(row, col)
  local is_in_front = state.hero.row == row + 1 and state.hero.col == col
  game.walk(game.upgrade_at(row, col) and not is_in_front and row + 1 or row, col)
end

-- Steps along a path that starts at the hero, but only once if a monster is in sight.
---@param path Cell[]
function game.follow(path)
  local hero, depth, trail = state.hero, state.depth, {}
  for index = 2, #path do
    local was_in_danger = game.threat()
    game.step(path[index][1], path[index][2])
    table.insert(trail, { hero.row, hero.col })
    if was_in_danger or game.threat() or state.depth ~= depth or run.status() ~= "playing" then
      break
    end
  end
  if #trail > 1 and state.depth == depth then
    -- Shows the steps as one walk.
    hero.row, hero.col = path[1][1], path[1][2]
    effect.stop("move")
    game.move(hero, trail)
  end
end

-- The shortest known way to a cell that holds one of `values`.
---@param values integer[]
---@return Cell[]?
function game.way_to(values)
  local chart, hero = game.chart(), state.hero
  local steps = chart:distances(hero.row, hero.col, { avoid = IN_THE_WAY })
  local nearest, fewest = nil, math.huge
  for _, value in ipairs(values) do
    for _, cell in ipairs(chart:find(value)) do
      for row, col in chart:neighbours(cell[1], cell[2]) do
        if steps:get(row, col) >= 0 and steps:get(row, col) < fewest then
          nearest, fewest = cell, steps:get(row, col)
        end
      end
    end
  end
  return nearest and chart:path(hero.row, hero.col, nearest[1], nearest[2], { avoid = IN_THE_WAY })
end

function game.explore()
  if game.threat() then
    run.refuse("Not with a monster in sight")
  end
  local path = game.way_to(LOOT) or game.way_to({ tiles.UNKNOWN })
  local last = path and path[#path]
  if path and last and state.known:get(last[1], last[2]) == 0 then
    -- It may be a wall, and can be seen from beside it.
    table.remove(path)
  end
  game.follow(path or game.way_to(EXITS) or run.refuse("There is nowhere left to go"))
end
