-- Chinese, by the English that it replaces.

return {
  ["Place stones in turn, and be the first to line up five"] = "轮流落子，先连成五子者胜",
  ["Size"] = "大小",
  ["Points along each side"] = "每边的交叉点数",
  ["Exactly five"] = "恰好五子",
  ["A line of six or more does not win"] = "六子及以上的长连不算获胜",
  ["The board: . empty, x black, o white"] = "棋盘：. 空位，x 黑子，o 白子",
  ["Empty"] = "空位",
  ["Black"] = "黑方",
  ["White"] = "白方",
  ["Place"] = "落子",
  ["Place a stone on an empty point"] = "在空的交叉点落子",
  ["The board is too small for five in a line"] = "棋盘太小，连不成五子",
  ["The map already has a winning line"] = "地图上已经有获胜的连线",
  ["The map has no empty point"] = "地图上没有空位",
  ["That point is taken"] = "这里已经有棋子了",
  ["The board is full"] = "棋盘已满",
  ["Stones"] = "手数",
  ["{} to move"] = "轮到{}",
}
