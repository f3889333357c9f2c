-- Sokoban: push every box onto a goal.

local warehouse = require("warehouse")

game.title = { en = "Sokoban", zh = "推箱子" }
game.about = "Push every box onto a goal; boxes can't be pulled"

local FIRST_MAP = [[
  #######
  #     #
  # $#. #
  #@ $ .#
  #     #
  #######
]]

game.options = {
  map = { default = FIRST_MAP, help = "The board: # wall, . goal, $ box, * box on goal, @ player, + player on goal" },
  par = { min = 1, of_map = true, help = "The fewest moves that win" },
}

game.cells = warehouse.cells

game.actions = {
  up = { on = { "up", "w" }, order = 1, help = "Step or push up" },
  down = { on = { "down", "s" }, order = 2, help = "Step or push down" },
  left = { on = { "left", "a" }, order = 3, help = "Step or push left" },
  right = { on = { "right", "d" }, order = 4, help = "Step or push right" },
  walk = { cell = true, on = "click", order = 5, help = "Walk there, or push a box that is next to you" },
}

local read_pack = require("packs")
game.formats = { xsb = read_pack, sok = read_pack, txt = read_pack }

game.score = { best = "lowest", needs_win = true }
game.clock = "first_action"
game.music = "calm"
game.translations = { zh = require("zh") }

require("rules")
require("search")
require("look")
