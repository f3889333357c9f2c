-- One puzzle of crates, on layers or on a single grid as the title says. The rules differ only where they must.

local directions = require("directions")

local WALL, GOAL, CRATE, PLAYER = 1, 2, 4, 8
local is_layered = game.title == "layered"
local layer = is_layered and "things" or nil

game.options = { map = {} }
game.cells = {
  [0] = { char = "." },
  [WALL] = { char = "#" },
  [GOAL] = { char = "o" },
  [CRATE] = { char = "$", layer = layer },
  [PLAYER] = { char = "@", layer = layer },
}
game.actions = {}

function game.start()
  if not is_layered then
    state.board = Grid.from_map(level.map)
  end
  state.row, state.col = table.unpack((state.things or state.board):find(PLAYER)[1])
  state.left = state.board:count(GOAL)
end

---@param row integer
---@param col integer
---@return integer ground
---@return integer thing
local function look(row, col)
  local value = state.board:get(row, col)
  if is_layered then
    return value, state.things:get(row, col)
  end
  return value % CRATE, value - value % CRATE
end

---@param thing integer
---@param row integer
---@param col integer
---@param way string
local function move(thing, row, col, way)
  local to_row, to_col = directions.step(row, col, way)
  if is_layered then
    state.things:move(row, col, to_row, to_col)
  else
    state.board:set(row, col, state.board:get(row, col) - thing)
    state.board:set(to_row, to_col, state.board:get(to_row, to_col) + thing)
  end
end

for _, way in ipairs(directions.NAMES) do
  game.actions[way] = {}
  game[way] = function()
    local row, col = directions.step(state.row, state.col, way)
    local ground, thing = look(row, col)
    if ground == WALL then
      return
    elseif thing == CRATE then
      local beyond, blocker = look(directions.step(row, col, way))
      if beyond == WALL or blocker ~= 0 then
        return
      end
      move(CRATE, row, col, way)
      state.left = state.left + (ground == GOAL and 1 or 0) - (beyond == GOAL and 1 or 0)
    end
    move(PLAYER, state.row, state.col, way)
    state.row, state.col = row, col
    if state.left == 0 then
      run.win()
    end
  end
end
