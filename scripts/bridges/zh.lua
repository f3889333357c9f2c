-- Chinese, by the English that it replaces.

return {
  ["Join all the islands, each by as many bridges as its number"] = "连通所有岛屿，每个岛的桥数等于它的数",
  ["Sea"] = "海",
  ["Island"] = "岛",
  ["Exactly one bridge"] = "恰好一座桥",
  ["Two bridges"] = "两座桥",
  ["No bridge"] = "不建桥",
  ["At least one bridge"] = "至少一座桥",
  ["Build"] = "建桥",
  ["Settle"] = "确定",
  ["Drag from an island to add a bridge, or take two away"] = "从岛上拖动来加一座桥，或拆掉两座",
  ["The same, between two islands"] = "同上，点在两岛之间",
  ["Note that no more bridges go here"] = "标记这里不再建桥",
  ["Bridges at this island: {}"] = "这个岛有 {} 座桥",
  ["Bridges never cross"] = "桥不能交叉",
  ["All the islands are joined"] = "所有岛屿必须连通",
  ["A bridge goes straight from one island to another"] = "桥必须从一个岛直通另一个岛",
}
