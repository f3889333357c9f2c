-- Chinese, by the English that it replaces.

return {
  ["Build each height once a line, so that each clue sees that many towers"] = "每行每列每种高度一栋，提示数是从那里能看到的楼数",
  ["Write a height in the selected cell"] = "在选中的格子里填一个高度",
  ["A row holds each height once"] = "每行里每种高度只有一栋",
  ["A column holds each height once"] = "每列里每种高度只有一栋",
  ["Towers seen from this clue: {}"] = "从这个提示数能看到 {} 栋楼",
  ["The board must be a square of 3 to 9 cells a side, with its clues around it"] = "盘面必须是边长 3 到 9 的正方形，外围一圈是提示数",
  ["The board has a number that is too large for it, or an edge inside it"] = "盘面里有过大的数，或者内部有边框",
}
