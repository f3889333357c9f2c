-- Delve: a small roguelike. Monsters move only when the hero does, and every blow does a known harm.

game.title = { en = "Delve", zh = "地牢探险" }
game.kind = "Action"
game.about = "Fight down through the floors and take the amulet"

game.options = {
  floors = { default = 7, min = 1, max = 30, order = 1, help = "The floor on which the amulet lies" },
  health = { default = 12, min = 1, max = 99, order = 2, help = "Health at the start" },
  torch = { default = 5, min = 2, max = 12, live = true, order = 3, help = "How far the hero sees" },
  camp = {
    default = true,
    presets = { { "On", true }, { "Off", false } },
    order = 4,
    help = "Start in the camp, with what you have bought there",
  },
  map = { help = "The first floor: # wall, @ hero, > stairs, & amulet" },
}

game.cells = require("tiles").cells
game.classes = require("monsters").classes

-- The gold in hand, the deepest floor reached, and how many of each upgrade have been bought.
game.profile = { gold = 0, deepest = 0, vigour = 0, blade = 0, flask = 0, lantern = 0 }

game.actions = {
  up = { on = { "up", "w" }, order = 1, help = "Step or strike up" },
  down = { on = { "down", "s" }, order = 2, help = "Step or strike down" },
  left = { on = { "left", "a" }, order = 3, help = "Step or strike left" },
  right = { on = { "right", "d" }, order = 4, help = "Step or strike right" },
  visit = { cell = true, on = "click", label = "Walk", order = 5, help = "Walk there, until a monster is in sight" },
  walk = { cell = true, order = 5, help = "Walk there, until a monster is in sight" },
  pass = { on = { "space", "button" }, order = 6, help = "Let a turn go by" },
  explore = { on = { "e", "button" }, order = 7, help = "Walk to loot, or the unknown, or else the stairs" },
  use = {
    args = { "item" },
    on = { ["1"] = { "potion" }, ["2"] = { "fire" }, ["3"] = { "blink" } },
    order = 8,
    help = "Use a potion, a scroll of fire, or a scroll of blinking",
  },
  go_deeper = { after_win = true, label = "Go deeper", order = 9, help = "After a win, go on down" },
}

game.levels = { "1-first-steps", "short", "classic", "2-crossfire", "3-dragons-den", "unaided", "dark", "deep" }

game.undo = "never"
game.clock = "first_action"
game.music = "calm"
game.translations = { zh = require("zh") }

require("floors")
require("digging")
require("rules")
require("walking")
require("items")
require("camp")
require("look")
