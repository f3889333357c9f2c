-- Chinese, by the English that it replaces.

return {
  ["Light every cell, with no bulb shining on another"] = "照亮每一格，但灯不能照到别的灯",
  ["Bulb"] = "灯",
  ["No bulb"] = "不放灯",
  ["Wall"] = "墙",
  ["Dot"] = "打点",
  ["Put a bulb, then a dot, then nothing"] = "依次放灯、打点、清空",
  ["Dot cells that have no bulb"] = "给不放灯的格子打点",
  ["No bulb shines on another"] = "灯不能照到别的灯",
  ["Bulbs beside this wall: {}"] = "这面墙旁有 {} 盏灯",
  ["This cell needs light"] = "这一格需要被照亮",
}
