-- Turning, moving and crashing. All the snakes move at the same instant.

local arena = require("arena")
local directions = require("directions")

local QUEUED_TURNS = 3

for _, heading in ipairs(directions.NAMES) do
  ---@param player integer?
  game[heading] = function(player)
    if player ~= nil and player ~= 1 and player ~= 2 then
      run.refuse("The player is 1 or 2")
    end
    game.turn(state.snakes[math.min(player or 1, level.players)], heading)
  end
end

-- Queues a turn, unless it would change nothing or fold the snake back on itself.
---@param snake Snake
---@param heading string
function game.turn(snake, heading)
  local before = snake.turns[#snake.turns] or snake.heading
  if #snake.turns < QUEUED_TURNS and heading ~= before and heading ~= directions.STEPS[before].opposite then
    table.insert(snake.turns, heading)
  end
end

-- The place that a step leads to, through any edge or portal; nil if it leaves the board.
---@param place integer
---@param heading string
---@return integer?
function game.ahead(place, heading)
  for _ = 0, 2 * #arena.PORTALS do
    local row, col = arena.cell(place)
    row, col = directions.step(row, col, heading)
    if level.wrap then
      row, col = (row - 1) % level.rows + 1, (col - 1) % level.cols + 1
    elseif not state.board:get(row, col) then
      return nil
    end
    place = state.portals[arena.place(row, col)]
    if not place then
      return arena.place(row, col)
    end
  end
  return nil
end

-- One move of every snake.
function game.step()
  local movers, targets = {}, {}
  for _, snake in ipairs(state.snakes) do
    if not snake.has_crashed then
      local is_bot = level.demo or not snake.player
      snake.heading = is_bot and game.steer(snake) or table.remove(snake.turns, 1) or snake.heading
      movers[#movers + 1] = snake
      targets[snake] = game.ahead(snake.body[1], snake.heading)
    end
  end
  local crashed = game.find_crashes(movers, targets)
  local meals = {}
  for _, snake in ipairs(movers) do
    if not snake.has_crashed then
      meals[snake] = arena.get(targets[snake])
    end
  end
  game.move_snakes(movers, targets)
  if #crashed > 0 then
    game.crash(crashed)
  end
  for _, snake in ipairs(movers) do
    if meals[snake] and meals[snake] ~= arena.FREE and not arena.is_solid(meals[snake]) then
      game.eat(snake, meals[snake])
    end
  end
end

-- Whether a snake that enters a cell holding `value` keeps its tail.
---@param value integer
---@return boolean
function game.grows(value)
  return value == arena.FOOD or value == arena.BONUS
end

-- Whether a snake's move is blocked. The cell that a moving tail is leaving is free.
---@param snake Snake
---@param movers Snake[]
---@param targets table<Snake, integer?>
---@return boolean
function game.is_blocked(snake, movers, targets)
  local target = targets[snake]
  if not target then
    return true
  end
  local is_blocked = arena.is_solid(arena.get(target))
  for _, other in ipairs(movers) do
    local theirs = targets[other]
    if other ~= snake and (theirs == target or (theirs == snake.body[1] and target == other.body[1])) then
      return true
    elseif target == other.body[#other.body] and theirs and not other.has_crashed then
      is_blocked = game.grows(arena.get(theirs))
    end
  end
  return is_blocked
end

-- Marks and lists the snakes that crash. One that stops keeps its tail, which may stop another.
---@param movers Snake[]
---@param targets table<Snake, integer?>
---@return Snake[]
function game.find_crashes(movers, targets)
  local crashed = {}
  repeat
    local known = #crashed
    for _, snake in ipairs(movers) do
      if not snake.has_crashed and game.is_blocked(snake, movers, targets) then
        snake.has_crashed, crashed[#crashed + 1] = true, snake
      end
    end
  until #crashed == known
  return crashed
end

-- Tails leave before heads arrive.
---@param movers Snake[]
---@param targets table<Snake, integer>
function game.move_snakes(movers, targets)
  for _, snake in ipairs(movers) do
    snake.has_moved, snake.trail = not snake.has_crashed, nil
    if snake.has_moved and not game.grows(arena.get(targets[snake])) then
      snake.trail = table.remove(snake.body)
    end
  end
  for _, snake in ipairs(movers) do
    if snake.trail then
      arena.set(snake.trail, arena.FREE)
    end
  end
  for _, snake in ipairs(movers) do
    if snake.has_moved then
      local head, skin = arena.skin(snake)
      if snake.body[1] then
        arena.set(snake.body[1], skin)
      end
      table.insert(snake.body, 1, targets[snake])
      arena.set(targets[snake], head)
    end
  end
end

-- A rival leaves the board; a player's crash ends the run.
---@param snakes Snake[]
function game.crash(snakes)
  local losers = {}
  for _, snake in ipairs(snakes) do
    snake.has_crashed = true
    effect.play("crash", 0.7, { arena.cell(snake.body[1]) })
    if snake.player then
      losers[#losers + 1] = snake.player
    else
      for _, place in ipairs(snake.body) do
        arena.set(place, arena.FREE)
      end
      snake.body = {}
    end
  end
  sound.play("thud")
  if #losers == 2 then
    run.lose("A draw: both snakes crashed")
  elseif #losers == 1 and level.players == 2 then
    game.finish(3 - losers[1])
  elseif #losers == 1 then
    run.lose("The snake crashed")
  end
end

---@param winner integer
function game.finish(winner)
  state.winner = winner
  if level.players == 2 then
    run.winner(winner)
  else
    run.win()
  end
end
