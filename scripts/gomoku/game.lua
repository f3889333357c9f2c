-- Gomoku: two players take turns to place stones, and the first with five in a line wins.

game.title = { en = "Gomoku", zh = "五子棋" }
game.about = "Place stones in turn, and be the first to line up five"

game.options = {
  size = { default = 15, min = 5, max = 19, order = 1, help = "Points along each side" },
  exact = { default = false, order = 2, label = "Exactly five", help = "A line of six or more does not win" },
  map = { help = "The board: . empty, x black, o white" },
}

local WOOD = { light = "#e3bc76", dark = "#b08d52" }

-- A stone's value is its player's number.
game.cells = {
  [0] = { char = ".", name = "Empty", under = WOOD },
  [1] = { char = "x", name = "Black", under = WOOD, fill = "#22252c", shape = "circle" },
  [2] = { char = "o", name = "White", under = WOOD, fill = "#f8f6ef", shape = "circle" },
}

game.actions = { place = { cell = true, on = "click", help = "Place a stone on an empty point" } }

game.score =
  { best = "lowest", needs_win = true, label = { en = "stones placed by the winner", zh = "胜方所下棋子数" } }
game.clock = "first_action"
game.translations = { zh = require("zh") }

require("rules")
require("search")
require("look")
