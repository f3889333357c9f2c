-- Eating, and putting food where a snake can get to it.

local arena = require("arena")
local directions = require("directions")

local BONUS_TIMES = 5
local BONUS_SECONDS = 6
local FASTEST_STEP = 0.04
local BARRIERS = { arena.WALL, table.unpack(arena.PORTALS) }

-- The score for one food.
---@return integer
function game.points()
  return 1
end

-- A snake's head has entered a cell that held `value`.
---@param snake Snake
---@param value integer
function game.eat(snake, value)
  local points = game.points() * (value == arena.BONUS and BONUS_TIMES or 1)
  snake.eaten = snake.eaten + 1
  effect.play("eat", 0.45, { cell = { arena.cell(snake.body[1]) }, value = value })
  if snake.player then
    state.score = state.score + points
    sound.play(value == arena.BONUS and "sparkle" or "coin")
    game.speed_up()
  end
  game.refill()
  if snake.player and level.bonus > 0 and snake.eaten % level.bonus == 0 then
    game.offer_bonus()
  end
  if snake.player and snake.eaten == level.goal then
    game.finish(snake.player)
  elseif state.board:count(arena.FOOD) + state.board:count(arena.BONUS) == 0 then
    game.finish(snake.player or 1)
  end
end

function game.speed_up()
  if level.speedup > 0 and state.step > FASTEST_STEP then
    state.step = math.max(FASTEST_STEP, state.step * (1 - level.speedup / 100))
    timer.every(state.step, "step")
  end
end

-- Tops the food up, as far as there is room.
function game.refill()
  for _ = state.board:count(arena.FOOD) + 1, level.foods do
    game.drop(arena.FOOD)
  end
end

-- Puts `value` on a random free cell that is in reach.
---@param value integer
---@return integer? place nil if there is no such cell
function game.drop(value)
  local free = state.board:copy()
  free:stamp(state.reach, 0, arena.WALL)
  local row, col = random.cell(free, arena.FREE)
  if not row or not col then
    return nil
  end
  state.board:set(row, col, value)
  return arena.place(row, col)
end

function game.offer_bonus()
  game.spoil_bonus()
  state.bonus = game.drop(arena.BONUS)
  timer.after(BONUS_SECONDS, "spoil_bonus")
end

function game.spoil_bonus()
  if state.bonus and arena.get(state.bonus) == arena.BONUS then
    arena.set(state.bonus, arena.FREE)
  end
  state.bonus = nil
end

-- A grid with 1 wherever a player's snake can get to, through portals too.
---@return Grid
function game.reach()
  local reach = Grid.new(level.rows, level.cols)

  ---@param place integer?
  ---@return boolean is_new
  local function flood(place)
    if not place or arena.get(place) == arena.WALL or reach:get(arena.cell(place)) == 1 then
      return false
    end
    local row, col = arena.cell(place)
    reach:stamp(state.board:region(row, col, { avoid = BARRIERS, wrap = level.wrap }), 1, 1)
    return true
  end

  for player = 1, level.players do
    flood(state.snakes[player].body[1])
  end
  repeat
    local has_grown = false
    for portal in pairs(state.portals) do
      local portal_row, portal_col = arena.cell(portal)
      for row, col in reach:neighbours(portal_row, portal_col, 4, level.wrap) do
        if reach:get(row, col) == 1 then
          for _, heading in ipairs(directions.NAMES) do
            has_grown = flood(game.ahead(arena.place(row, col), heading)) or has_grown
          end
        end
      end
    end
  until not has_grown
  return reach
end
