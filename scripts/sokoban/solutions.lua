-- Copying the run's moves, and playing moves that are pasted.

local directions = require("directions")
local footsteps = require("footsteps")
local lurd = require("lurd")
local move_log = require("move_log")
local warehouse = require("warehouse")

local FLOOR, GOAL, BOX = warehouse.FLOOR, warehouse.GOAL, warehouse.BOX

-- The run's moves as LURD text. A run that was saved before moves were kept lacks its first ones, and gives nil.
---@return string?
function game.solution()
  local moves = move_log.text()
  return moves ~= "" and #moves >= state.score and moves or nil
end

-- Tries steps on a copy of a board, since a refusal by `game.step` can't be caught. Steps after a win don't count.
---@param board Grid
---@param headings string[]
---@return integer? step the first that can't be made, if there is one
---@return boolean? is_solved
function game.blocked_step(board, headings)
  board = board:copy()
  local row, col = table.unpack(warehouse.player(board))
  board:set(row, col, board:get(row, col) - warehouse.PLAYER)
  for step, heading in ipairs(headings) do
    row, col = directions.step(row, col, heading)
    local ahead = board:get(row, col)
    if warehouse.is_box(ahead) then
      local to_row, to_col = directions.step(row, col, heading)
      local room = board:get(to_row, to_col)
      if room ~= FLOOR and room ~= GOAL then
        return step
      end
      board:set(row, col, ahead - BOX)
      board:set(to_row, to_col, room + BOX)
      if room == GOAL and board:count(BOX) == 0 then
        return nil, true
      end
    elseif ahead ~= FLOOR and ahead ~= GOAL then
      return step
    end
  end
  return nil
end

-- Whether `headings` begin with the moves of this run, so that to play them from the start loses nothing.
---@param headings string[]
---@return boolean
local function goes_on_from_here(headings)
  local made = move_log.text()
  if made == "" or made:find("?", 1, true) then
    return false
  end
  for step, heading in ipairs(lurd.read(made)) do
    if heading ~= headings[step] then
      return false
    end
  end
  return true
end

-- Plays LURD text from here. It plays from the level's start if it is a whole solution or a longer copy of this run,
-- or if it fits only there and is longer than this run.
---@param text any
function game.paste(text)
  local headings = lurd.read(tostring(text))
  local from_start, is_solution = game.blocked_step(warehouse.lay_out(level.map), headings)
  local from_here = game.blocked_step(state.board, headings)
  local is_longer = not from_start and #headings > state.score
  if is_solution or (is_longer and (from_here or goes_on_from_here(headings))) then
    if state.score > 0 then
      game.start()
    end
  elseif from_here and from_start and from_start >= from_here then
    run.refuse(string.format("Played from the start, step %d is blocked", from_start))
  elseif from_here then
    run.refuse(string.format("Played from here, step %d is blocked", from_here))
  end
  run.unranked("moves were pasted")
  footsteps.trip(function()
    for _, heading in ipairs(headings) do
      game.step(heading)
      if run.status() ~= "playing" then
        return
      end
    end
  end)
end
