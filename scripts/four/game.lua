-- Four in a Row: two players drop discs into columns, and the first with four in a line wins.

game.title = { en = "Four in a Row", zh = "四子棋" }
game.about = "Drop discs in turn, and be the first to line up four"

game.options = {
  rows = { default = 6, min = 3, max = 12, order = 1, help = "Rows of holes" },
  cols = { default = 7, min = 3, max = 9, order = 2, label = "Columns", help = "Columns of holes" },
  length = { default = 4, min = 3, max = 6, order = 3, help = "How many discs in a line win" },
  map = { help = "The board: . empty, x red, o yellow" },
}

-- A disc's value is its player's number.
game.cells = {
  [0] = { char = ".", name = "Empty", fill = "floor_alt", shape = "circle" },
  [1] = { char = "x", name = "Red", fill = "#e5383f", shape = "circle" },
  [2] = { char = "o", name = "Yellow", fill = "#ffd23c", shape = "circle" },
}

-- Each column has the key of its number. For the mouse and the finger, look.lua draws a target over it.
local column_keys = {}
for col = 1, game.options.cols.max do
  column_keys[tostring(col)] = { col }
end

game.actions = {
  drop = { args = { "col" }, on = column_keys, help = "Drop a disc into that column, or click the column" },
}

game.score =
  { best = "lowest", needs_win = true, label = { en = "discs dropped by the winner", zh = "胜方所下棋子数" } }
game.clock = "first_action"
game.translations = { zh = require("zh") }

require("rules")
require("search")
require("look")
