-- The values of `state.board`, which is what the player sees. As the native routines expect, a
-- covered cell is negative, and an open one holds its number.

local field = {
  HIDDEN = -1,
  FLAG = -2,
  MARK = -3,
  -- These appear only after a loss.
  MINE = -4,
  HIT = -5,
  FOUND = -6,
  WRONG = -7,
}

-- The value of a mine in `state.mines`.
field.MINED = 1

local COVER = { light = "#a9bfdf", dark = "#4d6591" }
local OPEN = { light = "#f3f1eb", dark = "#272d3b" }
local INKS = { "blue", "green", "red", "purple", "orange", "teal", "ink", "grey" }
local LARGEST_NUMBER = 24

field.cells = {
  [field.HIDDEN] = { char = "#", map = ".", name = "Safe", fill = COVER, shape = "tile" },
  [field.MINE] = { char = "*", name = "Mine", fill = "#d9dde6", emoji = "💣" },
  [field.FLAG] = {
    char = "!",
    map = false,
    fill = { light = "#ffe3a8", dark = "#e9d9b4" },
    shape = "tile",
    emoji = "🚩",
  },
  [field.MARK] = { char = "?", map = false, fill = COVER, shape = "tile", text = "?" },
  [field.HIT] = { char = "*", map = false, fill = "#d92f36", emoji = "💥" },
  [field.FOUND] = { char = "*", map = false, fill = "#b5e3bf", shape = "tile", emoji = "🚩" },
  [field.WRONG] = { char = "x", map = false, fill = "#ffd9d9", shape = "tile", emoji = "❌", size = 0.55 },
  [0] = { char = " ", map = false, fill = OPEN },
}

-- A mod may give a cell more than eight neighbours.
for number = 1, LARGEST_NUMBER do
  local char = number < 10 and tostring(number) or "+"
  field.cells[number] = { char = char, map = false, fill = OPEN, text = number, ink = INKS[math.min(number, #INKS)] }
end

return field
