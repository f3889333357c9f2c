-- Jewels: swap two neighbours to line up three or more of a kind.

game.title = { en = "Jewels", zh = "宝石消消乐" }
game.about = "Swap neighbours to line up three or more of a kind"

game.options = {
  rows = { default = 8, min = 4, max = 12, order = 1, help = "Rows of jewels" },
  cols = { default = 8, min = 4, max = 12, order = 2, label = "Columns", help = "Columns of jewels" },
  kinds = { default = 6, min = 4, max = 7, order = 3, help = "Kinds of jewel; fewer is easier" },
  moves = { default = 30, min = 0, max = 999, order = 4, help = "Moves allowed, or 0 for no limit" },
  time_limit = { default = 0, min = 0, max = 3600, order = 5, help = "Seconds allowed, or 0 for no limit" },
  goal = { default = 0, min = 0, max = 1000000, order = 6, help = "The score to reach, or 0 for none" },
  collect = { default = 0, min = 0, max = 999, order = 7, help = "How many to collect of each wanted kind" },
  wanted = { default = 1, min = 1, max = 4, order = 8, help = "How many kinds are wanted" },
  map = { help = "The board: . jewel, # hole, 1 or 2 layers of ice, s stone" },
}

game.cells = require("gems").cells

game.actions = {
  swap = { on = "drag", reach = 1, order = 1, help = "Swap a jewel with its neighbour" },
  hint = { on = { "h", "button" }, undo = "join", order = 2, help = "Show a good move" },
}

game.levels = {
  "01-first-light",
  "02-rubies",
  "03-frost",
  "04-fireworks",
  "05-quarry",
  "06-heart",
  "07-ring",
  "08-three-wishes",
  "09-glacier",
  "10-twin-shafts",
  "11-hourglass",
  "12-crown",
  "classic",
  "blitz",
  "endless",
}

game.score = { endless = { moves = 0, time_limit = 0, goal = 0, collect = 0, map = false } }
game.clock = "first_action"
game.music = "calm"
game.translations = { zh = require("zh") }

require("dealing")
require("rules")
require("powers")
require("goals")
require("moves")
require("look")
