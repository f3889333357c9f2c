-- Chinese, by the English that it replaces.

return {
  ["Slide the tiles, and merge equal ones up to 2048"] = "滑动方块，合并相同的数字，直到 2048",
  ["Size"] = "大小",
  ["Cells along each side"] = "每边的格数",
  ["Goal"] = "目标",
  ["The tile that wins, or 0 to play on"] = "合成这个数就获胜，0 表示一直玩下去",
  ["Slide up"] = "向上滑",
  ["Slide down"] = "向下滑",
  ["Slide left"] = "向左滑",
  ["Slide right"] = "向右滑",
  ["Nothing moves that way"] = "这个方向滑不动",
  ["No move is left"] = "已经无路可走",
  ["Best tile"] = "最大方块",
  ["Best"] = "最高分",
  ["Keep going"] = "继续挑战",
  ["After a win, play on for larger tiles"] = "获胜后继续合成更大的数",
  ["The tiles at the start: . none, 1 to 9 and a to k that power of two"] = "开局的方块：. 空格，1 到 9 和 a 到 k 表示 2 的几次方",
}
