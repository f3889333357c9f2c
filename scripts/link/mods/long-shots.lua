-- A match scores one more point for each cell that its path crosses.

local match = game.match
---@param first Cell
---@param second Cell
---@param path Cell[]
function game.match(first, second, path)
  for place = 2, #path do
    local from, to = path[place - 1], path[place]
    state.score = state.score + math.abs(to[1] - from[1]) + math.abs(to[2] - from[2])
  end
  match(first, second, path)
end

return {
  title = { en = "Long shots", zh = "远程连线" },
  about = { en = "A longer path scores more", zh = "连线越长，得分越高" },
}
