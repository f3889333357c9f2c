-- Huarong Dao: slide the pieces about until Cao Cao, the largest, stands at the gate.

game.title = { en = "Huarong Dao", zh = "华容道" }
game.about = "Slide the pieces to bring Cao Cao to the gate"

local CLASSIC_MAP = [[
  VCCV
  VCCV
  VHHV
  VooV
  o..o
]]

game.options = {
  map = { default = CLASSIC_MAP, help = "The board: C Cao Cao, H wide general, V tall general, o soldier, # wall" },
  par = { min = 1, max = 9999, of_map = true, help = "The fewest moves that win" },
}

game.cells = require("shapes").cells

game.actions = {
  slide = { on = "drag", clamp = true, help = "Slide a piece any distance, round corners too, as one move" },
}

-- By the fewest moves that win.
game.levels = {
  "01-sentries",
  "02-make-way",
  "03-narrow-pass",
  "04-valley",
  "05-wing-to-wing",
  "06-swift-feet",
  "07-fair-wind",
  "08-pattering-rain",
  "09-side-by-side",
  "10-calm-command",
  "11-watertight",
  "classic",
  "12-line-upon-line",
  "13-winding-road",
}

game.score = { best = "lowest", needs_win = true, label = { en = "moves", zh = "步" } }
-- Nothing is hidden or left to chance, so undo tells a player nothing, and the moves that count are a whole solution.
game.undo = "ranked"
game.clock = "first_action"
game.music = "calm"
game.translations = { zh = require("zh") }

require("setup")
require("rules")
require("search")
require("look")
