-- Walking and pushing. The score is the number of moves.

local directions = require("directions")
local footsteps = require("footsteps")
local lurd = require("lurd")
local warehouse = require("warehouse")

local FLOOR, GOAL, BOX, PLAYER = warehouse.FLOOR, warehouse.GOAL, warehouse.BOX, warehouse.PLAYER

function game.start()
  local board = warehouse.lay_out(level.map)
  local player = warehouse.player(board)
  state.board, state.row, state.col = board, player[1], player[2]
  state.score, state.pushes = 0, 0
  state.earlier_moves, state.recent_moves = nil, ""
end

for _, heading in ipairs(directions.NAMES) do
  game[heading] = function()
    game.step(heading)
  end
end

-- Moves a box or the player from one cell to another, leaving any goal where it is.
---@param thing integer
---@param from Cell
---@param to Cell
function game.carry(thing, from, to)
  state.board:set(from[1], from[2], state.board:get(from[1], from[2]) - thing)
  state.board:set(to[1], to[2], state.board:get(to[1], to[2]) + thing)
end

-- One step, which pushes a box that is in the way.
---@param heading string
function game.step(heading)
  local row, col = directions.step(state.row, state.col, heading)
  local ahead, beyond = state.board:get(row, col), nil
  if ahead == BOX or ahead == BOX + GOAL then
    beyond = { directions.step(row, col, heading) }
    game.push({ row, col }, beyond)
  elseif ahead ~= FLOOR and ahead ~= GOAL then
    run.refuse("A wall is in the way")
  end
  game.follow({ { state.row, state.col }, { row, col } }, beyond)
  if beyond and state.board:count(BOX) == 0 then
    run.win()
  end
end

---@param from Cell
---@param to Cell
function game.push(from, to)
  local room = state.board:get(to[1], to[2])
  if room ~= FLOOR and room ~= GOAL then
    run.refuse("That box can't move that way")
  end
  game.carry(BOX, from, to)
  state.pushes = state.pushes + 1
  footsteps.sound(room == GOAL and "match" or "slide")
end

-- Takes the player along a path, at a move for each step.
---@param path Cell[]
---@param box Cell? where a pushed box went
function game.follow(path, box)
  local last = path[#path]
  game.carry(PLAYER, path[1], last)
  state.row, state.col, state.score = last[1], last[2], state.score + #path - 1
  lurd.record(path, box ~= nil)
  footsteps.show(path, box)
end

---@param row integer
---@param col integer
function game.walk(row, col)
  for _, heading in ipairs(directions.NAMES) do
    local next_row, next_col = directions.step(state.row, state.col, heading)
    if next_row == row and next_col == col then
      game.step(heading)
      return
    end
  end
  local is_free = state.board:get(row, col) <= GOAL
  local path = is_free and state.board:path(state.row, state.col, row, col, { over = { FLOOR, GOAL } })
  game.follow(path or run.refuse("There is no way there"))
end
