-- Fleet, the game of Battleship: each player hides some ships, and they take turns to fire at each other's.

game.title = { en = "Fleet", zh = "海战棋" }
game.about = "Find and sink the hidden fleet before yours goes down"

game.options = {
  size = { default = 10, min = 5, max = 14, order = 1, help = "Cells along each side of a sea" },
  ships = { default = "5 4 3 3 2", order = 2, help = "The length of each ship" },
  again = { default = false, order = 3, label = "Fire again", help = "A hit earns another shot" },
}

game.actions = {
  fire = { cell = true, on = "click", order = 1, help = "Fire at that cell. Before the battle, turn the ship there." },
  move = { on = "drag", order = 2, help = "Before the battle, move a ship" },
  shuffle = { on = "s", order = 3, help = "Before the battle, place your ships at random" },
  ready = { on = "space", order = 4, help = "Begin the battle" },
}

game.score = { best = "lowest", needs_win = true, label = { en = "shots by the winner", zh = "胜方开炮次数" } }
game.clock = "first_action"
-- A shot reveals a cell, so it can't be undone.
game.undo = "never"
game.translations = { zh = require("zh") }

require("rules")
require("arranging")
require("search")
require("look")
