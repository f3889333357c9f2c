-- Minesweeper: open every cell that holds no mine. A number counts the mines around it.

game.title = { en = "Minesweeper", zh = "扫雷" }
game.kind = "Logic puzzles"
game.about = "Open every safe cell; each number counts the mines around it"

game.options = {
  rows = { default = 10, min = 1, max = 1000, order = 1, help = "Rows of cells" },
  cols = { default = 10, min = 1, max = 1000, order = 2, label = "Columns", help = "Columns of cells" },
  mines = { default = 10, min = 0, max = 999999, order = 3, help = "How many mines" },
  no_guess = { default = false, order = 4, help = "Logic alone can solve the board" },
  opening = { default = true, order = 5, help = "The first dig opens a region, rather than just being safe" },
  marks = { default = false, order = 6, help = "Flagging twice leaves a question mark" },
  map = { help = "The board: * a mine, . a safe cell" },
}

game.cells = require("field").cells

game.actions = {
  dig = { cell = true, on = { "click", "space" }, order = 1, help = "Open a cell, or chord on a number" },
  flag = { cell = true, on = { "right_click", "f" }, order = 2, help = "Put a flag on, or take it off" },
  chord = {
    cell = true,
    on = { "middle_click", "both_click", "c" },
    order = 3,
    help = "Open around a number that has all its flags",
  },
  hint = { on = { "h", "button" }, order = 4, help = "Show a safe cell and why, or else the odds" },
  lay = { cell = true, order = 5, help = "Lay the mines so that this cell is safe, as a restart does" },
}

game.formats = { rawvf = require("rawvf") }

game.levels = {
  "classic",
  "beginner",
  "intermediate",
  "expert",
  "beginner-no-guess",
  "intermediate-no-guess",
  "expert-no-guess",
  "beginner-ranked",
  "hex-beginner",
  "hex-intermediate",
  "hex-expert",
  "hex-beginner-no-guess",
  "hex-intermediate-no-guess",
  "hex-expert-no-guess",
  "vast",
}

-- The mines depend on the first dig as well as the seed, so a restart lays them around the same cell.
game.restart = {
  command = function()
    return state.first and { "lay", state.first[1], state.first[2] }
  end,
}

game.score = { best = "lowest", format = "time", needs_win = true }
game.clock = "first_action"
game.hide_paused = true
game.translations = { zh = require("zh") }

require("laying")
require("measuring")
require("hexagons")
require("rules")
require("look")
