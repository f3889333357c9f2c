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
  haul = {
    on = "drag",
    from = { warehouse.BOX, warehouse.BOX + warehouse.GOAL },
    order = 6,
    help = "Drag a box to where it should go",
  },
  paste = { args = { "moves" }, order = 7, help = "Play a solution that is written in LURD" },
}

local read_pack = require("packs")
game.formats = { xsb = read_pack, sok = read_pack, txt = read_pack, slc = require("slc") }
game.levels = {
  "classic",
  "01-corner",
  "02-two-doors",
  "03-crossing",
  "04-loading-bay",
  "05-carousel",
  "06-stockroom",
  "campaign",
}

game.clipboard = {
  copy = function()
    return game.solution()
  end,
  paste = "paste",
}

game.score = { best = "lowest", needs_win = true, label = { en = "moves", zh = "步" } }
game.undo = "ranked"
game.clock = "first_action"
game.music = "calm"
game.translations = { zh = require("zh") }

require("rules")
require("hauling")
require("solutions")
require("search")
require("look")
