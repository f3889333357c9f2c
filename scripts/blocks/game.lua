-- Blocks: fit the falling pieces into full rows, which then vanish.

game.title = { en = "Blocks", zh = "方块" }
game.about = "Fit the falling pieces into full rows"

game.options = {
  rows = { default = 20, min = 6, max = 40, order = 1, help = "Rows in the well" },
  cols = { default = 10, min = 4, max = 30, order = 2, label = "Columns", help = "Columns in the well" },
  speed = { default = 1, min = 1, max = 15, order = 3, help = "The speed at the start; it rises every ten rows" },
  goal = { default = 0, min = 0, max = 999, order = 4, help = "Rows that win, or 0 to play on" },
  map = { help = "The well at the start: . empty, # a block" },
}

game.cells = require("pieces").cells

game.actions = {
  left = { held = true, on = { "left", "a" }, order = 1, help = "Move left" },
  right = { held = true, on = { "right", "d" }, order = 2, help = "Move right" },
  down = { held = true, on = { "down", "s" }, order = 3, help = "Fall faster" },
  rotate = { on = { "up", "w", "x" }, order = 4, help = "Turn clockwise" },
  rotate_back = { on = "z", order = 5, help = "Turn anticlockwise" },
  drop = { on = "space", order = 6, help = "Drop to the bottom" },
}

game.clock = "realtime"
game.hide_paused = true
game.music = "lively"

game.translations = {
  zh = {
    ["Fit the falling pieces into full rows"] = "用落下的方块填满整行",
    ["Rows in the well"] = "井的行数",
    ["Columns in the well"] = "井的列数",
    ["The speed at the start; it rises every ten rows"] = "初始速度，每消十行加快一级",
    ["Goal"] = "目标",
    ["Rows that win, or 0 to play on"] = "消这么多行就获胜，0 表示一直玩下去",
    ["Move left"] = "左移",
    ["Move right"] = "右移",
    ["Fall faster"] = "加速下落",
    ["Rotate"] = "旋转",
    ["Turn clockwise"] = "顺时针旋转",
    ["Rotate back"] = "反向旋转",
    ["Turn anticlockwise"] = "逆时针旋转",
    ["Drop"] = "落下",
    ["Drop to the bottom"] = "直接落到底",
    ["The well is full"] = "堆满了",
    ["Next"] = "下一个",
    ["Lines"] = "消行",
  },
}

require("rules")
require("look")
