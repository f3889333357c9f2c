-- Lianliankan: clear the board by joining pairs of tiles with a path of few turns.

game.title = { en = "Lianliankan", zh = "连连看" }
game.about = "Join matching tiles with a path of at most two turns"

game.options = {
  rows = { default = 10, min = 1, max = 60, order = 1, help = "Rows of tiles" },
  cols = { default = 10, min = 1, max = 60, order = 2, label = "Columns", help = "Columns of tiles" },
  kinds = { default = 25, min = 1, max = 62, order = 3, help = "Kinds of animal" },
  time_limit = { default = 200.0, min = 0, max = 86400, order = 4, help = "Seconds, or 0 for no limit" },
  turns = { default = 2, min = 0, max = 9, order = 5, help = "The most turns in a path" },
  outside = { default = true, order = 6, help = "A path may run around the border" },
  gravity = {
    default = "none",
    choices = { "none", "down", "up", "left", "right", "centre", "edges" },
    order = 7,
    help = "Where tiles slide after a match",
  },
  hints = { min = 0, max = 999, order = 8, help = "How many; unset for no limit" },
  shuffles = { min = 0, max = 999, order = 9, help = "How many; unset for no limit" },
  reshuffle = { default = true, order = 10, help = "Deal again when no move is left, rather than lose" },
  highlight = { default = false, order = 11, help = "Selecting a tile lights up its kind" },
  map = { help = "The board: . empty, # wall, ? a random tile, a letter or digit that kind of tile" },
}

game.cells = require("tiles").cells

game.actions = {
  pick = { cell = true, on = { "click", "space" }, order = 1, help = "Select a tile, then its twin" },
  hint = { on = { "right_click", "h", "button" }, order = 2, help = "Show a pair that links" },
  shuffle = { on = { "s", "button" }, order = 3, help = "Deal the tiles again" },
}

game.hide_paused = true
game.music = "calm"
game.translations = { zh = require("zh") }

require("dealing")
require("rules")
require("look")
