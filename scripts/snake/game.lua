-- Snake: eat to grow, and never run into a wall or a snake.

game.title = { en = "Snake", zh = "贪吃蛇" }
game.about = "Eat to grow, and never run into a wall or yourself"

game.options = {
  rows = { default = 25, min = 1, max = 200, order = 1, help = "Rows of cells" },
  cols = { default = 25, min = 3, max = 200, order = 2, label = "Columns", help = "Columns of cells" },
  step = {
    default = 0.1,
    min = 0.01,
    max = 10,
    presets = { { "Slow", 0.16 }, { "Normal", 0.1 }, { "Fast", 0.07 }, { "Wild", 0.05 } },
    order = 3,
    label = "Speed",
    help = "Seconds a move",
  },
  wrap = { default = false, order = 4, help = "Leaving one edge enters at the other" },
  foods = { default = 1, min = 1, max = 100, order = 5, help = "Foods on the board at once" },
  players = { default = 1, min = 1, max = 2, order = 6, help = "Two share the keyboard: WASD and arrows" },
  rivals = { default = 0, min = 0, max = 8, order = 7, help = "Snakes that the computer steers" },
  goal = { default = 0, min = 0, max = 9999, order = 8, help = "Foods that win, or 0 to fill the board" },
  speedup = { default = 0.0, min = 0, max = 20, order = 9, help = "Per cent faster after each food" },
  bonus = { default = 0, min = 0, max = 99, order = 10, help = "Bonus food after this many foods, or 0 for none" },
  demo = { default = false, order = 11, help = "The computer steers your snake too" },
  map = { help = "The board: # wall, @o you, &x a rival, * food, $ bonus, twin digits portals" },
}

game.cells = require("arena").cells

-- Player 1 starts on the left, so has the keys on the left. With one player, both sets steer the same snake.
game.actions = {
  up = { args = { "player?" }, on = { "w", up = { 2 } }, order = 1, help = "Turn up" },
  down = { args = { "player?" }, on = { "s", down = { 2 } }, order = 2, help = "Turn down" },
  left = { args = { "player?" }, on = { "a", left = { 2 } }, order = 3, help = "Turn left" },
  right = { args = { "player?" }, on = { "d", right = { 2 } }, order = 4, help = "Turn right" },
}

game.levels = {
  "classic",
  "01-garden",
  "02-hedges",
  "03-open-edges",
  "04-pillars",
  "05-portals",
  "06-rival",
  "07-four-rooms",
  "08-switchback",
  "09-crossroads",
  "10-labyrinth",
  "11-snake-pit",
  "duel",
  "demo",
}

-- Filling the board does win, but alone and with no goal a run is played for score.
game.score = { endless = { goal = 0, players = 1 } }
game.clock = "realtime"
game.music = "lively"
game.translations = { zh = require("zh") }

require("setup")
require("rules")
require("food")
require("steering")
require("look")
