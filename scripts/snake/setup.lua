-- Setting out the board, the portals and the snakes.

local arena = require("arena")
local directions = require("directions")

local START_LENGTH = 3
local FIRST_FOOD = { row = 7, col = 7 }
-- How often the tracing of one snake on a map may back out of a cell.
local MOST_TRIES = 20000

function game.start()
  state.board = level.map and Grid.from_map(level.map) or Grid.new(level.rows, level.cols)
  state.score, state.step, state.snakes = 0, level.step, {}
  game.pair_portals()
  game.read_snakes()
  for number = #state.snakes + 1, level.players + level.rivals do
    game.add_snake(game.starting_body(number))
  end
  state.reach = game.reach()
  if not level.map and state.board:get(FIRST_FOOD.row, FIRST_FOOD.col) == arena.FREE then
    state.board:set(FIRST_FOOD.row, FIRST_FOOD.col, arena.FOOD)
  end
  game.refill()
  timer.every(level.step, "step")
  if level.demo then
    run.unranked("the computer played")
  end
end

-- Fills `state.portals`, which leads from each portal's place to its twin's.
function game.pair_portals()
  state.portals = {}
  for _, value in ipairs(arena.PORTALS) do
    local cells = state.board:find(value)
    if #cells == 2 then
      local one, other = arena.place(cells[1][1], cells[1][2]), arena.place(cells[2][1], cells[2][2])
      state.portals[one], state.portals[other] = other, one
    elseif #cells > 0 then
      run.refuse(string.format("Portal %s must be on the map twice, not %d times", game.cells[value].char, #cells))
    end
  end
end

-- The longest chain of `value` cells that goes on from `body`. A coiled snake has dead ends, so
-- this backs out of them, for as long as `search.tries` lasts.
---@param body integer[]
---@param value integer
---@param search { left: Grid, tries: integer, best: integer[] }
local function trace(body, value, search)
  if #body > #search.best then
    search.best = table.move(body, 1, #body, 1, {})
  end
  for row, col in search.left:neighbours(arena.cell(body[#body])) do
    if search.left:get(row, col) == value and search.tries > 0 then
      search.left:set(row, col, arena.FREE)
      body[#body + 1] = arena.place(row, col)
      trace(body, value, search)
      body[#body] = nil
      search.left:set(row, col, value)
      search.tries = search.tries - 1
    end
  end
end

-- Adds the snakes that the map shows: yours first, then the others in reading order.
function game.read_snakes()
  if level.map and state.board:count(arena.HEAD) ~= 1 then
    run.refuse("The map needs one snake's head, @")
  end
  local left = state.board:copy()
  for _, skin in ipairs({ { arena.HEAD, arena.BODY }, { arena.OTHER_HEAD, arena.OTHER_BODY } }) do
    for _, head in ipairs(state.board:find(skin[1])) do
      local search = { left = left, tries = MOST_TRIES, best = {} }
      trace({ arena.place(head[1], head[2]) }, skin[2], search)
      for _, place in ipairs(search.best) do
        local row, col = arena.cell(place)
        left:set(row, col, arena.FREE)
      end
      game.add_snake(search.best)
    end
    local stray = left:find(skin[2])[1]
    if stray then
      run.refuse(string.format("The body at row %d, column %d is not in one line with a head", stray[1], stray[2]))
    end
  end
end

-- Where a snake that is not on the map starts. They take rows from top to bottom, and sides in turn.
---@param number integer
---@return integer[]
function game.starting_body(number)
  local row = 1 + (number - 1) * (level.rows - 1) // math.max(1, level.players + level.rivals - 1)
  local body = {}
  if not level.map then
    for part = 1, START_LENGTH do
      local col = number % 2 == 1 and START_LENGTH + 1 - part or level.cols - START_LENGTH + part
      if state.board:get(row, col) == arena.FREE then
        body[#body + 1] = arena.place(row, col)
      end
    end
  end
  if #body == START_LENGTH then
    return body
  end
  local free_row, free_col = random.cell(state.board, arena.FREE)
  if not free_row or not free_col then
    return run.refuse("There is no room for so many snakes")
  end
  return { arena.place(free_row, free_col) }
end

-- Puts a snake on the board, heading away from its body, or right if it has none.
---@param body integer[]
function game.add_snake(body)
  local number = #state.snakes + 1
  local snake = { body = body, heading = "right", turns = {}, eaten = 0 }
  snake.player = number <= level.players and number or nil
  for _, heading in ipairs(directions.NAMES) do
    if body[2] and game.ahead(body[2], heading) == body[1] then
      snake.heading = heading
    end
  end
  local head, skin = arena.skin(snake)
  for part, place in ipairs(body) do
    arena.set(place, part == 1 and head or skin)
  end
  state.snakes[number] = snake
end
