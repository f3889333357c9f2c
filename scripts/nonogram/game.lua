-- Nonograms: the numbers beside each line are the lengths of its blocks of filled cells, in order.

game.title = { en = "Nonograms", zh = "数织" }
game.kind = "Logic puzzles"
game.about = "Fill the blocks that the numbers describe, and a picture appears"

game.options = {
  rows = { default = 10, min = 1, max = 100, order = 1, help = "Rows of cells" },
  cols = { default = 10, min = 1, max = 100, order = 2, label = "Columns", help = "Columns of cells" },
  density = { default = 50, min = 40, max = 80, order = 3, help = "Roughly the per cent filled; more is easier" },
  auto_cross = {
    default = false,
    presets = { { "Off", false }, { "On", true } },
    order = 4,
    help = "Cross out the rest of a finished line",
  },
  name = { order = 5, help = "What the picture is called once it is solved" },
  map = { help = "The picture: . or a small letter is empty, # or a capital is filled" },
  clues = { of_map = true, help = "A puzzle with no picture: the rows, then the columns, as in 2/1,1 | 2/1/1" },
}

game.cells = require("paints").cells

game.actions = {
  fill = { cell = true, on = { "sweep", "space" }, order = 1, help = "Fill cells, or empty filled ones" },
  cross = { cell = true, on = { "right_sweep", "x" }, order = 2, help = "Cross cells out, or take crosses off" },
  hint = { on = { "h", "button" }, order = 3, help = "Show a line to work on; again, show its cells" },
}

local read_non = require("non")
game.formats = {
  pictures = require("packs"),
  non = read_non,
  nonpack = read_non,
  xml = require("webpbn"),
  g = require("olsak"),
  png = require("png"),
}

-- The pictures come first. Classic is the random 10×10, and the larger sizes follow by name.
game.levels = { "01-small", "02-medium", "03-large", "04-huge", "random-5", "classic" }

game.score = { best = "lowest", format = "time", needs_win = true }
game.undo = "ranked"
-- Reading the clues is part of solving, so the clock does not wait for a first mark.
game.clock = "start"
game.hide_paused = true
game.music = "calm"
game.translations = { zh = require("zh") }

require("making")
require("rules")
require("hints")
require("look")
