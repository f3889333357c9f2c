-- Chinese, by the English that it replaces.

return {
  ["Draw one closed loop that uses as many sides as each number says"] = "画一条闭合回路，每个数是它的格子被经过的边数",
  ["Line"] = "连线",
  ["No line"] = "不连线",
  ["Cross"] = "打叉",
  ["Draw the loop; again for a cross"] = "画线；再点一次打叉",
  ["Cross out edges that have no line"] = "给不连线的边打叉",
  ["Lines around this cell: {}"] = "这一格周围有 {} 条线",
  ["There is one closed loop"] = "只有一条闭合回路",
  ["The loop never branches or stops"] = "回路不能分叉，也不能中断",
}
