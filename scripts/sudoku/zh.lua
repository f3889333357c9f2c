-- Chinese, by the English that it replaces.

return {
  ["Put each digit once in every row, column and box"] = "让每个数字在每行、每列、每宫都只出现一次",
  ["Write a digit in the selected cell"] = "在选中的格子里填一个数字",
  ["A box holds each digit once"] = "每宫里每个数字只出现一次",
  ["A row holds each digit once"] = "每行里每个数字只出现一次",
  ["A column holds each digit once"] = "每列里每个数字只出现一次",
  ["Sudoku needs a square board that divides into boxes, such as 9 by 9"] = "盘面必须是能分成宫的正方形，例如 9×9",
  ["The board has a digit that is too large for it"] = "盘面里有过大的数字",
  ["That is no game ID, and as a grid it has {} cells, not 81"] = "这不是题目编号；作为盘面它有 {} 格，而不是 81 格",
  ["Only a new puzzle has cages"] = "只有新出的题才有框",
  ["This ID needs the mod `diagonal`"] = "这个编号需要“对角线”模组",
  ["This ID is for Sudoku without the diagonals"] = "这个编号是不带对角线的数独",
}
