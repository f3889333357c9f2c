-- A match scores one more point for each cell that its path crosses.

local cell_math = require("cell_math")

local match = game.match
---@param first Cell
---@param second Cell
---@param path Cell[]
function game.match(first, second, path)
  for place = 2, #path do
    state.score = state.score + cell_math.distance(path[place - 1], path[place])
  end
  match(first, second, path)
end

return {
  title = { en = "Long shots", zh = "远程连线" },
  about = { en = "A longer path scores more", zh = "连线越长，得分越高" },
}
