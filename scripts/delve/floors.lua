-- Starting a run, and entering each floor.

local monsters = require("monsters")
local tiles = require("tiles")

local FIRST_STRENGTH = 2
local POINTS_PER_FLOOR = 100

-- Each line of the file is a floor's name and the monsters that live there.
local FLOORS = {}
local lines, numbers = assets.lines("floors.txt")
for index, line in ipairs(lines) do
  local place = "floors.txt:" .. numbers[index]
  local name, dwellers = line:match("^(.-)%s*:%s*(%S.*)$")
  FLOORS[index] = { name = name or error(place .. ": write `NAME: MONSTER MONSTER …`", 0), dwellers = {} }
  for word in dwellers:gmatch("[^%s,]+") do
    local class = monsters.classes[word:lower():gsub("^.", string.upper)]
    table.insert(FLOORS[index].dwellers, class or error(place .. ": there is no monster called " .. word, 0))
  end
end
assert(#FLOORS > 0, "floors.txt has no floor")

function game.start()
  state.score, state.gold, state.kills = 0, 0, 0
  state.depth, state.turns = 0, 0
  state.last_id = 0
  state.hero = { id = 0, health = level.health, most_health = level.health, strength = FIRST_STRENGTH, sight = 0 }
  state.bag = { potion = 1, fire = 0, blink = 0 }
  if level.map then
    state.depth = 1
    game.enter(Grid.from_map(level.map), level.title or "The Cellars")
  elseif level.camp then
    game.make_camp()
  else
    game.descend()
  end
end

function game.descend()
  state.depth = state.depth + 1
  state.score = state.score + POINTS_PER_FLOOR * (state.depth - 1)
  profile.deepest = math.max(profile.deepest, state.depth)
  local floor = FLOORS[math.min(state.depth, #FLOORS)]
  game.enter(game.dig(floor.dwellers), floor.name)
end

-- Takes the hero and the monsters off a map, and makes the rest the board.
---@param map Grid
---@param name Text
function game.enter(map, name)
  local start = map:count(tiles.HERO) == 1 and map:find(tiles.HERO)[1]
    or run.refuse("The map needs exactly one hero, @")
  state.board, state.floor_name, state.monsters = map, name, {}
  state.hero.row, state.hero.col = start[1], start[2]
  map:replace(tiles.HERO, tiles.FLOOR)
  for _, class in ipairs(monsters.in_order) do
    for _, cell in ipairs(map:find(class.value)) do
      game.spawn(class, cell[1], cell[2])
    end
    map:replace(class.value, tiles.FLOOR)
  end
  state.known = Grid.new(map.rows, map.cols)
  game.look_around()
  effect.stop("move")
  effect.play("arrive", 1.8)
end

---@param class DelveMonster
---@param row integer
---@param col integer
---@return DelveMonster
function game.spawn(class, row, col)
  state.last_id = state.last_id + 1
  local monster = setmetatable({ id = state.last_id, row = row, col = col, health = class.most_health }, class)
  table.insert(state.monsters, monster)
  return monster
end

-- Sight slips between two walls that touch at a corner, but nothing that walks can. This hides what lies past them.
local function hide_sealed()
  local hero, seen, ground = state.hero, state.seen, state.board:copy()
  ground:stamp(seen:counts(1), 0, tiles.WALL)
  ground:set(hero.row, hero.col, tiles.FLOOR)
  local joined = ground:region(hero.row, hero.col, { avoid = tiles.OPAQUE })
  local shown = joined:counts(1)
  for _, value in ipairs(tiles.OPAQUE) do
    ground:replace(value, tiles.WALL)
  end
  for _, cell in ipairs(seen:find(1)) do
    local row, col = cell[1], cell[2]
    if joined:get(row, col) == 0 and (shown:get(row, col) == 0 or ground:get(row, col) ~= tiles.WALL) then
      seen:set(row, col, 0)
    end
  end
end

-- `state.seen` has 1 on what is in sight, and `state.known` on all that ever was.
function game.look_around()
  local hero = state.hero
  state.seen = state.board:sight(hero.row, hero.col, { avoid = tiles.OPAQUE, radius = level.torch + hero.sight })
  hide_sealed()
  state.known:stamp(state.seen, 1, 1)
end

function game.go_deeper()
  game.descend()
end
