-- Paths may turn three times, but time is short, and each match wins a little of it back.

local SECONDS_PER_MATCH = 2

level.turns = 3
level.time_limit = level.time_limit / 4

local match = game.match
---@param ... any
function game.match(...)
  local left = timer.left("time_up")
  if left then
    timer.after(left + SECONDS_PER_MATCH, "time_up")
  end
  match(...)
end

return {
  title = { en = "Three turns", zh = "三次拐弯" },
  about = {
    en = "A third turn, but a quarter of the time; matches win some back",
    zh = "可以拐三次弯，但时间只有四分之一，消除能赢回一点",
  },
}
