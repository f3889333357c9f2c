-- Chinese, by the English that it replaces.

return {
  ["Half suns and half moons in each line, and never three in a row"] = "每行每列日月各半，且不能三个相连",
  ["No two lines alike"] = "各行各列不同",
  ["No two rows are alike, and no two columns"] = "任意两行不同，任意两列也不同",
  ["Sun"] = "太阳",
  ["Moon"] = "月亮",
  ["Put a sun, then a moon, then nothing"] = "依次放太阳、月亮、清空",
  ["Put moons"] = "放月亮",
  ["Three alike never stand in a line"] = "相同的不能三个相连",
  ["A line has as many suns as moons"] = "每行每列的太阳和月亮一样多",
  ["No two lines are alike"] = "任意两行或两列都不同",
  ["The board needs an even number of rows and of columns"] = "盘面的行数和列数都必须是偶数",
}
