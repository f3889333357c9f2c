-- The board's values, and how a map becomes a board. A box or the player on a goal is its own value plus GOAL.

local warehouse = { FLOOR = 0, GOAL = 1, BOX = 2, PLAYER = 4, WALL = 6, OUTSIDE = 7 }
-- Scenery: what a map has where the player can't go.
warehouse.FAR_BOX, warehouse.FAR_GOAL = 8, 9

local GOAL, BOX, PLAYER = warehouse.GOAL, warehouse.BOX, warehouse.PLAYER
local FLOOR = { "floor", "floor_alt" }

warehouse.cells = {
  [warehouse.FLOOR] = { char = " ", map = " -_", name = "Floor", under = FLOOR },
  [GOAL] = { char = ".", name = "Goal", under = FLOOR, emoji = "🎯", size = 0.45 },
  [BOX] = { char = "$", name = "Box", fill = "#d9a15f", shape = "tile", emoji = "📦", size = 0.6 },
  [BOX + GOAL] = { char = "*", name = "Box on goal", fill = "#4cb774", shape = "tile", emoji = "⭐", size = 0.6 },
  [PLAYER] = { char = "@", name = "Player", emoji = "🐹", size = 0.85 },
  [PLAYER + GOAL] = {
    char = "+",
    name = "Player on goal",
    fill = "#e5484d55",
    shape = "circle",
    emoji = "🐹",
    size = 0.85,
  },
  [warehouse.WALL] = { char = "#", name = "Wall", fill = "slate", shape = "tile" },
  [warehouse.OUTSIDE] = { char = " ", map = false },
  [warehouse.FAR_BOX] = { char = "$", map = false, emoji = "📦", size = 0.6 },
  [warehouse.FAR_GOAL] = { char = ".", map = false, emoji = "🎯", size = 0.45 },
}

---@param value integer?
---@return boolean
function warehouse.is_box(value)
  return value == BOX or value == BOX + GOAL
end

---@param board Grid
---@return Cell
function warehouse.player(board)
  return board:find(PLAYER)[1] or board:find(PLAYER + GOAL)[1]
end

-- The board that a map starts as. It refuses a map that is no puzzle.
---@param map string
---@return Grid
function warehouse.lay_out(map)
  local board = Grid.from_map(map)
  local players = board:count(PLAYER) + board:count(PLAYER + GOAL)
  if players ~= 1 then
    run.refuse(string.format("The map needs one player, and has %d", players))
  end
  local player = warehouse.player(board)
  local outside = board:copy()
  outside:stamp(board:region(player[1], player[2], { avoid = warehouse.WALL }), 1, warehouse.WALL)
  board:stamp(outside, warehouse.FLOOR, warehouse.OUTSIDE)
  board:stamp(outside, BOX, warehouse.FAR_BOX)
  board:stamp(outside, GOAL, warehouse.FAR_GOAL)
  local boxes, goals = board:count(BOX), board:count(GOAL) + board:count(PLAYER + GOAL)
  if boxes ~= goals then
    run.refuse(string.format("The map has %d boxes to push, but %d empty goals", boxes, goals))
  end
  return board
end

return warehouse
