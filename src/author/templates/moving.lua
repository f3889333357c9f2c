-- Walk about and collect every gem. Keep the game open while you edit: each save changes it at
-- once, with the board as it was. F12 opens the inspector, and F3 the map painter.

game.title = "Title"

local FLOOR, WALL, GEM, PLAYER = 0, 1, 2, 3

local FIRST_MAP = [[
  #######
  #@..#*#
  #.#...#
  #*..#*#
  #######
]]

-- What a level may set.
game.options = {
  map = { default = FIRST_MAP, help = "The board: # wall, * gem, @ player" },
}

-- What the board's values mean: in maps, in the console and on screen. The host puts the map
-- in `state.board`, and the player in `state.things`, which is a layer above it.
game.cells = {
  [FLOOR] = { char = ".", under = "floor" },
  [WALL] = { char = "#", fill = "slate", shape = "tile" },
  [GEM] = { char = "*", under = "floor", emoji = "💎" },
  [PLAYER] = { char = "@", layer = "things", emoji = "🐱" },
}

-- What a player can do. Each action calls the function of the same name.
game.actions = {
  move = {
    args = { "rows", "cols" },
    on = { up = { -1, 0 }, down = { 1, 0 }, left = { 0, -1 }, right = { 0, 1 } },
    help = "Take a step",
  },
}

-- All that a run remembers goes in `state`, which gives you undo, saves and replays.
function game.start()
  if state.things:count(PLAYER) ~= 1 then
    run.refuse("The map needs one player, @")
  end
  state.score = 0
end

-- Rules are small functions on `game`, so that a mod can wrap them.
---@return integer
function game.points()
  return 10
end

---@param rows integer
---@param cols integer
function game.move(rows, cols)
  local player = state.things:find(PLAYER)[1]
  local row, col = player[1] + rows, player[2] + cols
  local ahead = state.board:get(row, col)
  if ahead == nil or ahead == WALL or state.things:get(row, col) ~= 0 then
    return
  end
  state.things:move(player[1], player[2], row, col) -- On screen, it glides there.
  if ahead == GEM then
    state.board:set(row, col, FLOOR)
    state.score = state.score + game.points()
    sound.play("coin")
  end
  if state.board:count(GEM) == 0 then
    run.win()
  end
end
