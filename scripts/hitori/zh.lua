-- Chinese, by the English that it replaces.

return {
  ["Shade cells until no number is in a line twice"] = "涂黑一些格子，使每行每列没有重复的数",
  ["Shaded"] = "涂黑",
  ["Not shaded"] = "不涂黑",
  ["Ring"] = "圈出",
  ["Shade a cell, then ring it, then clear it"] = "依次涂黑、圈出、清空",
  ["Ring cells that stay"] = "圈出保留的格子",
  ["A row keeps only one {}"] = "一行里只能保留一个 {}",
  ["A column keeps only one {}"] = "一列里只能保留一个 {}",
  ["Shaded cells never touch"] = "黑格不能相邻",
  ["The cells that stay are all joined"] = "保留的格子必须连成一片",
  ["Every cell needs a number"] = "每一格都要有数字",
}
