-- 2048: slide the tiles, and merge equal ones until one is worth 2048.

game.title = "2048"
game.about = "Slide the tiles, and merge equal ones up to 2048"

game.options = {
  size = { default = 4, min = 2, max = 8, order = 1, help = "Cells along each side" },
  goal = { default = 2048, min = 0, max = 1048576, order = 2, help = "The tile that wins, or 0 to play on" },
  map = { help = "The tiles at the start: . none, 1 to 9 and a to k that power of two" },
}

local FILLS = {
  "#eee4da",
  "#ecdcb9",
  "#f5b57a",
  "#f59563",
  "#f67c5f",
  "#e9543a",
  "#edcf72",
  "#e8c14d",
  "#9ccb5a",
  "#4db6ac",
  "#5c8df0",
  "#8e6ae0",
}
local POWERS = "123456789abcdefghijk"

game.cells = { [0] = { char = ".", fill = "floor_alt" } }
for power = 1, #POWERS do
  local value = 1 << power
  game.cells[value] = {
    char = POWERS:sub(power, power),
    text = value,
    fill = FILLS[math.min(power, #FILLS)],
    shape = "tile",
    size = 0.42,
  }
end

game.actions = {
  up = { on = { "up", "w" }, order = 1, help = "Slide up" },
  down = { on = { "down", "s" }, order = 2, help = "Slide down" },
  left = { on = { "left", "a" }, order = 3, help = "Slide left" },
  right = { on = { "right", "d" }, order = 4, help = "Slide right" },
  keep_going = { after_win = true, label = "Keep going", order = 5, help = "After a win, play on for larger tiles" },
}

game.levels = { "classic", "tiny", "big", "endless" }

game.score = { endless = { goal = 0 } }
game.translations = { zh = require("zh") }

require("rules")
require("search")
require("look")
