-- Reversi: trap a line of the other player's discs between two of yours, and they turn over. The most discs win.

game.title = { en = "Reversi", zh = "黑白棋" }
game.about = "Trap discs between two of yours to turn them; the most discs win"

game.options = {
  size = { default = 8, choices = { 4, 6, 8, 10, 12 }, order = 1, help = "Cells along each side" },
  map = { help = "The board: . empty, x black, o white, # blocked" },
}

game.cells = require("discs").cells

game.actions = {
  place = { cell = true, on = "click", order = 1, help = "Place a disc where it traps some of the other colour" },
  pass = { on = { "space", "button" }, order = 2, help = "Give up the turn, when you have nowhere to place" },
  paste = { args = { "moves" }, people_only = true, order = 3, help = "Play a transcript, such as f5d6c3" },
}

game.clipboard = {
  copy = function()
    return game.transcript()
  end,
  paste = "paste",
}

game.score = { best = "highest", needs_win = true, label = { en = "discs ahead", zh = "子领先" } }
game.clock = "first_action"
game.translations = { zh = require("zh") }

require("rules")
require("transcript")
require("search")
require("look")
