-- Blocks: fit the falling pieces into full rows, which then vanish.

game.title = { en = "Blocks", zh = "方块" }
game.about = "Fit the falling pieces into full rows"

game.options = {
  rows = { default = 20, min = 6, max = 40, order = 1, help = "Rows in the well" },
  cols = { default = 10, min = 4, max = 30, order = 2, label = "Columns", help = "Columns in the well" },
  speed = { default = 1, min = 1, max = 15, order = 3, help = "The speed at the start" },
  goal = { default = 0, min = 0, max = 999, order = 4, help = "Rows that win, or 0 to play on" },
  speed_up = { default = 10, min = 0, max = 999, order = 5, help = "Rows for each rise in speed, or 0 for none" },
  time_limit = { default = 0, min = 0, max = 3600, order = 6, help = "Seconds to play, or 0 for no limit" },
  guideline = { default = false, order = 7, help = "Modern turning, falling and scoring, with T-spins" },
  repeat_delay = {
    default = 170,
    min = 1,
    max = 1000,
    personal = true,
    presets = { { "Long", 250 }, { "Normal", 170 }, { "Short", 120 }, { "Shortest", 85 } },
    order = 8,
    help = "Milliseconds until a held key repeats (DAS)",
  },
  repeat_rate = {
    default = 45,
    min = 0,
    max = 500,
    personal = true,
    presets = { { "Slow", 80 }, { "Normal", 45 }, { "Fast", 17 }, { "Instant", 0 } },
    order = 9,
    help = "Milliseconds between repeats (ARR); 0 goes straight to the wall",
  },
  map = { help = "The well at the start: . empty, # a block" },
}

game.cells = require("pieces").cells

game.actions = {
  left = { held = true, on = { "left", "a" }, order = 1, help = "Move left" },
  right = { held = true, on = { "right", "d" }, order = 2, help = "Move right" },
  down = { held = true, on = { "down", "s" }, order = 3, help = "Fall faster" },
  rotate = { on = { "up", "w", "x" }, order = 4, help = "Turn clockwise" },
  rotate_back = { on = "z", order = 5, help = "Turn anticlockwise" },
  drop = { on = "space", order = 6, help = "Drop to the bottom" },
  hold = { on = { "c", "shift" }, order = 7, label = "Hold", help = "Put the piece aside for later" },
}

game.levels = { "marathon", "sprint", "ultra", "classic" }
game.score = { endless = { goal = 0, time_limit = 0 } }
game.clock = "realtime"
game.hide_paused = true
game.music = "lively"

game.translations = { zh = require("zh") }

require("rules")
require("supply")
require("steering")
require("look")
