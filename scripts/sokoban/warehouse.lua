-- The board's values. A box or the player on a goal is its own value plus GOAL.

local warehouse = { FLOOR = 0, GOAL = 1, BOX = 2, PLAYER = 4, WALL = 6, OUTSIDE = 7 }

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
}

return warehouse
