-- Chinese, by the English that it replaces.

return {
  ["Pitch a tent beside each tree, with no two touching"] = "在每棵树旁搭一顶帐篷，帐篷互不相邻",
  ["Tent"] = "帐篷",
  ["Tents"] = "帐篷",
  ["Grass"] = "草地",
  ["Tree"] = "树",
  ["Put a tent, then grass, then nothing"] = "依次放帐篷、草地、清空",
  ["Mark cells as grass"] = "把格子标为草地",
  ["This tree needs a tent"] = "这棵树需要一顶帐篷",
  ["Each tree has a tent of its own, and each tent a tree"] = "树和帐篷一一对应",
  ["A tent stands beside a tree"] = "帐篷必须挨着树",
  ["Tents in this row: {}"] = "这一行有 {} 顶帐篷",
  ["Tents in this column: {}"] = "这一列有 {} 顶帐篷",
  ["Tents never touch, even at a corner"] = "帐篷互不相邻，斜着也不行",
  ["The last row and the last column, and only those, must hold counts or #"] = "最后一行和最后一列必须是数字或 #，别处不能是",
}
