-- The board's values, and how a snake's cells are numbered.

---@class Snake
---@field body integer[] its cells, head first
---@field heading string
---@field turns string[] those that wait their step
---@field player integer? nil for a rival
---@field eaten integer
---@field trail integer? the cell that its tail left on the last step
---@field has_moved boolean?
---@field has_crashed boolean?

local arena = { FREE = 0, WALL = 1, FOOD = 2, BONUS = 3, HEAD = 4, BODY = 5, OTHER_HEAD = 6, OTHER_BODY = 7 }

-- Portal `digit` is FIRST_PORTAL + digit.
arena.FIRST_PORTAL, arena.LAST_PORTAL = 10, 19
arena.SOLID = { arena.WALL, arena.HEAD, arena.BODY, arena.OTHER_HEAD, arena.OTHER_BODY }
arena.PORTALS = {}

local FLOOR = { "floor", "floor_alt" }
local PORTAL_COLOURS = { "purple", "cyan", "pink", "orange", "blue" }

arena.cells = {
  [arena.FREE] = { char = ".", name = "Free", under = FLOOR },
  [arena.WALL] = { char = "#", name = "Wall", under = FLOOR, fill = "slate", shape = "tile" },
  [arena.FOOD] = { char = "*", name = "Food", under = FLOOR, emoji = "🍎", size = 1 },
  [arena.BONUS] = { char = "$", name = "Bonus", under = FLOOR, emoji = "🌟", size = 1 },
  [arena.HEAD] = { char = "@", name = "Head", under = FLOOR, fill = "green", shape = "circle", text = "@" },
  [arena.BODY] = { char = "o", name = "Body", under = FLOOR, fill = "green", shape = "circle" },
  [arena.OTHER_HEAD] = { char = "&", name = "Other head", under = FLOOR, fill = "orange", text = "&" },
  [arena.OTHER_BODY] = { char = "x", name = "Other body", under = FLOOR, fill = "orange" },
}

for digit = 0, 9 do
  local fill = PORTAL_COLOURS[digit % #PORTAL_COLOURS + 1]
  local portal = { char = tostring(digit), name = "Portal", under = FLOOR, fill = fill, shape = "circle", text = digit }
  arena.cells[arena.FIRST_PORTAL + digit] = portal
  arena.PORTALS[digit + 1] = arena.FIRST_PORTAL + digit
end

-- A cell as one number, which keeps a long snake cheap to copy.
---@param row integer
---@param col integer
---@return integer
function arena.place(row, col)
  return (row - 1) * level.cols + col
end

---@param place integer
---@return integer row
---@return integer col
function arena.cell(place)
  return (place - 1) // level.cols + 1, (place - 1) % level.cols + 1
end

---@param place integer
---@return integer
function arena.get(place)
  return state.board:get(arena.cell(place))
end

---@param place integer
---@param value integer
function arena.set(place, value)
  local row, col = arena.cell(place)
  state.board:set(row, col, value)
end

---@param value integer?
---@return boolean
function arena.is_portal(value)
  return value ~= nil and value >= arena.FIRST_PORTAL and value <= arena.LAST_PORTAL
end

---@param value integer
---@return boolean
function arena.is_solid(value)
  return value == arena.WALL or (value >= arena.HEAD and value <= arena.OTHER_BODY)
end

-- The values that show a snake's head and body.
---@param snake Snake
---@return integer head
---@return integer body
function arena.skin(snake)
  if snake.player == 1 then
    return arena.HEAD, arena.BODY
  end
  return arena.OTHER_HEAD, arena.OTHER_BODY
end

return arena
