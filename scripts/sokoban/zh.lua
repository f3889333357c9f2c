-- Chinese, by the English that it replaces.

return {
  ["Push every box onto a goal; boxes can't be pulled"] = "把所有箱子推到目标上，只能推不能拉",
  ["Step or push up"] = "向上走或推",
  ["Step or push down"] = "向下走或推",
  ["Step or push left"] = "向左走或推",
  ["Step or push right"] = "向右走或推",
  ["Walk"] = "走过去",
  ["Walk there, or push a box that is next to you"] = "走到那里，或推动身边的箱子",
  ["A wall is in the way"] = "前面是墙",
  ["That box can't move that way"] = "箱子推不动",
  ["There is no way there"] = "走不到那里",
  ["Campaign {}"] = "闯关 {}",
  ["The fewest moves that win"] = "获胜所需的最少步数",
  ["Fewest possible moves"] = "最少步数",
  ["Moves"] = "步数",
  ["Pushes"] = "推动",
  ["Boxes left"] = "剩余箱子",
}
