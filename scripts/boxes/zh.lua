-- Chinese, by the English that it replaces.

return {
  ["Draw lines in turn; close a box to take it and move again"] = "轮流连线，围成方格即可占领，并再走一步",
  ["Size"] = "大小",
  ["Boxes along each side"] = "每边的方格数",
  ["Line"] = "连线",
  ["Draw a line between two dots"] = "在相邻两点之间连一条线",
  ["That line is already drawn"] = "这条线已经画过了",
  ["boxes"] = "格",
  ["Red"] = "红方",
  ["Blue"] = "蓝方",
  ["{} to move"] = "轮到{}",
}
